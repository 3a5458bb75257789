"""The teams of a room, and the points that its host gives them directly."""

from typing import Any, Self

from django.db import models

from trivia.models.games import new_key
from trivia.rules.nicknames import MAX_STORED
from trivia.rules.rooms.teams import CODE_LENGTH, MAX_REASON


class TeamQuerySet(models.QuerySet["Team"]):
    def present(self) -> Self:
        """The teams that the host has not removed."""
        return self.filter(name_key__isnull=False)

    def with_sizes(self) -> Any:
        """The present teams, each with the number of its players as `size`."""
        seated = models.Count("seats", filter=models.Q(seats__nickname_key__isnull=False))
        return self.present().annotate(size=seated)


class Team(models.Model):
    sitting = models.ForeignKey("Sitting", models.CASCADE, related_name="teams", db_index=False)
    name = models.CharField(max_length=MAX_STORED)
    # None once the team is removed, which frees the name.
    name_key = models.CharField(max_length=MAX_STORED, null=True)  # noqa: DJ001
    # Once a pub quiz has begun, a phone needs this to join the team and see its answers.
    code = models.CharField(max_length=CODE_LENGTH)
    # Such a team stays when it is empty. In a pub quiz it is a table that plays on paper.
    is_added_by_host = models.BooleanField(default=False)
    # In a league, this is the member that the team's result goes to.
    member = models.ForeignKey("Member", models.SET_NULL, null=True, related_name="teams")
    # The number of the section that counts double.
    joker = models.PositiveSmallIntegerField(null=True)
    # The room's `revision` when something last changed that only this team's phones show.
    revision = models.PositiveIntegerField(default=0)

    objects = TeamQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["sitting", "name_key"], name="one_of_a_team_name"),
            models.UniqueConstraint(fields=["sitting", "code"], name="one_of_a_team_code"),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def is_removed(self) -> bool:
        return self.name_key is None


class Adjustment(models.Model):
    """Points added or taken away for a reason or, with a `section`, that section's paper score."""

    key = models.CharField(max_length=22, unique=True, default=new_key)
    team = models.ForeignKey(Team, models.CASCADE, related_name="adjustments", db_index=False)
    section = models.PositiveSmallIntegerField(null=True)
    points = models.IntegerField()
    reason = models.CharField(max_length=MAX_REASON, blank=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["team", "section"], name="one_paper_score_a_section"),
        )

    def __str__(self) -> str:
        return f"{self.points:+d} {self.reason}"
