"""Games of every kind and their turns, to read only."""

from typing import Any, ClassVar

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from trivia import question_html
from trivia.admin.shared.base import ChoiceFilter, PlayRecordAdmin, ReadOnlyMixin
from trivia.games import GAMES
from trivia.models import Game, Turn

GAME_FIELDS = ("user", "shown_topic", "score", "started_at", "moved_at", "finished_at")
TURN_FIELDS = ("wording", "answer_given", "right_answer", "clues_used", "points")


def public_turns(turns: QuerySet[Turn]) -> QuerySet[Turn]:
    """Leave out the turns of quizzes, because a turn holds a copy of its private question."""
    return turns.filter(question__isnull=False)


class TurnColumns:
    @admin.display(description=_("question as shown"))
    def wording(self, turn: Turn) -> str:
        return question_html.plain(turn.card.text, turn.card)

    @admin.display(description=_("correct answer"))
    def right_answer(self, turn: Turn) -> str:
        if not turn.is_finished:
            return str(_("Not answered yet"))
        return question_html.plain(turn.card.correct, turn.card)

    @admin.display(description=_("given answer"), ordering="given_answer")
    def answer_given(self, turn: Turn) -> str:
        return question_html.plain(turn.given_answer, turn.card)


class TurnInline(ReadOnlyMixin, TurnColumns, admin.TabularInline):
    template = "admin/trivia/read_only_rows.html"
    model = Turn
    ordering = ("round",)
    # The question's column is left out, because Django prints it above each row.
    fields = readonly_fields = TURN_FIELDS[1:]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Turn]:
        return public_turns(super().get_queryset(request))


@admin.register(Turn)
class TurnAdmin(TurnColumns, PlayRecordAdmin):
    list_display = (*TURN_FIELDS, "user", "asked_at")
    fields = ("game", "user", "round", "question", *TURN_FIELDS, "asked_at")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Turn]:
        return public_turns(super().get_queryset(request))


class KindFilter(ChoiceFilter):
    title = _("kind")
    parameter_name = "kind"
    options = [(game.kind, game.title) for game in GAMES.values()]


@admin.register(Game)
class GameAdmin(PlayRecordAdmin):
    list_display = ("title", "user", "shown_topic", "score", "started_at", "finished_at")
    list_filter: ClassVar[tuple[Any, ...]] = (KindFilter,)
    fields: ClassVar[tuple[str, ...]] = GAME_FIELDS
    inlines = (TurnInline,)

    @admin.display(description=_("game"))
    def title(self, game: Game) -> str:
        return str(game.type.title)

    @admin.display(description=_("topic"), ordering="topic")
    def shown_topic(self, game: Game) -> str:
        return game.shown_topic
