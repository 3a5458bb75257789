"""A quiz put to a group of people, as an assignment or in a live room, and how they did.

These rows hold copies and nicknames, so a report outlives the quiz and the players' accounts.
"""

from dataclasses import replace
from typing import Any, Self, TypeVar

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from trivia.models.answers import GradedAnswer
from trivia.models.games import Game, new_key
from trivia.models.groups import Group, Member
from trivia.models.lists import QuestionList
from trivia.models.players import User
from trivia.models.teams import Team
from trivia.rules.nicknames import MAX_STORED
from trivia.rules.questions import DIGEST_LENGTH, Verdict, grade, marking_digest
from trivia.rules.quizzes import MAX_TITLE

AnySitting = TypeVar("AnySitting", bound="Sitting")


class SittingQuerySet(models.QuerySet[AnySitting]):
    def run_by(self, user: User) -> Self:
        """The user's own, and those of the groups that they own or co-own."""
        of_groups = models.Q(group__in=Group.objects.run_by(user), owner__isnull=False)
        return self.filter(models.Q(owner=user) | of_groups)


class Sitting(models.Model):
    key = models.CharField(max_length=22, unique=True, default=new_key)
    # "rooms" or "assignments", which is also the URL namespace of the owner's page.
    kind = models.CharField(max_length=20)
    # It is None once the sitting is deleted, until `services.erasing` has erased the rows.
    owner = models.ForeignKey(User, models.CASCADE, related_name="sittings", null=True)
    # Only this group's members can take an assignment. A room's results go to its gradebook.
    group = models.ForeignKey(Group, models.SET_NULL, related_name="sittings", null=True)
    title = models.CharField(max_length=MAX_TITLE)
    question_list = models.OneToOneField(QuestionList, models.PROTECT, related_name="sitting")
    rounds = models.PositiveSmallIntegerField()
    # The report covers every round up to this one, except the void rounds.
    rounds_counted = models.PositiveSmallIntegerField(default=0)
    void_rounds = models.JSONField(default=list)
    # In these rounds of a room, the best answers win, such as the closest number.
    contest_rounds = models.JSONField(default=list)
    created_at = models.DateTimeField(default=timezone.now)

    objects = SittingQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse(f"{self.kind}:manage", args=[self.key])

    def as_room_or_assignment(self) -> "Sitting":
        """The row that a lock must be taken on, or the sitting itself if it is being deleted."""
        return getattr(self, "assignment", None) or getattr(self, "room", self)


class SeatQuerySet(models.QuerySet["Seat"]):
    def present(self) -> Self:
        """The seats that the host has not removed."""
        return self.filter(nickname_key__isnull=False)


class Seat(models.Model):
    """One participant. A seat is not a user."""

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="seats", db_index=False)
    nickname = models.CharField(max_length=MAX_STORED)
    # None once the seat is removed, which frees the nickname.
    nickname_key = models.CharField(max_length=MAX_STORED, null=True)  # noqa: DJ001
    # In an assignment, this is the game that the participant plays.
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="seat")
    # In a room, this names the participant's browser. It is None during a hand-over.
    device = models.CharField(max_length=32, null=True)  # noqa: DJ001
    # In a room, the questions before this round had closed when the participant joined.
    first_round = models.PositiveSmallIntegerField(default=0)
    team = models.ForeignKey(Team, models.SET_NULL, null=True, related_name="seats")
    avatar_body = models.PositiveSmallIntegerField(default=0)
    avatar_color = models.PositiveSmallIntegerField(default=0)
    # At a party the host plays too, and this seat's phone has the host's buttons.
    is_host = models.BooleanField(default=False)
    # Play again copied this seat, and its phone has not followed yet. No question waits for it.
    is_away = models.BooleanField(default=False)
    member = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="seats")

    # The rest is for assignments, where each attempt has a seat. Only the attempt that counts has
    # a `nickname_key`, so the others are hidden like removed seats.
    attempt = models.PositiveSmallIntegerField(default=1)
    # The listed rounds in the order in which this attempt asks them. None means all, as listed.
    dealt_rounds = models.JSONField(null=True)
    possible_points = models.PositiveIntegerField(default=0)
    # Handed in means that every question was answered. Old seats may lack the time.
    is_handed_in = models.BooleanField(default=False)
    handed_in_at = models.DateTimeField(null=True)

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

    @property
    def is_under_way(self) -> bool:
        return self.game is not None and not self.game.game_over


