"""The one-time link that creates a new site's first admin."""

import secrets

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext_noop

from trivia.models import SiteValue, User
from trivia.rules.errors import NotFound
from trivia.services.accounts import accounts

SEED = "first_admin_seed"


def link_path() -> str | None:
    """Return the path of the page that creates the first admin, or None if an admin exists."""
    if _has_admin():
        return None
    seed, _ = SiteValue.objects.get_or_create(name=SEED, defaults={"value": secrets.token_hex(16)})
    return reverse("first-admin", args=[_token(seed.value)])


def check_token(token: str) -> None:
    seed = SiteValue.objects.read(SEED)
    if not seed or not constant_time_compare(token, _token(seed)) or _has_admin():
        raise NotFound(gettext_noop("This link has been used."))


@transaction.atomic
def create(user: User, token: str) -> None:
    check_token(token)
    was_unused, _ = SiteValue.objects.filter(name=SEED).delete()
    if not was_unused:
        raise NotFound(gettext_noop("This link has been used."))
    user.is_staff = user.is_superuser = True
    accounts.sign_up(user)


def _token(seed: str) -> str:
    # The token depends on the secret key, so a copy of the database does not reveal the link.
    return salted_hmac("trivia.first_admin", seed, algorithm="sha256").hexdigest()[:32]


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True, is_active=True).exists()
