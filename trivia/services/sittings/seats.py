"""Naming the participants of assignments and rooms."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext_noop

from trivia.models import Seat
from trivia.rules import nicknames
from trivia.rules.errors import Taken


def save_as(seat: Seat, nickname: str) -> None:
    """Save the seat, new or not, under that nickname."""
    seat.nickname = nicknames.check(nickname)
    seat.nickname_key = nicknames.key(seat.nickname)
    try:
        with transaction.atomic():
            seat.save()
    except IntegrityError:
        raise Taken(gettext_noop("Someone here has that nickname. Pick another.")) from None
