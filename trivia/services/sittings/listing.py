"""Rooms and assignments as a list shows them, in a fixed number of queries."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, F, Q

from trivia.models import Assignment, Member, Room, Seat, Sitting


class Listed(NamedTuple):
    # This is the `Room` or the `Assignment`.
    sitting: Sitting
    handed_in: int
    # How many should hand in: the group's members, or else those who have started.
    expected: int


def with_states(sittings: Iterable[Sitting]) -> list[Listed]:
    ids = [each.pk for each in sittings]
    found = {**Room.objects.in_bulk(ids), **Assignment.objects.in_bulk(ids)}
    of_groups = Q(sitting__group=None) | Q(member__group=F("sitting__group"))
    seats = Seat.objects.present().filter(of_groups, sitting__in=ids, sitting__kind="assignments")
    counts = seats.values_list("sitting").annotate(
        started=Count("pk"), handed_in=Count("pk", filter=Q(is_handed_in=True))
    )
    figures = {pk: rest for pk, *rest in counts}
    members = Member.objects.filter(group__in={each.group_id for each in found.values()} - {None})
    sizes = dict(members.values_list("group").annotate(Count("pk")))
    listed = []
    for sitting in (found[pk] for pk in ids if pk in found):
        started, handed_in = figures.get(sitting.pk, (0, 0))
        listed.append(Listed(sitting, handed_in, sizes.get(sitting.group_id, started)))
    return listed
