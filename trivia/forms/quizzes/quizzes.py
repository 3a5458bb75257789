from django import forms
from django.utils.translation import gettext_lazy as _

from trivia.forms.games import AnyDifficultyField, CategoryField, IdempotentForm
from trivia.models import Difficulty
from trivia.rules import quizzes as rules

# With this, right-to-left text is typed from the right.
ANY_DIRECTION = forms.TextInput(attrs={"dir": "auto"})
UNTITLED = _("Untitled quiz")


class NewQuizForm(IdempotentForm):
    title = forms.CharField(
        label=_("Title"), max_length=rules.MAX_TITLE, required=False, widget=ANY_DIRECTION
    )

    def clean_title(self) -> str:
        return str(self.cleaned_data["title"] or UNTITLED)


class RenameForm(forms.Form):
    title = forms.CharField(label=_("Title"), max_length=rules.MAX_TITLE, widget=ANY_DIRECTION)
    title_seen = forms.CharField(widget=forms.HiddenInput, required=False)


class RowForm(forms.Form):
    """A button of one question's row. Its value is "ID:BEFORE_ID" or "ID:REVISION"."""

    move = forms.RegexField(r"^\d{1,18}:\d{0,18}$", required=False)
    remove = forms.RegexField(r"^\d{1,18}:\d{1,9}$", required=False)


class BankSearchForm(forms.Form):
    words = forms.CharField(label=_("Search"), max_length=200, required=False)
    category = CategoryField()
    difficulty = AnyDifficultyField()


class RandomQuestionsForm(IdempotentForm):
    count = forms.IntegerField(label=_("How many"), min_value=1, max_value=100, initial=10)
    category = CategoryField()
    difficulty = AnyDifficultyField()


class OfferForm(forms.Form):
    category = CategoryField(blank=_("Not sure"))
    difficulty = forms.ChoiceField(
        label=_("Difficulty"), choices=Difficulty, initial=Difficulty.NORMAL
    )


class NicknameForm(forms.Form):
    nickname = forms.CharField(
        label=_("Nickname"),
        widget=forms.TextInput(
            attrs={"autocomplete": "nickname", "dir": "auto", "autofocus": True}
        ),
    )
