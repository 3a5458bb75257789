"""A group's results as a season's table of points, which its owners can publish."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext_noop

from trivia.models import Grade, Group
from trivia.models.games import new_key
from trivia.rules.errors import NotFound
from trivia.rules.groups import gradebook as rules
from trivia.rules.standings import shared_places
from trivia.services.groups import gradebook


class Entry(NamedTuple):
    member_id: int
    name: str
    place: int
    total: int
    played: int


class Night(NamedTuple):
    # It is None if the member did not play.
    points: int | None
    counts: bool


class League:
    """The owners see the same table as the public, so it holds nothing that is still secret."""

    def __init__(self, group: Group, now: datetime) -> None:
        columns = gradebook.columns_of(group, now)
        begun = [each for each in columns if each.opens_at is None or each.opens_at <= now]
        known = [each for each in begun if not each.is_secret]
        self.nights = known[-rules.MAX_NIGHTS :]
        self.is_cut_short = len(known) > len(self.nights)
        self.waiting = len(begun) - len(known)
        self._group = group
        ids = [night.id for night in self.nights]
        self._grades = Grade.objects.filter(sitting__in=ids, is_under_way=False)

    @cached_property
    def entries(self) -> list[Entry]:
        """Every member, best first. Ties share a place."""
        points = defaultdict(list)
        for member_id, each in self._grades.values_list("member", "points"):
            points[member_id].append(each)
        names = dict(self._group.members.order_by("name_key").values_list("pk", "name"))
        totals = {pk: rules.league_total(points[pk], self._group.best_nights) for pk in names}
        ranked = sorted(names, key=lambda pk: -totals[pk])
        places = shared_places([totals[pk] for pk in ranked])
        return [
            Entry(pk, names[pk], place, totals[pk], len(points[pk]))
            for pk, place in zip(ranked, places, strict=True)
        ]

    def with_nights(self, entries: Sequence[Entry]) -> list[tuple[Entry, list[Night]]]:
        own = self._grades.filter(member__in=[entry.member_id for entry in entries])
        found = {(m, s): points for m, s, points in own.values_list("member", "sitting", "points")}
        rows = []
        for entry in entries:
            points = [found.get((entry.member_id, night.id)) for night in self.nights]
            counting = rules.counting_nights(points, self._group.best_nights)
            rows.append((entry, [Night(each, at in counting) for at, each in enumerate(points)]))
        return rows


def find_published(league_key: str) -> Group:
    try:
        return Group.objects.select_related("owner").get(league_key=league_key, owner__isnull=False)
    except Group.DoesNotExist:
        raise NotFound(gettext_noop("There is no such league, or it is not published.")) from None


def set_best_nights(group: Group, best_nights: int | None) -> None:
    Group.objects.filter(pk=group.pk).update(best_nights=best_nights)


def publish(group: Group) -> None:
    """A league that is already published keeps its link."""
    Group.objects.filter(pk=group.pk, league_key=None).update(league_key=new_key())


def unpublish(group: Group) -> None:
    Group.objects.filter(pk=group.pk).update(league_key=None)
