"""The forms with which an owner manages a group and its members."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from trivia.formats import name_lists
from trivia.forms.games import IdempotentForm
from trivia.forms.quizzes.quizzes import ANY_DIRECTION
from trivia.models import Group
from trivia.rules import groups as rules
from trivia.rules.quizzes import MAX_TITLE
from trivia.wording import as_form_error


class NamesField(forms.CharField):
    """Its cleaned value is a `NameList`."""

    def __init__(self, *, required: bool) -> None:
        super().__init__(
            label=_("Names"),
            help_text=_("One on each line, or paste the columns from a sheet."),
            required=required,
            max_length=name_lists.MAX_CHARACTERS,
            strip=False,  # A tab at the start is an empty cell.
            widget=forms.Textarea(attrs={"rows": 6, "dir": "auto", "spellcheck": "false"}),
        )

    def clean(self, value: Any) -> Any:
        with as_form_error():
            pasted = name_lists.read(super().clean(value))
        self.validate(pasted.names)
        return pasted


class NewGroupForm(IdempotentForm):
    title = forms.CharField(label=_("Title"), max_length=MAX_TITLE, widget=ANY_DIRECTION)
    names = NamesField(required=False)


class AddMembersForm(forms.Form):
    names = NamesField(required=True)


class MemberForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=rules.MAX_NAME, widget=ANY_DIRECTION)


class MoveForm(forms.Form):
    target = forms.ModelChoiceField(
        Group.objects.none(), label=_("Move to"), to_field_name="key", empty_label=None
    )

    def __init__(self, *, targets: QuerySet[Group], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.fields["target"].queryset = targets  # type: ignore[attr-defined]


class RemoveMemberForm(forms.Form):
    erases_answers = forms.BooleanField(
        label=_("Erase their answers too"),
        help_text=_("Otherwise the reports keep their rows, under their name."),
        required=False,
    )


class ReplaceCodesForm(forms.Form):
    # The fingerprints of the codes that were in use when the page was opened.
    codes_seen = forms.CharField(widget=forms.HiddenInput, required=False)
