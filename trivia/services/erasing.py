"""Deleting players, groups, rooms and assignments, which can have millions of rows.

One short transaction withdraws the thing, after which nothing can find it. Its rows are then erased
in batches. What is left to erase can be told from the rows alone, so any process can finish it.
"""

import secrets
from datetime import UTC, datetime
from typing import Any

from django.contrib.auth.hashers import make_password
from django.db import models, transaction
from django.db.models import CharField, QuerySet, Value
from django.db.models.functions import Cast, Concat
from django.utils import timezone

from trivia.models import Assignment, Game, Group, Identity, Quiz, Room, Sitting, Standing, User
from trivia.services import games
from trivia.services.clues import assignments
from trivia.services.site import background, batches

# A request erases for this long, and leaves the rest to a task.
REQUEST_SECONDS = 2
# This `last_seen` marks a withdrawn player, and lets the index of idle guests find them.
NEVER = datetime(1970, 1, 1, tzinfo=UTC)


@transaction.atomic
def withdraw_sittings(sittings: QuerySet[Sitting]) -> None:
    """Take away the owner, the key and the PIN, which are the only ways to a sitting."""
    ids = lock_sittings(sittings)
    Sitting.objects.filter(pk__in=ids).update(owner=None, key=_unguessable(""))
    Room.objects.filter(pk__in=ids, pin__isnull=False).update(pin=None)


def lock_sittings(sittings: QuerySet[Sitting]) -> list[int]:
    # A sitting has a row in two tables. They are locked in the same order as in `sittings.locks`.
    for model in (Room, Assignment):
        _lock(model.objects.filter(pk__in=sittings))
    return _lock(sittings)


def _lock(rows: QuerySet[Any]) -> list[int]:
    return list(rows.select_for_update(no_key=True).order_by("pk").values_list("pk", flat=True))


@transaction.atomic
def withdraw_groups(groups: QuerySet[Group]) -> None:
    """Their sittings go too, because an assignment without its group would be an open link."""
    withdraw_sittings(Sitting.objects.filter(group__in=groups, owner__isnull=False))
    ids = _lock(groups)
    Group.co_owners.through.objects.filter(group__in=ids).delete()
    Group.objects.filter(pk__in=ids).update(owner=None, key=_unguessable(""), league_key=None)


@transaction.atomic
def withdraw_players(players: QuerySet[User]) -> int:
    """Make them nameless guests who cannot sign in, and so are on no public list."""
    ids = _lock(players)
    withdraw_sittings(Sitting.objects.filter(owner__in=ids))
    Standing.objects.filter(user__in=ids).delete()
    Identity.objects.filter(user__in=ids).delete()
    return User.objects.filter(pk__in=ids).update(
        username=_unguessable("deleted/"),
        name_key=None,
        email="",
        email_key=None,
        password=make_password(None),
        is_guest=True,
        is_active=False,
        is_host=False,
        is_staff=False,
        is_superuser=False,
        last_seen=NEVER,
    )


def _unguessable(prefix: str) -> Concat:
    return Concat(Value(f"{prefix}{secrets.token_urlsafe(7)}/"), Cast("pk", CharField()))


def _withdrawn_players() -> QuerySet[User]:
    return User.objects.filter(is_guest=True, is_active=False, last_seen=NEVER)


def is_unfinished() -> bool:
    withdrawn = (Sitting.objects.filter(owner=None), Group.objects.filter(owner=None))
    return any(rows.exists() for rows in withdrawn) or _withdrawn_players().exists()


def finish(seconds: float | None = None) -> None:
    """Spend up to `seconds` erasing what is withdrawn, and queue a task if more is left."""
    try:
        erase(batches.Pace(REQUEST_SECONDS if seconds is None else seconds))
    except batches.OutOfTime:
        background.queue("trivia.tasks.finish_deletions")


def erase(pace: batches.Pace) -> None:
    if groups := list(Group.objects.filter(owner=None)):
        # A sitting may have been made for one of them just as it was withdrawn.
        withdraw_sittings(Sitting.objects.filter(group__in=groups, owner__isnull=False))
    withdrawn = Sitting.objects.filter(owner=None)
    # The list is read before the games are released, so that the release covers all of it.
    sittings = list(withdrawn)
    for sitting in withdrawn.filter(seats__game__isnull=False).distinct():
        _release_games(sitting)
        pace.give_way()
    for sitting in sittings:
        _erase_sitting(sitting, pace)
    for group in groups:
        _erase_group(group, pace)
    _erase_players(list(_withdrawn_players().values_list("pk", flat=True)[: batches.ROWS]), pace)


@transaction.atomic
def _release_games(sitting: Sitting) -> None:
    lock_sittings(Sitting.objects.filter(pk=sitting.pk))
    # A pupil's answer holds the game's lock while it is stored, so this waits for each.
    games.lock_all(Game.objects.filter(seat__sitting=sitting))
    if assignment := Assignment.objects.filter(pk=sitting.pk).first():
        # Answers that the assignment holds back would otherwise never be shown.
        assignments.close_for_everyone(assignment, timezone.now())
    sitting.seats.update(game=None)


def _erase_sitting(sitting: Sitting, pace: batches.Pace) -> None:
    batches.delete(sitting.answers.all(), pace)
    batches.delete(sitting.marks.all(), pace)
    # The seats are deleted with the sitting, since a new answer checks only that this exists.
    row = Sitting.objects.filter(pk=sitting.pk)
    with transaction.atomic():
        lock_sittings(row)
        if row.select_for_update().first():  # This stronger lock keeps such answers out.
            row.delete()
    pace.give_way()


def _erase_group(group: Group, pace: batches.Pace) -> None:
    withdraw_players(User.objects.filter(pk__in=group.members.values("player")))
    batches.delete(group.members.all(), pace)
    row = Group.objects.filter(pk=group.pk)
    with transaction.atomic():
        # This lock keeps new sittings out. If one came before it, the next run takes both.
        if row.select_for_update().first() and not group.sittings.exists():
            row.delete()
    pace.give_way()


def _erase_players(ids: list[int], pace: batches.Pace) -> None:
    if not ids:
        return
    # A game is deleted together with its turns, because a friend's challenge may be showing it.
    batches.delete(Game.objects.filter(user__in=ids), pace, holding="turns")
    batches.delete(Quiz.objects.filter(owner__in=ids), pace, holding="questions")
    for relation in User._meta.related_objects:
        name = relation.field.name
        rows = relation.related_model._base_manager.filter(**{f"{name}__in": ids})
        if relation.on_delete is models.SET_NULL:
            for batch in batches.of(rows, pace):
                batch.update(**{name: None})
        elif relation.on_delete is models.CASCADE:
            batches.delete(rows, pace)
    games.refresh_averages_soon()
    batches.delete(User.objects.filter(pk__in=ids), pace)
