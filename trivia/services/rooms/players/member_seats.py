"""In a room for a group, a seat follows its member from one browser to another."""

import secrets
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.models import Member, Room, Seat
from trivia.rules import nicknames
from trivia.rules.errors import NotAllowed
from trivia.rules.groups import member_names
from trivia.services.rooms import changes
from trivia.services.rooms.players import seating
from trivia.services.rooms.teams import choosing
from trivia.services.sittings.locks import lock


@transaction.atomic
def join(room: Room, member: Member, device: str, now: datetime) -> None:
    """Give the browser the member's seat: their old one, the one it has already, or a new one."""
    room = lock(room)
    if room.pin is None:
        raise NotAllowed(gettext_noop("This room has ended."))
    still_in = Member.objects.select_for_update(no_key=True).filter(group=room.group_id or 0)
    if not still_in.filter(pk=member.pk).first():
        raise NotAllowed(gettext_noop("This room is no longer for your group."))
    own, held = room.seats.filter(member=member).first(), seating.seat_of(room, device)
    if own and own.is_removed:
        raise NotAllowed(gettext_noop("The host has removed you from this room."))
    if held and (held == own or (held.is_host and (own or held.member_id))):
        return
    if held and held.member_id:
        # Another member's seat gets a made-up device. With None, anyone could claim it by name.
        room.seats.filter(pk=held.pk).update(device=secrets.token_hex(16))
        changes.publish(room, now)
    if own:
        seating.move_to_device(room, own, device, now)
    else:
        _take_first_seat(room, member, device, now)


def _take_first_seat(room: Room, member: Member, device: str, now: datetime) -> None:
    seating.join(room, device, _free_nickname(room, member), now)
    seat = room.seats.get(device=device)
    team = room.teams.present().filter(member=member).first()
    # In Teams, linking the seat to the member would replace the result of their linked team.
    if room.is_pub_quiz or not team:
        room.seats.filter(pk=seat.pk).update(member=member)
    if team and seat.team_id != team.pk:
        choosing.move(room, seat.pk, team.pk, now)


def _free_nickname(room: Room, member: Member) -> str:
    # A seat that the host is handing over under the member's name is theirs to take.
    taken = room.seats.present().exclude(device=None, member=None)
    nickname = member_names.nickname_for(member.name)
    if taken.filter(nickname_key=nicknames.key(nickname)).exists():
        keys = {key for key in taken.values_list("nickname_key", flat=True) if key}
        return member_names.nickname_for(member.name, keys)
    return nickname


def holds_seat_of_another(device: str, member: Member) -> bool:
    """Whether the browser has another member's seat, which outlasts that member's cookie."""
    rooms = Room.objects.filter(pin__isnull=False, group__isnull=False)
    held = Seat.objects.filter(sitting__in=rooms, device=device, member__isnull=False)
    return held.exclude(member=member).exists()
