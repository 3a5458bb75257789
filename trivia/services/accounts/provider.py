"""Talking to the OpenID Connect provider. Authlib runs the code flow and checks the ID token."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.translation import gettext_noop

from trivia.rules.claims import Claims
from trivia.rules.errors import BadInput, Refusal

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 5
MAX_SUBJECT = 255
MAX_REASON = 200


class Unreachable(Refusal):
    """The provider is down, or its address is wrong."""


class Challenge(NamedTuple):
    """The random values that tie the provider's reply to one request."""

    state: str
    nonce: str
    code_verifier: str


def begin(redirect_uri: str, *, asks_again: bool) -> tuple[str, Challenge]:
    """Return the provider's URL to open. `asks_again` makes it ask for the password again."""
    prompt = {"prompt": "login"} if asks_again else {}
    with _client() as client:
        made = client.create_authorization_url(redirect_uri, **prompt)
    return made["url"], Challenge(made["state"], made["nonce"], made["code_verifier"])


def finish(redirect_uri: str, challenge: Challenge, code: str) -> Claims:
    with _client() as client:
        token = client.fetch_access_token(
            redirect_uri, code=code, code_verifier=challenge.code_verifier
        )
        id_token = client.parse_id_token(token, nonce=challenge.nonce)
        subject = Claims(id_token or {}).subject
        if not (subject.isprintable() and 0 < len(subject) <= MAX_SUBJECT):
            raise ValueError("no ID token with a usable sub")
        if "userinfo_endpoint" not in client.server_metadata:
            return Claims(id_token)
        # Authlib compares the reply's `sub` with the one that it finds under "userinfo".
        return Claims(id_token, client.userinfo(token={**token, "userinfo": id_token}))


@contextmanager
def _client() -> Iterator[Any]:
    """Yield a new client, which fetches the provider's settings, so a changed key is noticed."""
    from authlib.integrations.django_client import OAuth  # noqa: PLC0415 - an extra

    scopes = dict.fromkeys(["openid", *settings.TRIVIA_OIDC_SCOPES.replace(",", " ").split()])
    name = settings.TRIVIA_OIDC_NAME
    try:
        yield OAuth().register(
            "provider",
            client_id=settings.TRIVIA_OIDC_CLIENT_ID,
            client_secret=settings.TRIVIA_OIDC_CLIENT_SECRET,
            server_metadata_url=f"{settings.TRIVIA_OIDC_URL}/.well-known/openid-configuration",
            client_kwargs={
                "scope": " ".join(scopes),
                "code_challenge_method": "S256",
                "default_timeout": TIMEOUT_SECONDS,
            },
        )
    except OSError as error:
        logger.warning("The sign-on provider cannot be used: %r", error)
        text = gettext_noop(
            "The site cannot reach %(provider)s just now. Try again in a few minutes, or tell the "
            "site’s staff."
        )
        raise Unreachable(text, provider=name) from None
    except Exception as error:  # noqa: BLE001 - a malformed reply can make Authlib raise anything
        logger.warning("The sign-on provider's reply was refused: %r", error)
        text = gettext_noop(
            "The reply from %(provider)s did not pass the site’s checks (%(reason)s). Try again, "
            "and tell the site’s staff if it keeps happening."
        )
        raise BadInput(text, provider=name, reason=str(error)[:MAX_REASON].strip(": ")) from None
