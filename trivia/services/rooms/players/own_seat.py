"""What a player can do from their phone, apart from answering."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.models import Room, Seat
from trivia.models.prepared import Param, Prepared, store
from trivia.rules.errors import NotAllowed, NotFound
from trivia.rules.rooms import Phase, avatars
from trivia.services.chance import rng
from trivia.services.rooms import changes, steps, votes
from trivia.services.rooms.players import seating
from trivia.services.rooms.teams import choosing, scoring
from trivia.services.sittings.locks import lock

_room = Prepared(lambda: Room.objects.filter(key=Param("key")).only("key"))


@contextmanager
def _locked(key: str, device: str) -> Iterator[tuple[Room, Seat]]:
    with transaction.atomic():
        found = _room.first(key=key)
        room = lock(found) if found else None
        seat = seating.seat_of(room, device) if room else None
        if room is None or seat is None or seat.is_removed:
            raise NotFound(gettext_noop("You have no seat in this room."))
        yield room, seat


def arrive(key: str, device: str, now: datetime) -> None:
    """A phone has followed Play again, so from now on the room waits for its answers."""
    with _locked(key, device) as (room, seat):
        if seat.is_away:
            seat.is_away = False
            store(seat, "is_away")
            changes.publish_to_teams(room, [], now)


def reroll_avatar(key: str, device: str, now: datetime) -> None:
    with _locked(key, device) as (room, seat):
        if room.phase != Phase.LOBBY:
            raise NotAllowed(gettext_noop("The quiz has begun, so your avatar stays as it is."))
        old = avatars.Avatar(seat.avatar_body, seat.avatar_color)
        seat.avatar_body, seat.avatar_color = avatars.random(rng, unlike=old)
        store(seat, "avatar_body", "avatar_color")
        changes.publish_to_teams(room, [seat.team_id], now)


def make_team(key: str, device: str, name: str, now: datetime) -> None:
    with _locked(key, device) as (room, seat):
        choosing.make(room, seat, name, now)


def pick_team(key: str, device: str, team_id: int, now: datetime) -> None:
    with _locked(key, device) as (room, seat):
        choosing.pick(room, seat, team_id, now)


def enter_team(key: str, device: str, code: str, address: str, now: datetime) -> None:
    team_id = choosing.id_by_code(key, code, device, address, now)
    with _locked(key, device) as (room, seat):
        choosing.enter(room, seat, team_id, now)


def leave_team(key: str, device: str, now: datetime) -> None:
    with _locked(key, device) as (room, seat):
        choosing.leave(room, seat, now)


def play_joker(key: str, device: str, section: int, now: datetime, *, is_played: bool) -> None:
    with _locked(key, device) as (room, seat):
        scoring.play_joker(room, seat, section, now, is_played=is_played)


def vote(key: str, device: str, now: datetime, *, digest: str, is_accepted: bool) -> None:
    with _locked(key, device) as (room, seat):
        votes.cast(room, seat, digest, is_accepted=is_accepted)
        if votes.are_awaited(room) or room.is_paused:
            changes.publish_to_teams(room, [], now)
        else:
            steps.reveal(room, now.timestamp())
            changes.publish(room, now)


def hosted_room(key: str, device: str) -> Room:
    """The party that this browser hosts. The seat proves that, so no session is needed."""
    room = Room.objects.filter(key=key, seats__device=device, seats__is_host=True).first()
    if room is None:
        raise NotFound(gettext_noop("There is no such room."))
    return room
