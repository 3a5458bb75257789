"""Making a room's teams, and who is in which."""

from collections.abc import Collection
from datetime import datetime
from heapq import heapify, heapreplace
from typing import Any

from django.db import transaction
from django.db.models import Count, Q
from django.utils.translation import gettext, gettext_noop

from trivia import languages
from trivia.models import Room, Seat, Team
from trivia.models.prepared import Param, Prepared, store
from trivia.rules import generated_names, nicknames
from trivia.rules.errors import BadInput, NotAllowed, NotFound, Taken
from trivia.rules.rooms import Format, Phase
from trivia.rules.rooms import teams as rules
from trivia.services.chance import rng
from trivia.services.rooms import changes, steps
from trivia.services.site import rate_limits
from trivia.services.sittings import copies
from trivia.services.sittings.locks import lock

_PAPER_TABLE = Q(is_added_by_host=True, sitting__room__format=Format.PUB.value)

# A thousand phones join at once, so these are prepared.
_with_size: Prepared[Any] = Prepared(lambda: _sized().filter(sitting=Param("room"), pk=Param("id")))
_smallest: Prepared[Any] = Prepared(
    lambda: _dealt_to().filter(sitting=Param("room")).only("id").order_by("size", "pk")[:1]
)


def _sized() -> Any:
    seated = Count("seats", filter=Q(seats__nickname_key__isnull=False))
    return Team.objects.present().annotate(size=seated)


def _dealt_to() -> Any:
    return _sized().exclude(_PAPER_TABLE)


def find(room: Room, team_id: int) -> Team:
    try:
        return room.teams.get(pk=team_id)
    except Team.DoesNotExist:
        raise NotFound(gettext_noop("There is no such team.")) from None


def find_present(room: Room, team_id: int) -> Any:
    """The team, with its `size`."""
    if team := _with_size.first(room=room.pk, id=team_id):
        return team
    raise NotAllowed(gettext_noop("That team is no longer in this room."))


# What a player does. The room is locked.


def make(room: Room, seat: Seat, name: str, now: datetime) -> None:
    own = seat.team
    if own and (room.generates_names or own.name_key == nicknames.key(name)):
        return  # The form was sent twice.
    _check_can_change(room, seat)
    team = _create(room, None if room.generates_names else name)
    # A league's member is a whole table. In Teams, each member has a result of their own.
    if room.is_pub_quiz and seat.member_id:
        team.member_id = seat.member_id
        store(team, "member")
    _put(room, seat, team.pk, now)


def pick(room: Room, seat: Seat, team_id: int, now: datetime) -> None:
    if room.is_pub_quiz and room.phase != Phase.LOBBY and seat.team_id != team_id:
        raise NotAllowed(gettext_noop("The quiz has begun, so you need that team’s code."))
    enter(room, seat, team_id, now)


def enter(room: Room, seat: Seat, team_id: int, now: datetime) -> None:
    if seat.team_id == team_id:
        return
    _check_can_change(room, seat)
    if find_present(room, team_id).size >= rules.MAX_PUB_PHONES and room.is_pub_quiz:
        message = gettext_noop("That team is full: it takes %(limit)d phones.")
        raise NotAllowed(message, limit=rules.MAX_PUB_PHONES)
    _put(room, seat, team_id, now)


def leave(room: Room, seat: Seat, now: datetime) -> None:
    if seat.team_id:
        _check_can_change(room, seat)
        _put(room, seat, None, now)


def id_by_code(key: str, code: str, device: str, address: str, now: datetime) -> int:
    """Wrong codes count as wrong PINs. Call this before the lock, so that they are kept."""
    rate_limits.check_wrong_pins(device, address, now)
    teams = Team.objects.present().filter(sitting__key=key)
    if team := teams.filter(code="".join(code.split()).upper()).first():
        return team.pk
    rate_limits.count_wrong_pin(device, address, now)
    raise BadInput(gettext_noop("No team has that code. It is on your teammates’ phones."))


def _check_can_change(room: Room, seat: Seat) -> None:
    _check_has_teams(room)
    if room.phase == Phase.ENDED:
        raise NotAllowed(gettext_noop("This room has ended."))
    if seat.team_id and (room.deals_teams or room.phase != Phase.LOBBY):
        raise NotAllowed(gettext_noop("Only the host can move you to another team now."))


def _put(room: Room, seat: Seat, team_id: int | None, now: datetime) -> None:
    old_id, seat.team_id = seat.team_id, team_id
    if old_id is None and room.phase != Phase.LOBBY and not seat.answers.exists():
        # The questions that a player could not answer must not lower their team's average.
        seat.first_round = steps.first_open_round(room, now.timestamp())
    store(seat, "team", "first_round")
    if seat.member_id:
        # A member must not get the result of a table that they have left.
        room.teams.filter(member=seat.member_id).exclude(pk=team_id or 0).update(member=None)
    if room.phase != Phase.LOBBY:
        changes.publish(room, now)
        return
    changes.publish_to_teams(room, [old_id, team_id], now)
    if old_id and not room.deals_teams:
        _sized().filter(pk=old_id, size=0, adjustments=None, is_added_by_host=False).delete()