class SeatAnswer(GradedAnswer):
    """An answer as it was graded on arrival. `services.sittings.totals` says what it counts for."""

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="answers", db_index=False)
    # In a pub quiz an answer is a team's, and has no seat.
    seat = models.ForeignKey(Seat, models.CASCADE, "answers", null=True, db_index=False)
    team = models.ForeignKey(Team, models.CASCADE, "answers", null=True, db_index=False)
    # A team can change its answer, and the one that arrived last stands.
    arrived_at = models.DateTimeField(null=True)
    round = models.PositiveSmallIntegerField()
    # Release 0.1.0 offered this field. It repeats the response, if that is a choice's position.
    choice = models.PositiveSmallIntegerField(null=True)
    # A room can multiply a question's points beyond a small integer.
    points = models.PositiveIntegerField(_("points"), default=0)
    # What the answer earns if the owner accepts it.
    full_points = models.PositiveIntegerField(default=0)
    # Typed answers that count as the same share this, and a `Mark` refers to it.
    digest = models.CharField(max_length=DIGEST_LENGTH, blank=True)
    clues_used = models.PositiveSmallIntegerField(default=0)
    # In a room, the player has only bought a clue or made some moves so far.
    is_unfinished = models.BooleanField(default=False)

    # `set_verdict()` sets these.
    GRADED_FIELDS = ("response", "credit", "points", "choice", "full_points", "digest")

    class Meta:
        constraints = (
            *GradedAnswer.Meta.constraints,
            models.UniqueConstraint(fields=["seat", "round"], name="one_answer_a_round"),
            models.UniqueConstraint(
                fields=["team", "round"],
                condition=models.Q(team__isnull=False),
                name="one_team_answer_a_round",
            ),
            models.CheckConstraint(
                condition=models.Q(seat__isnull=False, team=None)
                | models.Q(seat=None, team__isnull=False),
                name="answer_of_seat_or_team",
            ),
        )
        indexes = (models.Index(fields=["sitting", "round"], name="answers_of_round"),)

    def __str__(self) -> str:
        return f"{self.seat_id}, round {self.round}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        # A program written for release 0.1.0 sets only `choice` and `points`.
        if self.choice is not None and self.response is None:
            card = self.sitting.question_list.questions.get(round=self.round).card
            self.set_verdict(replace(grade(card, self.choice, 0), points=self.points))
        super().save(*args, **kwargs)

    def set_verdict(self, verdict: Verdict) -> None:
        super().set_verdict(verdict)
        self.choice = self.response if isinstance(self.response, int) else None
        self.full_points = verdict.full_points
        self.digest = marking_digest(self.round, verdict.marking_key)


class Mark(models.Model):
    """The owner's verdict on a typed answer. It holds for everyone who gives that answer."""

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="marks", db_index=False)
    round = models.PositiveSmallIntegerField()
    digest = models.CharField(max_length=DIGEST_LENGTH)
    is_accepted = models.BooleanField()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["sitting", "digest"], name="one_mark_an_answer"),
        )

    def __str__(self) -> str:
        return f"{self.sitting_id}, round {self.round}: {self.digest}"


class Ballot(models.Model):
    """One word of a Stop! round, put to one player. It is deleted when the votes are counted."""

    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="ballots")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="ballots", db_index=False)
    # The word's `Mark` gets this digest.
    digest = models.CharField(max_length=DIGEST_LENGTH)
    category = models.TextField()
    word = models.TextField()
    # It is None until the player votes.
    is_accepted = models.BooleanField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["seat", "digest"], name="one_vote_a_word"),)

    def __str__(self) -> str:
        return f"{self.seat_id}: {self.word}"
