"""The seats in a room. A seat belongs to a browser, identified by the hash of a random cookie."""

from collections.abc import Callable, Collection, Container
from datetime import datetime
from functools import partial
from hashlib import sha256

from django.db import transaction
from django.utils.translation import gettext, gettext_noop

from trivia import languages
from trivia.models import Member, Room, Seat
from trivia.models.prepared import Param, Prepared, store
from trivia.rules import generated_names, nicknames
from trivia.rules.errors import BadInput, NotAllowed, NotFound
from trivia.rules.rooms import avatars
from trivia.services.chance import rng
from trivia.services.rooms import changes, controls, steps
from trivia.services.rooms.teams import dealing, editing
from trivia.services.site import rate_limits
from trivia.services.sittings import quotas, seats
from trivia.services.sittings.locks import lock

COOKIE = "device"

# A thousand phones join at once, so these are prepared.
_by_pin = Prepared(
    lambda: Room.objects.filter(pin=Param("pin")).only("key", "group", "pin", "touched_at")
)
_of_device = Prepared(lambda: Seat.objects.filter(sitting=Param("room"), device=Param("device")))
_of_name = Prepared(lambda: Seat.objects.filter(sitting=Param("room"), nickname_key=Param("name")))


def device_of(cookie: str) -> str:
    return sha256(cookie.encode()).hexdigest()[:32] if cookie else ""


def find_room_by_pin(pin: str, device: str, address: str, now: datetime) -> Room:
    """Find a room by PIN. Wrong PINs are rate limited per browser and, loosely, per IP address."""
    room = room_with(pin)
    if room and room.touched_at <= now - controls.IDLE_LIMIT:
        room = None
    if room and seat_of(room, device):
        return room
    rate_limits.check_wrong_pins(device, address, now)
    if room is None:
        rate_limits.count_wrong_pin(device, address, now)
        raise BadInput(gettext_noop("No room has that PIN. Check it on the host’s screen."))
    return room


def is_seated(room: Room, device: str, member: Member | None) -> bool:
    """Return whether the browser has a seat, which for a member must be their own.

    During a hand-over this returns False, because the browser may have come for the other seat.
    """
    seat = seat_of(room, device)
    if seat is None or seat.is_removed or (member and seat.member_id != member.pk):
        return False
    return not room.seats.present().filter(device=None).exists()


def room_with(pin: str) -> Room | None:
    """Find a room by PIN with no rate limit. The caller must not show a stranger the result."""
    digits = _digits(pin)
    return _by_pin.first(pin=digits) if digits.isdecimal() else None


def _digits(pin: str) -> str:
    """Remove the spaces from a PIN, and convert the digits of other scripts to ASCII."""
    return "".join(str(int(c)) if c.isdecimal() else c for c in "".join(pin.split()))


def seat_of(room: Room, device: str) -> Seat | None:
    return _of_device.first(room=room.pk, device=device)


def has_seat(key: str, device: str) -> bool:
    return Seat.objects.present().filter(sitting__key=key, device=device).exists()


@transaction.atomic
def join(room: Room, device: str, nickname: str, now: datetime) -> None:
    room = lock(room)
    vacant = _of_name.first(room=room.pk, name=nicknames.key(nickname))
    if vacant and vacant.device is None:
        move_to_device(room, vacant, device, now)
        return
    if own := seat_of(room, device):
        if own.is_removed:
            raise NotAllowed(gettext_noop("The host has removed you from this room."))
        return
    if room.pin is None:
        raise NotAllowed(gettext_noop("This room has ended."))
    if room.is_locked:
        raise NotAllowed(gettext_noop("The host has locked this room."))
    quotas.check_has_free_seat(room)
    if room.generates_names:
        nickname = _generated_name(room, partial(_taken_among, room))
    seat = Seat(sitting=room, device=device)
    seat.first_round = steps.first_open_round(room, now.timestamp())
    seat.avatar_body, seat.avatar_color = avatars.random(rng)
    seat.team_id = dealing.for_newcomer(room)
    seats.save_as(seat, nickname)
    if seat.team_id:
        changes.publish_to_teams(room, [seat.team_id], now)
        return
    # The version is not raised, because screens notice a new seat from the count of seats.
    room.touched_at = now
    store(room, "touched_at")


