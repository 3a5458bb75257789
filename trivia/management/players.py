"""Finds the player that a command names."""

from django.core.management.base import CommandError

from trivia.models import User


def player_named(name: str) -> User:
    try:
        return User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        raise CommandError(f"There is no player named {name!r}.") from None


def active_player_named(name: str) -> User:
    user = player_named(name)
    if not user.is_active:
        raise CommandError(f"The account of {name!r} is not active.")
    return user
