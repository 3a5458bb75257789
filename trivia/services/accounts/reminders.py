"""Reminder emails about unfinished games."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext_noop, ngettext

from trivia import languages
from trivia.models import Game, User
from trivia.models.games import GameQuerySet
from trivia.rules.errors import NotFound
from trivia.rules.text import squeeze
from trivia.services.games import close_overdue
from trivia.services.site import addresses

logger = logging.getLogger(__name__)

MAIL_INTERVAL = timedelta(days=1)

_signer = signing.Signer(salt="trivia.unsubscribe", sep=".")


def players_due(now: datetime, after_id: int = 0) -> Iterator[User]:
    """Yield the players who are due a reminder, in order of id."""
    close_overdue(now)
    due = _mailable_players(now).filter(pk__in=_idle_games(now).values("user")).order_by("pk")
    while batch := list(due.filter(pk__gt=after_id)[:100]):
        yield from batch
        after_id = batch[-1].pk


def remind(user: User, now: datetime) -> bool:
    """Send one reminder and return whether it was sent. The next run retries a failure."""
    # The player is marked as reminded first, so that two concurrent runs send only one email.
    if not _mailable_players(now).filter(pk=user.pk).update(reminded_at=now):
        return False
    sent = False
    try:
        games = list(_idle_games(now).filter(user=user).newest_first())
        with languages.using(user.language):
            sent = bool(games and _compose(user, games).send())
    except Exception as error:  # noqa: BLE001 - one player's mail must not hold up the others'
        logger.warning("The reminder for player %d was not sent: %r", user.pk, error)
    if sent:
        Game.objects.filter(pk__in=[game.pk for game in games]).update(reminded_at=now)
    else:
        User.objects.filter(pk=user.pk).update(reminded_at=user.reminded_at)
    return sent


def user_to_unsubscribe(token: str) -> User:
    try:
        return User.objects.get(pk=_signer.unsign(token))
    except (signing.BadSignature, User.DoesNotExist):
        raise NotFound(gettext_noop("This link is not valid.")) from None


def _mailable_players(now: datetime) -> QuerySet[User]:
    return User.objects.filter(
        Q(reminded_at=None) | Q(reminded_at__lte=now - MAIL_INTERVAL),
        email_key__isnull=False,
        wants_reminders=True,
        is_active=True,
    )


def _idle_games(now: datetime) -> GameQuerySet[Game]:
    idle = timedelta(minutes=settings.TRIVIA_REMINDER_IDLE_MINUTES)
    return Game.objects.awaiting_reminder(idle_since=now - idle)


def _describe(game: Game) -> list[str]:
    describe = game.type.optional_hook("describe")
    return describe(game) if describe else []


def _compose(user: User, games: list[Game]) -> EmailMessage:
    address = addresses.absolute_url("")
    unsubscribe_url = address + reverse("unsubscribe", args=[_signer.sign(str(user.pk))])
    subject = ngettext(
        "Your game on %(site)s is waiting", "Your games on %(site)s are waiting", len(games)
    )
    context = {
        "player": user,
        "games": [(game, _describe(game)) for game in games],
        "address": address,
        "unsubscribe_url": unsubscribe_url,
    }
    headers = {"List-Unsubscribe": f"<{unsubscribe_url}>"}
    if unsubscribe_url.startswith("https://"):  # RFC 8058 allows one-click only over HTTPS.
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return EmailMessage(
        subject=squeeze(subject % {"site": settings.TRIVIA_SITE_NAME}),
        body=render_to_string("mail/reminder.txt", context),
        to=[user.email],
        headers=headers,
    )
