"""Fields and forms that several games use."""

from typing import Any

from django import forms
from django.conf import settings
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from trivia.models import Category, Difficulty
from trivia.rules.text import name_key
from trivia.services import bank
from trivia.services.site import idempotency

ANY = _("Any")


class IdempotentForm(forms.Form):
    """A form with an idempotency key, so that it counts once even if it is sent twice."""

    ticket = forms.CharField(
        widget=forms.HiddenInput, required=False, initial=idempotency.new_idempotency_key
    )

    @property
    def arguments(self) -> dict[str, Any]:
        """The cleaned data, for a service that takes the key as `idempotency_key`."""
        arguments = dict(self.cleaned_data)
        arguments["idempotency_key"] = arguments.pop("ticket")
        return arguments


# Release 0.1.0 offered the form under this name.
TicketForm = IdempotentForm


class PlainSelect(forms.Select):
    """A flat select box. It replaces Django's widget, which slowly renders templates per option."""

    def use_required_attribute(self, initial: Any) -> bool:
        # An option is always selected, and Django's own check would load all the choices.
        return False

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value) or ()
        options = format_html_join(
            "",
            '<option value="{}"{}>{}</option>',
            (
                (key, " selected" if str(key) in chosen else "", label)
                for key, label in self.choices
            ),
        )
        attributes = flatatt(self.build_attrs(self.attrs, attrs))
        return format_html('<select name="{}"{}>{}</select>', name, attributes, options)


class CategoryField(forms.ChoiceField):
    """One of the bank's categories, by name."""

    widget = PlainSelect

    def __init__(self, blank: Any = ANY, **kwargs: Any) -> None:
        def choices() -> list[tuple[str, str]]:
            return [("", blank), *((each.name, each.name) for each in bank.index().listed())]

        super().__init__(label=_("Category"), required=False, choices=choices, **kwargs)

    def clean(self, value: Any) -> Category | None:
        name = forms.CharField(required=False).clean(value)
        if not name:
            return None
        try:
            return Category.objects.get(name_key=name_key(name))
        except Category.DoesNotExist:
            raise forms.ValidationError(_("There is no such category.")) from None


class CategoryForm(forms.Form):
    category = CategoryField()


class AnyDifficultyField(forms.ChoiceField):
    widget = PlainSelect

    def __init__(self) -> None:
        choices = [("", ANY), *Difficulty.choices]
        super().__init__(label=_("Difficulty"), required=False, choices=choices)


class LanguageField(forms.ChoiceField):
    """The language of a category of questions or words."""

    def __init__(self, **kwargs: Any) -> None:
        choices = [("", _("Not set")), *settings.LANGUAGES]
        super().__init__(label=_("Language"), required=False, choices=choices, **kwargs)


class OptionalNumberField(forms.IntegerField):
    """Uses a text input, because browsers send a number input with a typo in it as empty."""

    widget = forms.TextInput(attrs={"inputmode": "numeric"})

    def __init__(self, lowest: int, highest: int, **kwargs: Any) -> None:
        advice = format_lazy(
            _("Give a whole number from {lowest} to {highest}, or leave it empty."),
            lowest=lowest,
            highest=highest,
        )
        errors = dict.fromkeys(["invalid", "min_value", "max_value"], advice)
        super().__init__(
            min_value=lowest, max_value=highest, required=False, error_messages=errors, **kwargs
        )


class MoveForm(forms.Form):
    """A move names its round, so that sending it again cannot play the next one."""

    round = forms.IntegerField(label=_("Round"))


class AnswerForm(MoveForm):
    # The choice is optional here, because the rules give a clearer error when it is missing.
    choice = forms.IntegerField(label=_("Choice"), required=False)
