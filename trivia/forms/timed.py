from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from trivia.forms.games import CategoryField, IdempotentForm, PlainSelect
from trivia.models import Difficulty
from trivia.rules.timed import QUESTIONS
from trivia.services import bank


class TimedGameForm(IdempotentForm):
    category = CategoryField()
    difficulty = forms.ChoiceField(
        label=_("Difficulty"),
        choices=Difficulty,
        initial=Difficulty.NORMAL,
        required=False,
        widget=PlainSelect,
    )

    def clean_difficulty(self) -> str:
        return str(self.cleaned_data["difficulty"] or Difficulty.NORMAL)

    def clean(self) -> dict[str, Any]:
        options = self.cleaned_data
        if self.errors:
            return options
        count = bank.index().count(options["category"], options["difficulty"], quick=True)
        if count < QUESTIONS:
            raise forms.ValidationError(
                _("A game needs ten four-choice questions, and these options give %(count)d."),
                params={"count": count},
            )
        return options

    def too_small(self) -> list[tuple[Any, list[Any]]]:
        """Pair each category (None for any) with the difficulties that have too few questions."""
        index = bank.index()
        short = [
            (
                category,
                [d.label for d in Difficulty if index.count(category, d, quick=True) < QUESTIONS],
            )
            for category in (None, *index.listed())
        ]
        return [(category, difficulties) for category, difficulties in short if difficulties]
