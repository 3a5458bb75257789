"""Read-only pages for clue trivia's games, summaries and scores."""

from django.contrib import admin
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext_lazy as _

from trivia.admin.games import GameAdmin
from trivia.admin.shared.base import PlayRecordAdmin
from trivia.models import GameSummary, Score, TriviaGame

TOTALS = ("score", "num_correct", "num_incorrect", "clues_used")


@admin.register(TriviaGame)
class TriviaGameAdmin(GameAdmin):
    list_filter = ()
    fields = (*GameAdmin.fields, "rounds", "difficulty")


@admin.register(GameSummary)
class GameSummaryAdmin(PlayRecordAdmin):
    list_display = ("date", "user", *TOTALS)
    fields = ("user", "game", "date", *TOTALS)


@admin.register(Score)
class ScoreAdmin(PlayRecordAdmin):
    list_display = fields = ("user", *TOTALS, "rating")

    @admin.display(description=_("rating"))
    def rating(self, score: Score) -> str:
        return floatformat(float(score.rating), 1)
