"""Putting a player in a team, by their own choice or the host's.

Except for `move()` and `id_by_code()`, the caller has locked the room.
"""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.models import Room, Seat, Team
from trivia.models.prepared import Param, Prepared, store
from trivia.rules import nicknames
from trivia.rules.errors import BadInput, NotAllowed
from trivia.rules.rooms import Phase
from trivia.rules.rooms import teams as rules
from trivia.services.rooms import changes, steps
from trivia.services.rooms.teams import editing
from trivia.services.site import rate_limits
from trivia.services.sittings.locks import lock

# A thousand phones join at once, so this is prepared.
_with_size: Prepared[Any] = Prepared(
    lambda: Team.objects.with_sizes().filter(sitting=Param("room"), pk=Param("id"))
)


def make(room: Room, seat: Seat, name: str, now: datetime) -> None:
    own = seat.team
    if own and (room.generates_names or own.name_key == nicknames.key(name)):
        return  # The form was sent twice.
    _check_can_change(room, seat)
    team = editing.create(room, None if room.generates_names else name)
    # In a pub quiz, a group's member is the whole team. In Teams, it is one player.
    if room.is_pub_quiz and seat.member_id:
        team.member_id = seat.member_id
        store(team, "member")
    _set_team(room, seat, team.pk, now)


def pick(room: Room, seat: Seat, team_id: int, now: datetime) -> None:
    if room.is_pub_quiz and room.phase != Phase.LOBBY and seat.team_id != team_id:
        raise NotAllowed(gettext_noop("The quiz has begun, so you need that team’s code."))
    enter(room, seat, team_id, now)


def enter(room: Room, seat: Seat, team_id: int, now: datetime) -> None:
    if seat.team_id == team_id:
        return
    _check_can_change(room, seat)
    if _find_present(room, team_id).size >= rules.MAX_PUB_PHONES and room.is_pub_quiz:
        message = gettext_noop("That team is full: it takes %(limit)d phones.")
        raise NotAllowed(message, limit=rules.MAX_PUB_PHONES)
    _set_team(room, seat, team_id, now)


def leave(room: Room, seat: Seat, now: datetime) -> None:
    if seat.team_id:
        _check_can_change(room, seat)
        _set_team(room, seat, None, now)


@transaction.atomic
def move(room: Room, seat_id: int, team_id: int, now: datetime) -> None:
    """The host moves a player to that team."""
    room = lock(room)
    if seat := room.seats.present().filter(pk=seat_id).first():
        _set_team(room, seat, _find_present(room, team_id).pk, now)


def id_by_code(key: str, code: str, device: str, address: str, now: datetime) -> int:
    """Wrong codes count as wrong PINs. Call this outside a transaction, to keep that count."""
    rate_limits.check_wrong_pins(device, address, now)
    teams = Team.objects.present().filter(sitting__key=key)
    if team := teams.filter(code="".join(code.split()).upper()).first():
        return team.pk
    rate_limits.count_wrong_pin(device, address, now)
    raise BadInput(gettext_noop("No team has that code. It is on your teammates’ phones."))


def _find_present(room: Room, team_id: int) -> Any:
    """The team, with its `size`."""
    if team := _with_size.first(room=room.pk, id=team_id):
        return team
    raise NotAllowed(gettext_noop("That team is no longer in this room."))


def _check_can_change(room: Room, seat: Seat) -> None:
    editing.check_has_teams(room)
    if room.phase == Phase.ENDED:
        raise NotAllowed(gettext_noop("This room has ended."))
    if seat.team_id and (room.deals_teams or room.phase != Phase.LOBBY):
        raise NotAllowed(gettext_noop("Only the host can move you to another team now."))


def _set_team(room: Room, seat: Seat, team_id: int | None, now: datetime) -> None:
    old_id, seat.team_id = seat.team_id, team_id
    if old_id is None and room.phase != Phase.LOBBY and not seat.answers.exists():
        # The questions that a player could not answer must not lower their team's average.
        seat.first_round = steps.first_open_round(room, now.timestamp())
    store(seat, "team", "first_round")
    if seat.member_id:
        # A member must not get the result of a team that they have left.
        room.teams.filter(member=seat.member_id).exclude(pk=team_id or 0).update(member=None)
    if room.phase != Phase.LOBBY:
        changes.publish(room, now)
        return
    changes.publish_to_teams(room, [old_id, team_id], now)
    if old_id and not room.deals_teams:
        Team.objects.with_sizes().filter(
            pk=old_id, size=0, adjustments=None, is_added_by_host=False
        ).delete()