# Dealing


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
    _check_has_teams(room)
    if room.phase != Phase.LOBBY:
        raise NotAllowed(gettext_noop("Teams can be dealt only before the quiz begins."))
    if count:
        ids = list(_dealt_to().filter(sitting=room).values_list("pk", flat=True))
        # Dealing again keeps the teams' names, so a double click only shuffles the players.
        if not (room.deals_teams and len(ids) == count):
            room.teams.exclude(pk__in=room.teams.filter(_PAPER_TABLE, seats=None)).delete()
            ids = [_create(room, None).pk for _each in range(count)]
        room.seats.update(team=None)
        _share_out(room, ids)
    room.deals_teams = bool(count)
    changes.publish(room, now)


def deal_the_rest(room: Room) -> None:
    """At the start, put those who have not chosen into the smallest teams, or into two new ones."""
    if waiting := room.seats.present().filter(team=None).count():
        ids = list(room.teams.present().values_list("pk", flat=True))
        _share_out(room, ids or [_create(room, None).pk for _each in range(min(waiting, 2))])


def _share_out(room: Room, team_ids: Collection[int]) -> None:
    sizes = list(_sized().filter(pk__in=team_ids).values_list("size", "pk"))
    heapify(sizes)
    seats = list(room.seats.present().filter(team=None).only("id"))
    rng.shuffle(seats)
    for seat in seats:
        size, seat.team_id = sizes[0]
        heapreplace(sizes, (size + 1, seat.team_id))
        store(seat, "team")


# What the host does


@transaction.atomic
def add(room: Room, name: str, now: datetime) -> None:
    room = lock(room)
    _check_has_teams(room)
    # An empty team of that name is this one, from a form that was sent twice.
    if not room.teams.filter(name_key=nicknames.key(name), seats=None).exists():
        _create(room, name, is_added_by_host=True)
        changes.publish(room, now)


@transaction.atomic
def move(room: Room, seat_id: int, team_id: int, now: datetime) -> None:
    room = lock(room)
    if seat := room.seats.present().filter(pk=seat_id).first():
        _put(room, seat, find_present(room, team_id).pk, now)


@transaction.atomic
def rename(room: Room, team_id: int, name: str, now: datetime) -> None:
    """This also brings back a team that was removed, with its answers."""
    room = lock(room)
    _name(room, find(room, team_id), name)
    changes.publish(room, now)


@transaction.atomic
def remove(room: Room, team_id: int, now: datetime) -> None:
    """Its players must choose another team. It keeps its answers, so that this can be undone."""
    room = lock(room)
    room.teams.filter(pk=team_id).update(name_key=None)
    room.seats.filter(team=team_id).update(team=None)
    changes.publish(room, now)


@transaction.atomic
def erase(team: Team, now: datetime, *, keeps_result: bool) -> bool:
    """Delete the team or, if others share its result, rename it. Return False for a repeat."""
    room = lock(Room(pk=team.sitting_id))
    same = room.teams.filter(pk=team.pk, name=team.name)
    if (found := same.first()) is None:
        return False
    if keeps_result or found.seats.exists():
        was_removed = found.is_removed
        _name(room, found, None)
        if was_removed:
            room.teams.filter(pk=team.pk).update(name_key=None)
    else:
        with copies.erased_with(room, found.answers.all()):
            found.delete()
    changes.publish(room, now)
    return True


def generate_names(room: Room) -> None:
    """Rename every team that has players. The room is locked."""
    for team in room.teams.present().exclude(seats=None):
        _name(room, team, None)


def _check_has_teams(room: Room) -> None:
    if not room.has_teams:
        raise NotAllowed(gettext_noop("This room has no teams."))


def _create(room: Room, name: str | None, *, is_added_by_host: bool = False) -> Team:
    codes = set(room.teams.values_list("code", flat=True))
    if len(codes) >= rules.MAX_TEAMS:
        raise NotAllowed(gettext_noop("A room takes %(limit)d teams."), limit=rules.MAX_TEAMS)
    team = Team(sitting=room, code=rules.new_code(codes, rng), is_added_by_host=is_added_by_host)
    _name(room, team, name)
    return team


def _name(room: Room, team: Team, name: str | None) -> None:
    """Save the team under that name or, for None, a generated one."""
    taken = set(room.teams.exclude(pk=team.pk).values_list("name_key", flat=True))
    if name is None:
        with languages.using(room.language):
            name = generated_names.generate_for_team(taken, rng, gettext)
    team.name = nicknames.check_team_name(name)
    team.name_key = nicknames.key(team.name)
    if team.name_key in taken:
        raise Taken(gettext_noop("Another team has that name."))
    team.save()
