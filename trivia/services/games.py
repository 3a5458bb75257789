"""The steps that all games share: finding, locking, starting, recording a move and cancelling."""

from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import cast

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from trivia.games import every_hook
from trivia.models import Game, User
from trivia.models.games import AnyGame, new_key
from trivia.models.prepared import Param, Prepared, store
from trivia.rules.errors import AlreadyMoved, NotAllowed, NotFound
from trivia.services.site import idempotency

OVERDUE_BATCH = 500

_locked_player = Prepared(
    lambda: User.objects.select_for_update(no_key=True).filter(pk=Param("id"))
)


def find(model: type[AnyGame], user: User, key: str, *, lock: bool = False) -> AnyGame:
    """Return the player's own game. Another player's game raises `NotFound`, like a missing one."""
    game = _by_key(model, lock=lock).first(key=key)
    if game is None or game.user_id != user.pk:
        raise NotFound(gettext_noop("There is no such game."))
    game.user = user
    return cast(AnyGame, game)


@cache
def _by_key(model: type[Game], *, lock: bool) -> Prepared[Game]:
    games = model.objects.select_for_update(no_key=True) if lock else model.objects.all()
    return Prepared(lambda: games.filter(key=Param("key")).defer("reminded_at"))


def lock_for_move(model: type[AnyGame], user: User, key: str) -> AnyGame:
    game = find(model, user, key, lock=True)
    if game.game_over:
        raise AlreadyMoved(gettext_noop("This game is over."))
    return game


def lock_all(games: QuerySet[Game]) -> None:
    """Wait for the moves being made in these games, and hold back new ones."""
    locked = games.select_for_update(no_key=True, of=["self"])
    list(locked.order_by("pk").values_list("pk"))


def lock_player(user: User) -> User:
    """Lock the player's row until the transaction ends, and return a fresh copy of the player."""
    stored = _locked_player.first(id=user.pk)
    if stored is None:
        raise NotFound(gettext_noop("This player has been deleted."))
    return stored


def prepare(
    model: type[AnyGame], user: User, now: datetime, ticket: str, *options: object
) -> AnyGame:
    """Return a new, unsaved game, or the saved game if this request is a repeat.

    `ticket` is the idempotency key, which makes a double tap start only one game. The same key
    starts a new game if `options` differ or the first game already has a move.
    """
    key = new_key()
    if ticket:
        lock_player(user)
        repeatable_key = idempotency.row_key(user, ticket, model.__name__, *options)
        earlier = _by_key(model, lock=False).first(key=repeatable_key)
        if earlier is None:
            key = repeatable_key
        elif earlier.moved_at == earlier.started_at:
            return cast(AnyGame, earlier)
    return model(key=key, user=user, started_at=now, moved_at=now)


def record_move(game: Game, now: datetime, *, points: int = 0, finished: bool = False) -> None:
    """Save what the move changed in the shared `Game` row, including its `deadline`."""
    game.moved_at = now
    game.score += points
    game.finished_at = now if finished else None
    game.deadline = None if finished else game.deadline
    store(game, "moved_at", "score", "finished_at", "deadline")


def close_overdue(now: datetime, user: User | None = None, **which: object) -> None:
    """Time out the games whose deadline has passed, for one player or for everyone."""
    overdue = (user.games.unfinished() if user else Game.objects).filter(deadline__lt=now, **which)
    for game in overdue.select_related("user")[:OVERDUE_BATCH]:
        with suppress(NotFound):  # The game may have been cancelled since the query.
            game.type.hook("time_out")(game.user, game.key, now)


def check_can_cancel(game: Game) -> None:
    if game.game_over:
        raise NotAllowed(gettext_noop("A finished game cannot be cancelled."))
    if not game.type.can_be_cancelled:
        raise NotAllowed(gettext_noop("This game cannot be cancelled."))


@transaction.atomic
def cancel(model: type[Game], user: User, key: str) -> None:
    game = find(model, user, key, lock=True)
    check_can_cancel(game)
    game.delete()
    if average := game.type.optional_hook("average"):
        average.refresh_soon()


def refresh_averages_soon() -> None:
    """Queue a refresh of every game's average, which is needed after games are deleted."""
    for average in every_hook("average"):
        average.refresh_soon()
