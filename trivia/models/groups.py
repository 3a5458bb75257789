"""A class or a league: people who come back week after week, and need no account."""

from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from trivia.models.games import new_key
from trivia.models.players import User
from trivia.rules import groups as rules
from trivia.rules.quizzes import MAX_TITLE


class GroupQuerySet(models.QuerySet["Group"]):
    def run_by(self, user: User) -> Self:
        """The groups that the user owns or co-owns."""
        shared = user.shared_groups.filter(owner__isnull=False)
        return self.filter(models.Q(owner=user) | models.Q(pk__in=shared))


class Group(models.Model):
    key = models.CharField(max_length=22, unique=True, default=new_key)
    # It is None once the group is deleted, until `services.erasing` has erased the rows.
    owner = models.ForeignKey(User, models.CASCADE, related_name="own_groups", null=True)
    co_owners = models.ManyToManyField(User, related_name="shared_groups")
    title = models.CharField(_("title"), max_length=MAX_TITLE)
    created_at = models.DateTimeField(default=timezone.now)
    # The league's public link has this key. It is None unless the league is published.
    league_key = models.CharField(max_length=22, unique=True, null=True)  # noqa: DJ001
    # Only this many of each member's best results count in the league. None means all.
    best_nights = models.PositiveSmallIntegerField(null=True)

    objects = GroupQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("groups:group", args=[self.key])


class Member(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="members", db_index=False)
    name = models.CharField(_("name"), max_length=rules.MAX_NAME)
    # Folding can make a key longer than its original.
    name_key = models.CharField(max_length=4 * rules.MAX_NAME)
    # The code is not hashed, because the owner must be able to print it again.
    code = models.CharField(max_length=rules.CODE_LENGTH, unique=True, default=rules.new_code)
    # Work that closed before this time does not count as missing.
    joined_at = models.DateTimeField(default=timezone.now)
    # This guest holds the member's games, from their first one on. Nobody ever signs in as it.
    player = models.OneToOneField(User, models.SET_NULL, null=True, related_name="holds_for")
    # This account can act as the member without the code.
    account = models.ForeignKey(User, models.SET_NULL, null=True, related_name="memberships")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["group", "name_key"], name="one_of_a_member_name"),
        )

    def __str__(self) -> str:
        return self.name

    @property
    def written_code(self) -> str:
        return rules.format_code(self.code)


class Grade(models.Model):
    """One cell of the gradebook. `services.groups.grades` works it out from the answers."""

    sitting = models.ForeignKey("Sitting", models.CASCADE, related_name="grades", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="grades")
    points = models.IntegerField()
    # From 0 to 100. It is None if nothing was scored.
    percent = models.FloatField(null=True)
    # An attempt is unfinished while it is under way, and for good if its time ran out.
    is_unfinished = models.BooleanField(default=False)
    is_under_way = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["sitting", "member"], name="one_grade"),)
        # A gradebook's averages and a league read all of a group's grades, from this index alone.
        indexes = (
            models.Index(
                fields=["sitting", "is_under_way", "member", "percent", "points"],
                name="figures_of_grades",
            ),
        )

    def __str__(self) -> str:
        return f"{self.member_id} in {self.sitting_id}: {self.points}"
