"""Erasing the ticked records, each in a transaction of its own so that play goes on meanwhile."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext, gettext_noop

from trivia.models import Attempt, Game, HangmanPuzzle, Seat, Sitting, User
from trivia.rules.errors import NotAllowed, NotFound
from trivia.services import erasing, games, standings
from trivia.services.accounts import accounts
from trivia.services.clues import assignments
from trivia.services.groups import roster
from trivia.services.people import traces
from trivia.services.people.records import Selection
from trivia.services.rooms.teams import editing as team_editing
from trivia.services.site import batches
from trivia.services.sittings import seat_erasure


def check(admin: User, selection: Selection) -> None:
    if admin in selection.of("account"):
        raise NotAllowed(gettext_noop("You cannot erase your own account. Ask another admin."))


def erase(admin: User, selection: Selection, now: datetime) -> Counter[str]:
    """Return how many records of each kind were erased by this call, and not by an earlier one."""
    check(admin, selection)
    erased: Counter[str] = Counter()
    pace = batches.Pace()
    try:
        for kind, was_there in _erase_each(selection, now):
            erased[kind] += was_there
            pace.give_way()
    finally:
        if erased.total():
            _log(admin, erased.total())
    erasing.finish()
    return +erased


def _erase_each(selection: Selection, now: datetime) -> Iterator[tuple[str, bool]]:
    """Erase the records. Accounts and members go last, so a search finds the rest after a crash."""
    shared = selection.shared_teams  # This is read while the teams still have their seats.
    for seat in selection.seats:
        yield "seat", _erase_seat(seat, now)
    for team in selection.of("team"):
        with suppress(NotFound):
            yield "team", team_editing.erase(team, now, keeps_result=team in shared)
    for game in selection.of("game"):
        yield "game", _erase_games(Game.objects.filter(pk=game.pk))
    for puzzle in selection.of("puzzle"):
        yield "puzzle", HangmanPuzzle.objects.filter(pk=puzzle.pk).delete()[0] > 0
    for entry in selection.of("log"):
        named = LogEntry.objects.filter(pk=entry.pk).exclude(object_repr=traces.BLANK)
        yield "log", named.update(object_repr=traces.BLANK) > 0
    for member in selection.of("member"):
        with suppress(NotFound):
            roster.erase(member, now)
            yield "member", True
    for account in selection.of("account"):
        yield "account", _erase_account(account)


@transaction.atomic
def _erase_seat(seat: Seat, now: datetime) -> bool:
    erasing.lock_sittings(Sitting.objects.filter(pk=seat.sitting_id))
    if not Seat.objects.filter(pk=seat.pk).exists():
        return False
    attempts = assignments.attempts_of(seat)
    played = Game.objects.filter(pk__in=list(attempts.values_list("game", flat=True)))
    seat_erasure.erase(seat.sitting, attempts, now)
    _erase_games(played)
    return True


@transaction.atomic
def _erase_games(played: QuerySet[Game]) -> bool:
    """Delete the games. Their guest account stays, because people share devices."""
    games.lock_all(played)
    players = list(User.objects.filter(pk__in=played.values("user")).order_by("pk"))
    Attempt.objects.filter(game__in=played).delete()
    played.delete()
    for player in players:
        standings.rebuild(player)
    return bool(players)


@transaction.atomic
def _erase_account(account: User) -> bool:
    if not accounts.lock_for_deletion(account):
        return False
    traces.erase(account)
    accounts.withdraw(account)
    return True


def _log(admin: User, count: int) -> None:
    LogEntry.objects.create(
        user_id=admin.pk,
        content_type=ContentType.objects.get_for_model(User),
        object_repr=gettext("Erased a person (records: %(count)d)") % {"count": count},
        action_flag=DELETION,
    )
