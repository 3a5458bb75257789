"""Who may make quizzes, groups and rooms."""

from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from trivia.models import User
from trivia.rules.errors import NotAllowed


def may_host_party(user: User | None) -> bool:
    """Whether they may open a room to play with friends, which can need no account."""
    if settings.TRIVIA_HOSTING == "open":
        return True
    return bool(user and (user.is_staff or (user.is_host and settings.TRIVIA_HOSTING == "hosts")))


def may_host(user: User) -> bool:
    """Whether they may make quizzes, groups and rooms, which needs an account."""
    return not user.is_guest and may_host_party(user)


def set_role(players: QuerySet[User], *, is_host: bool) -> int:
    """Give or take the host role, skipping guests, and return how many accounts there were."""
    return players.filter(is_guest=False).update(is_host=is_host)


def refusal() -> NotAllowed:
    if settings.TRIVIA_HOSTING == "hosts":
        return NotAllowed(
            gettext_noop(
                "On this site, only hosts make quizzes and rooms. Ask the site’s staff to be one."
            )
        )
    return NotAllowed(gettext_noop("On this site, only staff make quizzes and rooms."))
