"""Linking accounts to identities at the single sign-on provider.

An identity is known by its issuer and subject alone, never by its email address.
"""

import secrets
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext, gettext_noop

from trivia.models import Identity, User
from trivia.models.players import MAX_NAME
from trivia.rules.claims import Claims
from trivia.rules.errors import NotAllowed, Taken
from trivia.rules.text import can_be_stored, name_key
from trivia.services import games
from trivia.services.accounts import accounts, ways_in


def sign_on(claims: Claims) -> User:
    """Return the person's account, which their first sign-on creates."""
    _check_required_claim(claims)
    # Another request may take the name, or store this very person, a moment earlier.
    with suppress(Taken, IntegrityError):
        return _sign_on(claims)
    return _sign_on(claims)


@transaction.atomic
def _sign_on(claims: Claims) -> User:
    identity = _find_identity(claims) or _create_identity(_new_account(claims), claims)
    if not identity.user.is_active:
        raise NotAllowed(gettext_noop("Your account here is switched off. Ask the site’s staff."))
    _follow_host_claim(identity, claims)
    return identity.user


def link(user: User, claims: Claims) -> None:
    _check_required_claim(claims)
    with suppress(IntegrityError), transaction.atomic():
        _create_identity(user, claims)
    identity = _find_identity(claims)
    if identity is None:
        raise Taken(gettext_noop("Your account is already linked to another sign-in."))
    if identity.user != user:
        text = gettext_noop(
            "That sign-in already belongs to the account “%(name)s”. To link it here, first sign "
            "in with it, and unlink it or delete that account."
        )
        raise Taken(text, name=identity.user.username)
    _follow_host_claim(identity, claims)


@transaction.atomic
def unlink(user: User) -> None:
    if ways_in.identity_of(user) and not ways_in.has_password(user):
        raise NotAllowed(gettext_noop("That is your only way to sign in, so it stays linked."))
    remove(user)


@transaction.atomic
def remove(user: User) -> None:
    """Unlink the account, even if that leaves it no way to sign in."""
    games.lock_player(user)
    if identity := ways_in.identity_of(user):
        if identity.has_host_claim:  # The provider could no longer take the role away.
            accounts.change(user, is_host=False)
        identity.delete()


def _check_required_claim(claims: Claims) -> None:
    rule = settings.TRIVIA_OIDC_REQUIRED_CLAIM
    if rule and not claims.satisfy(rule):
        text = gettext_noop(
            "This site is not open to that account at %(provider)s. Try another account, or ask "
            "the site’s staff."
        )
        raise NotAllowed(text, provider=settings.TRIVIA_OIDC_NAME)


def _find_identity(claims: Claims) -> Identity | None:
    found = Identity.objects.filter(issuer=settings.TRIVIA_OIDC_URL, subject=claims.subject)
    return found.select_related("user").first()


def _create_identity(user: User, claims: Claims) -> Identity:
    return user.identities.create(issuer=settings.TRIVIA_OIDC_URL, subject=claims.subject)


@transaction.atomic
def _follow_host_claim(identity: Identity, claims: Claims) -> None:
    """Give or take the host role when the provider's claim has changed since last time."""
    rule = settings.TRIVIA_OIDC_HOST_CLAIM
    if rule and (has_claim := claims.satisfy(rule)) != identity.has_host_claim:
        accounts.change(identity.user, is_host=has_claim)
        Identity.objects.filter(pk=identity.pk).update(has_host_claim=has_claim)


def _new_account(claims: Claims) -> User:
    email = _valid_email(claims.email)
    holder = User.objects.filter(email_key=name_key(email)).first() if email else None
    # Anyone can enter any address, so another person's use of it must not lock its owner out.
    is_someone_else = holder and not holder.is_staff and ways_in.identity_of(holder)
    if holder and not (is_someone_else and claims.is_email_verified):
        raise Taken(_email_taken(), provider=settings.TRIVIA_OIDC_NAME)
    user = User(
        username=_unused_name(claims.name(MAX_NAME) or gettext("Player")),
        email=email if claims.is_email_verified and not holder else "",
        wants_reminders=False,  # They did not give the address in order to get mail.
    )
    user.set_unusable_password()
    accounts.save(user)
    return user


def _email_taken() -> str:
    if settings.TRIVIA_PASSWORDS:
        return gettext_noop(
            "An account here already has your email address. If it is yours, sign in with its "
            "password, and link %(provider)s on its account page. If not, ask the site’s staff."
        )
    return gettext_noop(
        "An account here already has your email address. If it is yours, ask the site’s staff for "
        "a sign-in link, and then link %(provider)s on its account page."
    )


def _valid_email(email: str) -> str:
    with suppress(ValidationError):
        if can_be_stored(email):
            return str(User._meta.get_field("email").clean(email.strip(), None))
    return ""


def _unused_name(wanted: str) -> str:
    numbers = [*range(2, 20), 10**5 + secrets.randbelow(9 * 10**5)]
    names = [wanted, *(f"{wanted[: MAX_NAME - len(str(n)) - 1].rstrip()} {n}" for n in numbers)]
    alike = User.objects.filter(name_key__in=map(name_key, names))
    taken = set(alike.values_list("name_key", flat=True))
    return next((name for name in names if name_key(name) not in taken), names[-1])
