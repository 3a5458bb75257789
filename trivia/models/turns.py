from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from trivia import question_html
from trivia.models.answers import GradedAnswer
from trivia.models.games import Game
from trivia.models.players import User
from trivia.models.prepared import Param, Prepared
from trivia.models.questions import Category, Difficulty, Question
from trivia.rules.kinds.base import Bar
from trivia.rules.questions import Card, Verdict


def _of_game() -> "models.QuerySet[Turn]":
    return Turn.objects.filter(game=Param("game")).defer("user", "is_in_statistics")


_all = Prepared(lambda: _of_game().order_by("round"))
_latest = Prepared(lambda: _of_game().defer("asked_at").order_by("-round")[:2])
_open = Prepared(lambda: _of_game().filter(is_finished=False))


class TurnQuerySet(models.QuerySet["Turn"]):
    def latest_of(self, game: Game) -> list["Turn"]:
        """The last two turns, the latest first. A game in progress shows no more than those."""
        return _latest.all(game=game.pk)

    def open_in(self, game: Game) -> "Turn | None":
        return _open.first(game=game.pk)

    def all_of(self, game: Game) -> list["Turn"]:
        return _all.all(game=game.pk)

    def questions_met_lately(self, user: User, limit: int) -> list[int]:
        """Ids of the player's last questions, the latest first."""
        latest = self.filter(user=user).order_by("-id").values_list("question_id", flat=True)
        return [question_id for question_id in latest[:limit] if question_id]


class Turn(GradedAnswer):
    """One question put to one player, in any game that asks questions."""

    game = models.ForeignKey(Game, models.CASCADE, "turns", db_index=False, verbose_name=_("game"))
    user = models.ForeignKey(
        User, models.CASCADE, "turns", db_index=False, verbose_name=_("player")
    )
    question = models.ForeignKey(
        Question, models.SET_NULL, "turns", null=True, verbose_name=_("question")
    )
    round = models.PositiveSmallIntegerField(_("round"))
    # A copy of the question as it was shown, so that editing the question changes no turn.
    shown = models.JSONField()
    asked_at = models.DateTimeField(_("asked"), default=timezone.now)
    clues_used = models.PositiveSmallIntegerField(_("clues used"), default=0)
    # These two repeat `response` and `credit` in the form that lists and statistics query.
    given_answer = models.TextField(_("given answer"), blank=True)
    is_correct = models.BooleanField(_("correct"), default=False)
    is_finished = models.BooleanField(_("finished"), default=False)
    is_in_statistics = models.BooleanField(default=False)

    objects = TurnQuerySet.as_manager()

    # For a poll, a page sets this to how everyone has answered.
    spread: Sequence[Bar] = ()

    class Meta:
        verbose_name = _("turn")
        verbose_name_plural = _("turns")
        constraints = (
            *GradedAnswer.Meta.constraints,
            models.UniqueConstraint(fields=["game", "round"], name="one_turn_per_round"),
            models.UniqueConstraint(
                fields=["game"], condition=models.Q(is_finished=False), name="one_open_turn"
            ),
        )
        indexes = (
            models.Index(fields=["user", "-id"], name="turn_latest"),
            models.Index(
                fields=["id"],
                condition=models.Q(is_finished=True, is_in_statistics=False),
                name="turn_awaiting_statistics",
            ),
        )

    def __str__(self) -> str:
        return f"{self.round}. {question_html.plain(self.card.text, self.card)}"

    @cached_property
    def card(self) -> Card:
        return Card.from_json(self.shown)

    def set_verdict(self, verdict: Verdict) -> None:
        super().set_verdict(verdict)
        self.given_answer, self.is_correct = verdict.given, verdict.is_correct

    def as_played(self) -> dict[str, Any]:
        """Call this only for a finished turn, because it names the right answer."""
        return {
            "round": self.round,
            "question": self.card.text,
            "given_answer": self.given_answer,
            "correct_answer": self.card.correct,
            "is_correct": self.is_correct,
            "clues_used": self.clues_used,
            "points": self.points,
        }

    @property
    def clues_shown(self) -> list[str]:
        return [
            clue
            if isinstance(clue, str)
            else gettext("It is not “%(choice)s”.") % {"choice": self.card.choices[clue]}
            for clue in self.card.clues[: self.clues_used]
        ]


class QuestionGame(Game):
    """A game that asks questions. Where it stands is read from its turns, not stored twice."""

    category = models.ForeignKey(Category, models.SET_NULL, "+", null=True, blank=True)
    difficulty = models.CharField(_("difficulty"), max_length=6, choices=Difficulty, blank=True)
    # The ids of the questions drawn for the game, in order. A small bank may give too few.
    question_pool = models.JSONField(default=list)

    # Whether the game takes only short questions with four choices.
    needs_quick_questions = False

    class Meta:
        abstract = True

    @cached_property
    def latest_turns(self) -> list[Turn]:
        return Turn.objects.latest_of(self)

    @property
    def current_turn(self) -> Turn | None:
        return next((turn for turn in self.latest_turns if not turn.is_finished), None)

    @property
    def last_turn(self) -> Turn | None:
        return next((turn for turn in self.latest_turns if turn.is_finished), None)
