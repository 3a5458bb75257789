"""Which ways to sign in an account has, under the present settings."""

from django.conf import settings

from trivia.models import Identity, User


def has_password(user: User) -> bool:
    return settings.TRIVIA_PASSWORDS and user.has_usable_password()


def identity_of(user: User) -> Identity | None:
    issuer = settings.TRIVIA_OIDC_URL
    return user.identities.filter(issuer=issuer).first() if issuer else None


def may_reset_password(user: User) -> bool:
    """Whether the account may set a password by mail.

    An account with only single sign-on may not, or it would stay open after the provider has closed
    it.
    """
    return settings.TRIVIA_PASSWORDS and (user.has_usable_password() or not identity_of(user))
