"""One-time links that open an account without its password or the sign-on provider."""

import json
import secrets
from datetime import datetime, timedelta

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop

from trivia.models import SiteValue, User
from trivia.rules.errors import NotFound
from trivia.services.site import addresses

LIFETIME = timedelta(minutes=15)
REPEAT_WINDOW = timedelta(minutes=1)
PREFIX = "sign_in/"


def create(user: User, now: datetime) -> str:
    for row in SiteValue.objects.filter(name__startswith=PREFIX):
        if json.loads(row.value)["until"] <= now.timestamp():
            row.delete()
    token = secrets.token_hex(24)
    _write(token, user, now + LIFETIME, used_by=None)
    return addresses.absolute_url(reverse("sign-in-link", args=[token]))


def account_for(token: str, now: datetime, idempotency_key: str = "") -> User:
    """Return the link's account. A used link works only for a prompt repeat of the same form."""
    link = json.loads(SiteValue.objects.read(_name(token)) or "null")
    is_open = link and link["until"] > now.timestamp()
    if is_open and link["used_by"] in {None, _name(idempotency_key)}:
        user = User.objects.filter(pk=link["user"], is_active=True).first()
        if user:
            return user
    raise NotFound(gettext_noop("This link has expired or has been used."))


@transaction.atomic
def use(token: str, now: datetime, idempotency_key: str) -> User:
    row = SiteValue.objects.select_for_update().filter(name=_name(token)).first()
    user = account_for(token, now, idempotency_key)
    if row and json.loads(row.value)["used_by"] is None:
        allow_repeat(token, user, now, idempotency_key)
    return user


def allow_repeat(token: str, user: User, now: datetime, idempotency_key: str) -> None:
    """Keep the token open for the form that used it, whose reply may be lost."""
    used_by = _name(idempotency_key or secrets.token_hex())
    _write(token, user, now + REPEAT_WINDOW, used_by)


def _write(token: str, user: User, until: datetime, used_by: str | None) -> None:
    link = {"user": user.pk, "until": until.timestamp(), "used_by": used_by}
    SiteValue.objects.write(_name(token), json.dumps(link))


def _name(secret: str) -> str:
    # Only a hash is stored, so a copy of the database opens no account.
    return PREFIX + salted_hmac("trivia.sign_in_link", secret, algorithm="sha256").hexdigest()[:32]
