"""Token authentication, and the checks on who may act for which player."""

from typing import Any, cast

from django.http import HttpRequest
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from trivia.models import Game, User
from trivia.rules.errors import NotAllowed, NotFound
from trivia.services import standings
from trivia.services.accounts import tokens


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return tokens.user_for_token(token.strip())


token = Token()
# The try-it page sends its token only to operations whose OpenAPI entry accepts one.
TOKEN_OPTIONAL: dict[str, Any] = {"security": [{}, {Token.__name__: []}]}


def caller(request: HttpRequest) -> User:
    return cast(User, request.auth)  # type: ignore[attr-defined]


def optional_caller(request: HttpRequest) -> User | None:
    """Return the token's user, or None if no token was sent. An invalid token is still refused."""
    user = token(request)
    if user is None and request.headers.get("Authorization", "").lower().startswith("bearer "):
        raise AuthenticationError
    return user


def player_named(name: str) -> User:
    try:
        return User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        raise NotFound("user_name: there is no user named “%(name)s”.", name=name) from None


def _acts_for_anyone(user: User) -> bool:
    return user.is_staff and user.has_perm("trivia.change_game")


def acting_for(request: HttpRequest, player: User) -> User:
    """Return the player, if the caller is that player or is staff who may act for anyone."""
    if player != caller(request) and not _acts_for_anyone(caller(request)):
        raise NotAllowed("This token may not act for that user.")
    return player


def check_may_see_scores(request: HttpRequest) -> None:
    if standings.needs_account() and token(request) is None:
        raise AuthenticationError


def scorer_named(request: HttpRequest, name: str) -> User:
    """Return the player whose scores are asked for, if the caller may see them.

    A player who stays off the leaderboards has scores as private as their games.
    """
    check_may_see_scores(request)
    player = player_named(name)
    if not player.wants_leaderboards:
        asker = token(request)
        if not (asker and (asker == player or _acts_for_anyone(asker))):
            raise NotAllowed("This user stays off the leaderboards.")
    return player


def owner_for(request: HttpRequest, key: str) -> User:
    """Return the player to look the game up for: the caller, or for staff the game's owner."""
    if _acts_for_anyone(caller(request)) and (game := Game.objects.filter(key=key).first()):
        return game.user
    return caller(request)
