"""Mail about an account: the link that resets a password, and the notice of a changed address.

A mail that cannot be sent is tried again by a task. The task composes it afresh, so that the queue
never holds a link that opens an account.
"""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.db import transaction
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode

from trivia import languages
from trivia.models import User
from trivia.rules.errors import TooOften
from trivia.rules.text import name_key, squeeze
from trivia.services.accounts import ways_in
from trivia.services.site import addresses, background, rate_limits

logger = logging.getLogger(__name__)

RETRY_DELAYS = [timedelta(minutes=minutes) for minutes in (1, 5, 15, 60, 240)]


def is_on() -> bool:
    """Return whether the site has a mail server. Without one, mail is written to the log."""
    return bool(getattr(get_connection(), "delivers", True))


def send_reset_link(address: str, client: str, now: datetime, idempotency_key: str = "") -> bool:
    """Mail a link if an account has the address, and return whether the mail server was reached.

    The server is called for every address, so the result does not tell which ones have accounts.
    """
    key = name_key(address)
    with transaction.atomic():
        form = f"{idempotency_key}/{key}"
        is_repeat = bool(idempotency_key) and not _consume_if_allowed(
            rate_limits.RESETS_OF_FORM, form, now
        )
        rate_limits.RESETS_OF_CLIENT.consume(client, now)
        if not is_repeat:
            rate_limits.PASSWORD_RESETS.consume(key, now)
    user = None if is_repeat else User.objects.filter(email_key=key, is_active=True).first()
    was_reached = False
    try:
        with get_connection() as connection:
            was_reached = True
            if user:
                send("password_reset", user.pk, user.email, connection=connection)
    except OSError as error:
        logger.warning("The mail server cannot be used: %r", error)
        if user and not was_reached:
            _retry("password_reset", user.pk, user.email, failures=1)
    return was_reached


def tell_old_address(user: User, old_address: str) -> None:
    """Once the change is committed, warn the account's owner, in case someone else made it."""
    key = name_key(old_address)
    has_moved = bool(key) and key != name_key(user.email)
    if has_moved and _consume_if_allowed(rate_limits.ADDRESS_NOTICES, key, timezone.now()):
        transaction.on_commit(lambda: send("email_changed", user.pk, old_address), robust=True)


def send(
    name: str,
    user_id: int,
    address: str,
    failures: int = 0,
    connection: BaseEmailBackend | None = None,
) -> None:
    """Send the mail of that name. `failures` counts the tries so far."""
    user = User.objects.filter(pk=user_id).first()
    if user is None or (context := _CONTEXTS[name](user, address)) is None:
        return
    context |= {"user": user, "site_name": settings.TRIVIA_SITE_NAME}
    with languages.using(user.language):
        subject = squeeze(render_to_string(f"mail/{name}_subject.txt", context))
        body = render_to_string(f"mail/{name}.txt", context)
    try:
        EmailMessage(subject, body, to=[address], connection=connection).send()
    except Exception as error:  # noqa: BLE001 - an error page would reveal that the account exists
        logger.warning("The %s mail for player %d was not sent: %r", name, user_id, error)
        _retry(name, user_id, address, failures + 1)


def _retry(name: str, user_id: int, address: str, failures: int) -> None:
    if failures > len(RETRY_DELAYS):
        logger.error("The %s mail for player %d will not be tried again.", name, user_id)
        return
    delay = RETRY_DELAYS[failures - 1]
    background.queue_later("trivia.tasks.send_mail", delay, name, user_id, address, failures)


def _consume_if_allowed(limit: rate_limits.RateLimit, who: str, now: datetime) -> bool:
    try:
        limit.consume(who, now)
    except TooOften:
        return False
    return True


def _reset_context(user: User, address: str) -> dict[str, object] | None:
    if not user.is_active or user.email != address:  # The account has changed since the request.
        return None
    if not ways_in.may_reset_password(user):
        return None
    uid = urlsafe_base64_encode(str(user.pk).encode())
    path = reverse("password_reset_confirm", args=[uid, default_token_generator.make_token(user)])
    return {"link": addresses.absolute_url(path)}


def _notice_context(user: User, address: str) -> dict[str, object]:
    return {"link": addresses.absolute_url("/")}


# These names are stored in the task queue, so never rename one.
_CONTEXTS: dict[str, Callable[[User, str], dict[str, object] | None]] = {
    "password_reset": _reset_context,
    "email_changed": _notice_context,
}