def move_to_device(room: Room, seat: Seat, device: str, now: datetime) -> None:
    """Give the seat to this browser. The caller has locked the room."""
    # A browser has one seat, so one that it took under another name is removed.
    room.seats.filter(device=device).update(device=None, nickname_key=None)
    seat.device = device
    seat.save(update_fields=["device"])
    changes.publish(room, now)


def seat_host(room: Room, device: str, nickname: str, now: datetime) -> None:
    """Seat a party's host, unless they have a seat from the game before."""
    nickname = nickname or _generated_name(room, partial(_taken_among, room))
    join(room, device, nickname, now)
    room.seats.filter(device=device).update(is_host=True, is_away=False)


@transaction.atomic
def generate_names(room: Room, now: datetime, *, is_on: bool) -> None:
    """Switch generated nicknames on or off. Switching them on renames all players and teams."""
    room = lock(room)
    if is_on and not room.generates_names:
        seated = list(room.seats.present())
        taken = {seat.nickname_key for seat in seated}
        for seat in seated:
            seat.nickname = _generated_name(room, taken.intersection)
            seat.nickname_key = nicknames.key(seat.nickname)
            taken.add(seat.nickname_key)
        Seat.objects.bulk_update(seated, ["nickname", "nickname_key"], batch_size=200)
        editing.generate_names(room)
    room.generates_names = is_on
    changes.publish(room, now)


def find(room: Room, seat_id: int) -> Seat:
    try:
        return room.seats.get(pk=seat_id)
    except Seat.DoesNotExist:
        raise NotFound(gettext_noop("There is no such player.")) from None


@transaction.atomic
def rename(room: Room, seat_id: int, nickname: str, now: datetime) -> None:
    room = lock(room)
    seats.save_as(_find_present(room, seat_id), nickname)
    changes.publish(room, now)


@transaction.atomic
def remove(room: Room, seat_id: int, now: datetime) -> None:
    """Remove a player.

    The seat keeps its device, so that the same browser cannot join again, and its answers, so that
    the removal can be undone.
    """
    room = lock(room)
    if room.seats.filter(pk=seat_id, is_host=True).exists():
        raise NotAllowed(gettext_noop("That is your own seat, which has the host’s buttons."))
    room.seats.filter(pk=seat_id).update(nickname_key=None)
    changes.publish(room, now)


@transaction.atomic
def undo_removal(room: Room, seat_id: int, nickname: str, now: datetime) -> None:
    """This takes a nickname, because someone else may have taken the old one since."""
    room = lock(room)
    seat = find(room, seat_id)
    if seat.is_removed:
        seats.save_as(seat, nickname)
        changes.publish(room, now)


@transaction.atomic
def hand_over(room: Room, seat_id: int, now: datetime) -> None:
    """Free a seat for the next device that joins under its nickname, even in a locked room."""
    room = lock(room)
    Seat.objects.filter(pk=_find_present(room, seat_id).pk).update(device=None)
    changes.publish(room, now)


def _find_present(room: Room, seat_id: int) -> Seat:
    seat = find(room, seat_id)
    if seat.is_removed:
        raise NotAllowed(gettext_noop("That player has been removed."))
    return seat


def _generated_name(
    room: Room, taken_among: Callable[[Collection[str]], Container[str | None]]
) -> str:
    with languages.using(room.language):
        return generated_names.generate(taken_among, rng, gettext)


def _taken_among(room: Room, keys: Collection[str]) -> set[str | None]:
    return set(room.seats.filter(nickname_key__in=keys).values_list("nickname_key", flat=True))
