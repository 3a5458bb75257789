"""The host says which group a room is for, and which member each seat or team is."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.models import Group, Member, Room, Seat, Team
from trivia.rules.errors import BadInput, NotAllowed
from trivia.services.rooms import changes
from trivia.services.sittings.locks import lock

SeatOrTeam = Seat | Team


def group_of(room: Room) -> Group | None:
    """The room's group, unless that has been deleted and is waiting to be erased."""
    return room.group if room.group and room.group.owner_id else None


def seats_and_teams(room: Room) -> list[SeatOrTeam]:
    """All that can be linked to a member: teams first in a pub quiz, and otherwise seats first."""
    seats = list(room.seats.present().select_related("member", "team").order_by("nickname_key"))
    teams = list(room.teams.present().select_related("member").order_by("name_key"))
    return [*teams, *seats] if room.is_pub_quiz else [*seats, *teams]


@transaction.atomic
def set_group(room: Room, group: Group | None, now: datetime) -> None:
    """None takes the room out of its group, and undoes its links."""
    room = lock(room)
    if group == (current := group_of(room)):
        return
    if group and current:
        raise NotAllowed(gettext_noop("This room is already for %(group)s."), group=current.title)
    room.seats.update(member=None)
    room.teams.update(member=None)
    room.grades.all().delete()
    room.group = group
    changes.publish(room, now)


@transaction.atomic
def link(room: Room, wanted: Mapping[SeatOrTeam, Member | None], now: datetime) -> None:
    """Link or unlink those seats and teams, and leave the others. It does all of it or nothing."""
    room = lock(room)
    chosen = {member.pk for member in wanted.values() if member}
    in_group = Member.objects.select_for_update(no_key=True).filter(group=room.group_id or 0)
    if len(in_group.filter(pk__in=chosen).order_by("pk")) < len(chosen):
        raise BadInput(gettext_noop("One of those members has just left the group."))
    present = seats_and_teams(room)
    changed = [each for each in present if each in wanted]
    for each in changed:
        each.member = wanted[each]
    _check_one_per_member(room, [each for each in present if each.member_id in chosen])
    # Otherwise, undoing a removal could give the member a second seat or team.
    room.seats.filter(nickname_key=None, member__in=chosen).update(member=None)
    room.teams.filter(name_key=None, member__in=chosen).update(member=None)
    Seat.objects.bulk_update([each for each in changed if isinstance(each, Seat)], ["member"])
    Team.objects.bulk_update([each for each in changed if isinstance(each, Team)], ["member"])
    changes.publish(room, now)


def _check_one_per_member(room: Room, linked: list[SeatOrTeam]) -> None:
    earlier: dict[int | None, list[SeatOrTeam]] = {}
    for each in linked:
        for other in earlier.setdefault(each.member_id, []):
            # A pub team and a seat at its table have the same result.
            is_own_table = isinstance(each, Seat) and room.is_pub_quiz and each.team == other
            if not is_own_table:
                raise BadInput(
                    gettext_noop(
                        "Nothing was saved: %(member)s would be both “%(one)s” and “%(other)s”. "
                        "A member can have only one seat or team."
                    ),
                    member=str(each.member),
                    one=str(other),
                    other=str(each),
                )
        earlier[each.member_id].append(each)
