from fractions import Fraction

from django.db import models
from django.utils.translation import gettext_lazy as _

from trivia.models.lists import QuestionList
from trivia.models.players import User
from trivia.models.questions import Question
from trivia.models.turns import QuestionGame, Turn
from trivia.rules import clues as rules


class TriviaGame(QuestionGame):
    rounds = models.PositiveSmallIntegerField(_("rounds"))
    # This is set when the questions come from a shared list, and are not drawn for this game alone.
    question_list = models.ForeignKey(QuestionList, models.PROTECT, "games", null=True, blank=True)
    # The list's round for each of the game's. None means that they are the same.
    listed_rounds = models.JSONField(null=True, editable=False)

    class Meta:
        verbose_name = _("clue trivia game")
        verbose_name_plural = _("clue trivia games")

    def listed_round(self, round: int) -> int:
        return self.listed_rounds[round - 1] if self.listed_rounds else round

    @property
    def current_question(self) -> Question | None:
        return self.current_turn.question if self.current_turn else None

    @property
    def current_score(self) -> int:
        return self.score

    @property
    def rounds_remaining(self) -> int:
        """The number of rounds left, including the current one."""
        return self.rounds - self.current_turn.round + 1 if self.current_turn else 0


class Totals(models.Model):
    score = models.PositiveIntegerField(_("score"), default=0)
    num_correct = models.PositiveIntegerField(_("correct"), default=0)
    num_incorrect = models.PositiveIntegerField(_("incorrect"), default=0)
    clues_used = models.PositiveIntegerField(_("clues used"), default=0)
    # This maps each category's name to [correct, answered].
    by_category = models.JSONField(default=dict)

    class Meta:
        abstract = True

    @property
    def num_answered(self) -> int:
        return self.num_correct + self.num_incorrect

    @property
    def accuracy_by_category(self) -> list[tuple[str, int, int]]:
        """A (name, correct, answered) row for each category, the most accurate first."""
        rows = [(name, *counts) for name, counts in self.by_category.items()]
        return sorted(rows, key=lambda row: (-row[1] / row[2], row[0]))

    def add(self, other: "Totals") -> None:
        self.score += other.score
        self.num_correct += other.num_correct
        self.num_incorrect += other.num_incorrect
        self.clues_used += other.clues_used
        for category, (correct, answered) in other.by_category.items():
            self._add_to_category(category, correct, answered)

    def add_turn(self, turn: Turn) -> None:
        self.score += turn.points
        self.num_correct += turn.is_correct
        self.num_incorrect += not turn.is_correct
        self.clues_used += turn.clues_used
        self._add_to_category(turn.card.category, int(turn.is_correct), 1)

    def _add_to_category(self, category: str, correct: int, answered: int) -> None:
        correct_before, answered_before = self.by_category.get(category, (0, 0))
        self.by_category[category] = [correct_before + correct, answered_before + answered]


class GameSummaryQuerySet(models.QuerySet["GameSummary"]):
    def average_share_correct(self) -> float | None:
        share = (
            1.0 * models.F("num_correct") / (models.F("num_correct") + models.F("num_incorrect"))
        )
        mean: float | None = self.aggregate(
            mean=models.Avg(share, output_field=models.FloatField())
        )["mean"]
        return mean


class GameSummary(Totals):
    """The totals of one finished game."""

    user = models.ForeignKey(
        User, models.CASCADE, related_name="summaries", verbose_name=_("player")
    )
    game = models.OneToOneField(
        TriviaGame, models.CASCADE, related_name="summary", verbose_name=_("game")
    )
    date = models.DateTimeField(_("date"))

    objects = GameSummaryQuerySet.as_manager()

    class Meta:
        verbose_name = _("game summary")
        verbose_name_plural = _("game summaries")
        indexes = (models.Index(fields=["user", "date"], name="summary_by_date"),)

    def __str__(self) -> str:
        return f"{self.user}: {self.score}"

    @property
    def turns(self) -> models.QuerySet[Turn]:
        return Turn.objects.filter(game=self.game_id).order_by("round")


class Score(Totals):
    """The sum of one player's summaries."""

    user = models.OneToOneField(
        User, models.CASCADE, primary_key=True, related_name="score", verbose_name=_("player")
    )

    class Meta:
        verbose_name = _("score")
        verbose_name_plural = _("scores")

    def __str__(self) -> str:
        return f"{self.user}: {self.score}"

    @property
    def rating(self) -> Fraction:
        return rules.rating(self.score, self.num_correct, self.num_answered, self.clues_used)
