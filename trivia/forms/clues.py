from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from trivia.forms.games import AnyDifficultyField, CategoryField, IdempotentForm, MoveForm
from trivia.rules import clues as rules
from trivia.services import bank

ROUNDS_ERROR = _("Choose a whole number of questions from 1 to 50.")


class ClueGameForm(IdempotentForm):
    rounds = forms.IntegerField(
        label=_("Questions"),
        min_value=rules.MIN_ROUNDS,
        max_value=rules.MAX_ROUNDS,
        initial=rules.DEFAULT_ROUNDS,
        error_messages=dict.fromkeys(
            ["required", "invalid", "min_value", "max_value"], ROUNDS_ERROR
        ),
    )
    category = CategoryField()
    difficulty = AnyDifficultyField()

    def clean(self) -> dict[str, Any]:
        options = self.cleaned_data
        index = bank.index()
        if not index.count():
            raise forms.ValidationError(
                _("There are no questions yet. Submit one, or ask the site’s staff to add some.")
            )
        if not self.errors and not index.count(options["category"], options["difficulty"]):
            raise forms.ValidationError(
                _("There are no questions of that category and difficulty. Try another.")
            )
        return options


class ClueForm(MoveForm):
    clue = forms.IntegerField(label=_("Clue"), min_value=1)


class ReviewForm(forms.Form):
    early = forms.BooleanField(required=False)


class PastDailyForm(forms.Form):
    day = forms.DateField(
        error_messages=dict.fromkeys(["required", "invalid"], _("Choose one of these days."))
    )
