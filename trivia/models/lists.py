"""Fixed lists of questions, which several players answer under the clue rules."""

from datetime import date
from functools import cached_property

from django.db import models

from trivia.models.games import Game
from trivia.models.players import User
from trivia.models.prepared import Param, Prepared
from trivia.models.questions import Question
from trivia.rules.questions import Card

_of_day = Prepared(
    lambda: ListedQuestion.objects.filter(question_list__day=Param("day")).only("question")
)


class QuestionList(models.Model):
    # Only a daily challenge has a day.
    day = models.DateField(null=True, unique=True)
    # For a friend's challenge, this is the game that it repeats, as long as that exists.
    original = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="challenge")

    def __str__(self) -> str:
        return str(self.day or self.pk)


class ListedQuestionQuerySet(models.QuerySet["ListedQuestion"]):
    def of_day(self, day: date) -> list[int]:
        """The question ids of that day's challenge. It has none until someone starts it."""
        return [row.question_id for row in _of_day.all(day=day.isoformat()) if row.question_id]

    def of_days(self, first: date, last: date) -> list[int]:
        """The question ids of those days' challenges, the latest first."""
        listed = self.filter(question_list__day__range=(first, last), question__isnull=False)
        return list(listed.order_by("-question_list__day").values_list("question_id", flat=True))


class ListedQuestion(models.Model):
    question_list = models.ForeignKey(QuestionList, models.CASCADE, "questions", db_index=False)
    round = models.PositiveSmallIntegerField()
    question = models.ForeignKey(Question, models.SET_NULL, "+", null=True)
    # A stored `Card`. It is a copy, so every player gets the same question if the bank changes.
    shown = models.JSONField()
    # These two are copied from a quiz, and only a live room uses them.
    seconds = models.PositiveSmallIntegerField(null=True)
    section = models.TextField(blank=True)

    objects = ListedQuestionQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["question_list", "round"], name="one_listed_per_round"),
        )

    def __str__(self) -> str:
        return f"{self.question_list_id}: {self.round}"

    @cached_property
    def card(self) -> Card:
        return Card.from_json(self.shown)


class Attempt(models.Model):
    """A player's only try at a list. Cancelling the game does not give the player another."""

    question_list = models.ForeignKey(QuestionList, models.CASCADE, related_name="attempts")
    user = models.ForeignKey(User, models.CASCADE, related_name="attempts", db_index=False)
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="attempt")
    # For a finished daily challenge: how many days in a row end with this one.
    streak = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["user", "question_list"], name="one_attempt_per_list"),
        )

    def __str__(self) -> str:
        return f"{self.user} at {self.question_list}"
