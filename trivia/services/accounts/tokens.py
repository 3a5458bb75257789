"""API tokens. Only a hash is stored, so a token can be shown only when it is created."""

import secrets
from datetime import datetime, timedelta
from hashlib import sha256

from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop

from trivia.models import ApiToken, User
from trivia.models.prepared import Param, Prepared
from trivia.rules.errors import NotAllowed, Taken
from trivia.services import games

MAX_TOKENS = 100
REPEAT_WINDOW = timedelta(minutes=1)

_user_by_digest = Prepared(
    lambda: User.objects.filter(tokens__digest=Param("digest"), is_active=True)
)


def create(user: User, label: str) -> str:
    token = secrets.token_hex(24)
    ApiToken.objects.create(user=user, label=label, digest=_digest(token))
    return token


@transaction.atomic
def create_once(user: User, label: str, now: datetime, idempotency_key: str = "") -> str:
    """Create a token unless its label is in use. A prompt repeat of the form gets the same token.

    The token is derived from the form's key, which is not stored, so only that form can see it.
    """
    games.lock_player(user)
    key = idempotency_key or secrets.token_hex(24)
    for earlier in user.tokens.filter(label=label, created_at__gt=now - REPEAT_WINDOW):
        if _digest(token := _derive(earlier, key)) == earlier.digest:
            return token
    if user.tokens.filter(label=label).exists():
        raise Taken(gettext_noop("You have a token with that label. Revoke it, or pick another."))
    if user.tokens.count() >= MAX_TOKENS:
        raise NotAllowed(
            gettext_noop("You can keep %(limit)d tokens. Revoke one to make room."),
            limit=MAX_TOKENS,
        )
    row = ApiToken(user=user, label=label, created_at=now)
    token = _derive(row, key)
    row.digest = _digest(token)
    row.save()
    return token


def _derive(row: ApiToken, idempotency_key: str) -> str:
    # The time is included, so that sending a form again cannot bring a revoked token back.
    source = repr((row.user_id, row.created_at.timestamp(), idempotency_key))
    return salted_hmac("trivia.api_token", source, algorithm="sha256").hexdigest()[:48]


def revoke(user: User, token_id: int) -> None:
    user.tokens.filter(pk=token_id).delete()


def bearer_in(authorization: str) -> str | None:
    """The token in an Authorization header, or None if that is of another scheme."""
    scheme, _, token = authorization.partition(" ")
    return token if scheme.lower() == "bearer" else None


def user_for_token(token: str) -> User | None:
    return _user_by_digest.first(digest=_digest(token))


def _digest(token: str) -> str:
    # Tokens are random and long, so a slow hash would add nothing.
    return sha256(token.encode()).hexdigest()
