"""Which ways to sign in an account has, under the present settings."""

from django.conf import settings

from trivia.models import Identity, User


def has_password(user: User) -> bool:
    return settings.TRIVIA_PASSWORDS and user.has_usable_password()


def identity_of(user: User) -> Identity | None:
    issuer = settings.TRIVIA_OIDC_URL
    return user.identities.filter(issuer=issuer).first() if issuer else None


def may_reset_password(user: User) -> bool:
    """A first password would keep an account open after the provider has shut its owner out."""
    return settings.TRIVIA_PASSWORDS and (user.has_usable_password() or not identity_of(user))
