"""Renaming, moving and removing a group's members, and replacing their codes."""

from collections.abc import Collection
from datetime import datetime

from django.db import transaction
from django.db.models import CharField, Q, QuerySet, Value
from django.db.models.functions import Cast, Concat
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop

from trivia.models import Assignment, Game, Group, Member, Room, Seat, Sitting, User
from trivia.models.sittings import SittingQuerySet
from trivia.rules import groups as rules
from trivia.rules import nicknames
from trivia.rules.errors import NotAllowed, NotFound, Taken
from trivia.rules.rooms import Phase
from trivia.rules.text import fold, name_key
from trivia.services import erasing, games
from trivia.services.clues import assignments
from trivia.services.groups import groups
from trivia.services.rooms import changes
from trivia.services.site import batches
from trivia.services.sittings import seat_erasure


def find(group: Group, member_id: int) -> Member:
    try:
        return group.members.get(pk=member_id)
    except Member.DoesNotExist:
        raise NotFound(gettext_noop("There is no such member.")) from None


def by_name(group: Group) -> list[Member]:
    return sorted(group.members.all(), key=lambda member: fold(member.name))


@transaction.atomic
def rename(member: Member, now: datetime, *, name: str) -> None:
    """Also rename their seats, except in a report where somebody else has that nickname."""
    name = rules.check_name(name)
    sitting_ids = erasing.lock_sittings(_sittings_of(member).filter(group=member.group_id))
    member = find(groups.lock(member.group), member.pk)
    _check_name_is_free(member.group, member, name)
    member.name, member.name_key = name, name_key(name)
    member.save(update_fields=["name", "name_key"])

    key = nicknames.key(name)
    namesakes = Seat.objects.filter(sitting__in=sitting_ids, nickname_key=key)
    clashes = list(namesakes.exclude(member=member).values_list("sitting", flat=True))
    seats = member.seats.filter(sitting__in=sitting_ids).exclude(sitting__in=clashes)
    seats.update(nickname=name)
    seats.present().update(nickname_key=key)
    for room in Room.objects.filter(pk__in=sitting_ids).exclude(phase=Phase.ENDED):
        changes.publish(room, now)


@transaction.atomic
def move(member: Member, now: datetime, *, target: Group) -> None:
    """The member keeps their code and their past results."""
    _end_attempts(member, now)
    for group in sorted([member.group, target], key=lambda each: each.pk):
        groups.lock(group)
    member = find(member.group, member.pk)
    _check_name_is_free(target, member, member.name)
    if (count := target.members.count() + 1) > rules.MAX_MEMBERS:
        raise rules.too_many_members(count)
    member.group, member.joined_at = target, now
    member.save(update_fields=["group", "joined_at"])


def remove(user: User, member: Member, now: datetime, *, erases_answers: bool) -> None:
    """`user` can erase answers only from the reports that they can see."""
    if erases_answers:
        sittings = _sittings_of(member).run_by(user)
        if room := Room.objects.filter(pk__in=sittings).exclude(phase=Phase.ENDED).first():
            raise NotAllowed(
                gettext_noop("%(name)s is in the open room “%(title)s”. End that room first."),
                name=member.name,
                title=room.title,
            )
        pace = batches.Pace()
        for sitting in sittings:
            seat_erasure.erase(sitting, sitting.seats.filter(member=member), now)
            pace.give_way()
    _delete(member, now)
    erasing.finish()


@transaction.atomic
def erase(member: Member, now: datetime) -> None:
    """Remove the member, and their seats from every report. Call `erasing.finish()` afterwards."""
    erasing.lock_sittings(_sittings_of(member))
    for sitting in _sittings_of(member):
        seat_erasure.erase(sitting, sitting.seats.filter(member=member), now)
    _delete(member, now)


@transaction.atomic
def _delete(member: Member, now: datetime) -> None:
    _end_attempts(member, now)
    # Reports have their own copies of the answers, and nobody else can reach these games.
    erasing.withdraw_players(User.objects.filter(pk__in=_row_of(member).values("player")))
    find(groups.lock(member.group), member.pk).delete()


def _end_attempts(member: Member, now: datetime) -> None:
    """Lock the member's sittings, and count each unfinished attempt as far as it got."""
    extended = list(Assignment.objects.filter(extensions__member=member, owner__isnull=False))
    affected = Q(pk__in=_sittings_of(member)) | Q(pk__in=[each.pk for each in extended])
    erasing.lock_sittings(Sitting.objects.filter(affected))
    for assignment in extended:
        assignments.extend(assignment, member, now, closes_at=None, extra_minutes=None)
    unfinished = Game.objects.unfinished().filter(user__in=_row_of(member).values("player"))
    games.lock_all(unfinished)
    unfinished.update(deadline=now)
    for game in unfinished.select_related("user"):
        game.type.hook("time_out")(game.user, game.key, now)


def _row_of(member: Member) -> QuerySet[Member]:
    return Member.objects.filter(pk=member.pk, group=member.group_id)


def _sittings_of(member: Member) -> SittingQuerySet[Sitting]:
    return Sitting.objects.filter(pk__in=member.seats.values("sitting"), owner__isnull=False)


def _check_name_is_free(group: Group, member: Member, name: str) -> None:
    others = group.members.exclude(pk=member.pk).values_list("name", flat=True)
    if nicknames.key(name) in map(nicknames.key, others):
        raise Taken(
            gettext_noop(
                "%(group)s already has a member named “%(name)s”. Add an initial to one of them."
            ),
            group=group.title,
            name=name,
        )


def fingerprint(member: Member) -> str:
    """This stands for the member's present code in a form, without giving it away."""
    return salted_hmac("trivia.member_code", member.code).hexdigest()[:10]


@transaction.atomic
def replace_codes(group: Group, fingerprints: Collection[str], now: datetime) -> None:
    """Replace the codes with those fingerprints. A repeat finds none, and changes nothing."""
    rooms = Room.objects.filter(group=group, pin__isnull=False)
    erasing.lock_sittings(Sitting.objects.filter(pk__in=rooms))
    groups.lock(group)
    members = [member for member in group.members.all() if fingerprint(member) in fingerprints]
    for member in members:
        # Whoever misused the old code may have linked it to their account.
        member.code, member.account = rules.new_code(), None
    Member.objects.bulk_update(members, ["code", "account"], batch_size=100)
    for room in rooms:
        # A made-up device locks the old browser out until the member enters their new code.
        nobody = Concat(Value("replaced/"), Cast("pk", CharField()))
        if room.seats.filter(member__in=members).update(device=nobody):
            changes.publish(room, now)
