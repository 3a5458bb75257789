"""A quiz put to a group of people, as an assignment or in a live room, and how they did.

These rows hold copies and nicknames, so a report outlives the quiz and the players' accounts.
"""

from datetime import datetime
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from trivia.models.games import Game, new_key
from trivia.models.lists import QuestionList
from trivia.models.players import User
from trivia.rules.nicknames import MAX_STORED
from trivia.rules.quizzes import MAX_TITLE


class Sitting(models.Model):
    key = models.CharField(max_length=22, unique=True, default=new_key)
    # The URL namespace of its owner's page.
    kind = models.CharField(max_length=20)
    owner = models.ForeignKey(User, models.CASCADE, related_name="sittings")
    title = models.CharField(max_length=MAX_TITLE)
    question_list = models.OneToOneField(QuestionList, models.PROTECT, related_name="sitting")
    rounds = models.PositiveSmallIntegerField()
    # The rounds that the report covers: all up to this one, but for those voided.
    rounds_counted = models.PositiveSmallIntegerField(default=0)
    void_rounds = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse(f"{self.kind}:manage", args=[self.key])


class Assignment(Sitting):
    closes_at = models.DateTimeField(null=True)
    holds_answers_back = models.BooleanField(default=False)

    def is_closed(self, now: datetime | None = None) -> bool:
        return self.closes_at is not None and self.closes_at <= (now or timezone.now())


class SeatQuerySet(models.QuerySet["Seat"]):
    def present(self) -> Self:
        """Without those that the host has removed."""
        return self.filter(nickname_key__isnull=False)


class Seat(models.Model):
    """One participant. A seat is not a user."""

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="seats", db_index=False)
    nickname = models.CharField(max_length=MAX_STORED)
    # None once the seat is removed, which frees the nickname.
    nickname_key = models.CharField(max_length=MAX_STORED, null=True)  # noqa: DJ001
    # In an assignment: the game being played from it.
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="seat")
    # In a room: the browser that holds it. None while the seat waits for another.
    device = models.CharField(max_length=32, null=True)  # noqa: DJ001

    objects = SeatQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["sitting", "nickname_key"], name="one_of_a_nickname"),
            models.UniqueConstraint(fields=["sitting", "device"], name="one_seat_a_device"),
        )

    def __str__(self) -> str:
        return self.nickname

    @property
    def is_removed(self) -> bool:
        return self.nickname_key is None


class SeatAnswer(models.Model):
    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="answers", db_index=False)
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="answers", db_index=False)
    round = models.PositiveSmallIntegerField()
    # A position among the choices of the list's copy of the question.
    choice = models.PositiveSmallIntegerField()
    points = models.PositiveSmallIntegerField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["seat", "round"], name="one_answer_a_round"),
        )
        indexes = (models.Index(fields=["sitting", "round"], name="answers_of_round"),)

    def __str__(self) -> str:
        return f"{self.seat_id}, round {self.round}"
