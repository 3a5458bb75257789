"""Writing and reading the leaderboards."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from trivia.games import every_hook
from trivia.models import SiteValue, Standing, User
from trivia.rules.standings import shared_places
from trivia.services.games import lock_player

NEEDS_ACCOUNT = "leaderboards_need_account"


@dataclass(frozen=True)
class Placed:
    # `place` is None when the player is too far down the board for the place to be counted.
    place: int | None
    standing: Standing


def needs_account() -> bool:
    """Whether the admin has kept the leaderboards to those who are signed in."""
    return bool(SiteValue.objects.read(NEEDS_ACCOUNT))


def set_needs_account(is_needed: bool) -> None:
    SiteValue.objects.write(NEEDS_ACCOUNT, "yes" if is_needed else "")


def may_see(user: User | None) -> bool:
    return bool(user and not user.is_guest) or not needs_account()


def record(user: User, *standings: Standing) -> None:
    """Insert or update the player's standings. Guests, inactive and hidden players have none."""
    if user.name_key is None or not user.is_active or not user.wants_leaderboards:
        return
    for standing in standings:
        standing.user, standing.name_key = user, user.name_key
    Standing.objects.bulk_create(
        standings,
        update_conflicts=True,
        unique_fields=["user", "board"],
        update_fields=["value", "name_key", "figures"],
    )


def record_if_better(user: User, standing: Standing) -> None:
    """Record the standing only if it beats the player's current one on that board."""
    user = lock_player(user)
    if not user.standings.filter(board=standing.board, value__gte=standing.value).exists():
        record(user, standing)


@transaction.atomic
def rebuild(user: User) -> None:
    """Recompute the player's totals and standings from their games."""
    user = lock_player(user)
    user.standings.all().delete()
    for recount in every_hook("recount"):
        recount(user)


@transaction.atomic
def switch(user: User, *, is_shown: bool) -> None:
    User.objects.filter(pk=user.pk).update(wants_leaderboards=is_shown)
    rebuild(user)


def with_places(rows: Sequence[Standing], ahead: int) -> list[Placed]:
    """Give places to consecutive rows of a board. `ahead` is the number of rows before them."""
    if not rows:
        return []
    first_place = Standing.objects.place_of(rows[0], limit=ahead + 1) if ahead else 1
    places = shared_places([row.value for row in rows], ahead=ahead, first_place=first_place or 1)
    return [Placed(place, row) for place, row in zip(places, rows, strict=True)]


def own_place(user: User, board: str) -> Placed | None:
    standing = user.standings.filter(board=board).first()
    return Placed(Standing.objects.place_of(standing), standing) if standing else None
