"""A quiz set as homework, and the extra time that single members get for it."""

from datetime import datetime

from django.db import models
from django.utils import timezone

from trivia.models.groups import Member
from trivia.models.sittings import Sitting
from trivia.rules.quizzes.assignments import closing_time, has_closed


class Assignment(Sitting):
    closes_at = models.DateTimeField(null=True)
    holds_answers_back = models.BooleanField(default=False)
    opens_at = models.DateTimeField(null=True)
    # The time limit of one attempt.
    minutes = models.PositiveSmallIntegerField(null=True)
    attempts = models.PositiveSmallIntegerField(default=1)
    # Whether the last attempt counts, and not the best one.
    counts_last = models.BooleanField(default=False)
    is_shuffled = models.BooleanField(default=False)
    # Each attempt gets this many random questions. None means all of them.
    drawn = models.PositiveSmallIntegerField(null=True)
    has_clues = models.BooleanField(default=True)

    def has_opened(self, now: datetime | None = None) -> bool:
        return self.opens_at is None or self.opens_at <= (now or timezone.now())

    def extension_of(self, member_id: int | None) -> "Extension | None":
        return self.extensions.filter(member=member_id).first() if member_id else None

    def closes_for(self, extension: "Extension | None") -> datetime | None:
        return closing_time(self.closes_at, extension.closes_at if extension else None)

    def minutes_for(self, extension: "Extension | None") -> int | None:
        return self.minutes and self.minutes + (extension.extra_minutes if extension else 0)

    def last_closes_at(self) -> datetime | None:
        dated = self.extensions.exclude(closes_at=None)
        return self.closes_for(dated.order_by("closes_at").last() if self.group_id else None)

    def is_over(self, now: datetime) -> bool:
        """Whether it has closed for everyone, even for a member with a later deadline."""
        return has_closed(self.last_closes_at(), now)

    def is_closed(self, now: datetime | None = None, extension: "Extension | None" = None) -> bool:
        """Whether it has closed for a member with that extension, or with none."""
        return has_closed(self.closes_for(extension), now or timezone.now())


class Extension(models.Model):
    """One member's later deadline or longer time limit."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, "extensions", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, "extensions")
    closes_at = models.DateTimeField(null=True)
    extra_minutes = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["assignment", "member"], name="one_extension"),
        )

    def __str__(self) -> str:
        return f"{self.member_id} in {self.assignment_id}"
