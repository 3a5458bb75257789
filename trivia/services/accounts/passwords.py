"""Resetting a password, and recognising a password form that is sent twice."""

from axes.utils import reset as lift_lockout
from django.contrib.auth.hashers import identify_hasher, make_password
from django.db import transaction
from django.utils.crypto import salted_hmac

from trivia.models import User
from trivia.rules.text import name_key
from trivia.services.accounts import accounts


@transaction.atomic
def reset(user: User) -> None:
    """Store the user's new password, revoke their API tokens and lift any sign-in lockout."""
    accounts.change(user, password=user.password)
    user.tokens.all().delete()
    lift_lockout(username=name_key(user.username))


def hashed(password: str, name: str, idempotency_key: str) -> str:
    """Hash a password with a salt made from the form's key, so the hash tells which form set it."""
    return make_password(password, _salt(name, idempotency_key) if idempotency_key else None)


def was_set_by_form(name: str, idempotency_key: str) -> bool:
    """Return whether the form with that key set the present password of the named account."""
    if not idempotency_key or "\0" in name:
        return False
    user = User.objects.filter(name_key=name_key(name)).first()
    try:
        salt = user and identify_hasher(user.password).decode(user.password)["salt"]
    except ValueError:  # The account has no password.
        return False
    return salt == _salt(name, idempotency_key)


def _salt(name: str, idempotency_key: str) -> str:
    source = repr((name_key(name), idempotency_key))
    return salted_hmac("trivia.password_salt", source, algorithm="sha256").hexdigest()[:32]
