"""Dealing a room's players into teams of even size."""

from collections.abc import Collection
from datetime import datetime
from heapq import heapify, heapreplace
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_noop

from trivia.models import Room, Team
from trivia.models.prepared import Param, Prepared, store
from trivia.rules.errors import NotAllowed
from trivia.rules.rooms import Format, Phase
from trivia.services.chance import rng
from trivia.services.rooms import changes
from trivia.services.rooms.teams import editing
from trivia.services.sittings.locks import lock

_PLAYS_ON_PAPER = Q(is_added_by_host=True, sitting__room__format=Format.PUB.value)

# A thousand phones join at once, so this is prepared.
_smallest: Prepared[Any] = Prepared(
    lambda: _teams_to_fill().filter(sitting=Param("room")).only("id").order_by("size", "pk")[:1]
)


def _teams_to_fill() -> Any:
    return Team.objects.with_sizes().exclude(_PLAYS_ON_PAPER)


def for_newcomer(room: Room) -> int | None:
    """The smallest team. A pub quiz deals only in the lobby, to keep rivals out of a team."""
    if not room.deals_teams or (room.is_pub_quiz and room.phase != Phase.LOBBY):
        return None
    team = _smallest.first(room=room.pk)
    return team.pk if team else None


@transaction.atomic
def deal(room: Room, count: int | None, now: datetime) -> None:
    """Deal everyone, and whoever joins later, into that many new teams. None lets them choose."""
    room = lock(room)
    editing.check_has_teams(room)
    if room.phase != Phase.LOBBY:
        raise NotAllowed(gettext_noop("Teams can be dealt only before the quiz begins."))
    if count:
        ids = list(_teams_to_fill().filter(sitting=room).values_list("pk", flat=True))
        # Dealing again keeps the teams' names, so a double click only shuffles the players.
        if not (room.deals_teams and len(ids) == count):
            room.teams.exclude(pk__in=room.teams.filter(_PLAYS_ON_PAPER, seats=None)).delete()
            ids = [editing.create(room, None).pk for _each in range(count)]
        # Other people now sit at each table, so it no longer stands for the same member.
        room.teams.filter(pk__in=ids).update(member=None)
        room.seats.update(team=None)
        _fill_smallest_teams(room, ids)
    room.deals_teams = bool(count)
    changes.publish(room, now)


def deal_the_rest(room: Room) -> None:
    """At the start, put those who have not chosen into the smallest teams, or into two new ones."""
    if waiting := room.seats.present().filter(team=None).count():
        ids = list(room.teams.present().values_list("pk", flat=True))
        _fill_smallest_teams(
            room, ids or [editing.create(room, None).pk for _each in range(min(waiting, 2))]
        )


def _fill_smallest_teams(room: Room, team_ids: Collection[int]) -> None:
    sizes = list(Team.objects.with_sizes().filter(pk__in=team_ids).values_list("size", "pk"))
    heapify(sizes)
    seats = list(room.seats.present().filter(team=None).only("id"))
    rng.shuffle(seats)
    for seat in seats:
        size, seat.team_id = sizes[0]
        heapreplace(sizes, (size + 1, seat.team_id))
        store(seat, "team")
