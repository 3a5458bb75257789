"""The single sign-on provider."""

import re
from ipaddress import ip_address
from typing import NamedTuple

from triviasite.config import readers
from triviasite.config.readers import SettingError

URL, CLIENT_ID, SECRET = TRIO = (
    "TRIVIA_OIDC_URL",
    "TRIVIA_OIDC_CLIENT_ID",
    "TRIVIA_OIDC_CLIENT_SECRET",
)
EXAMPLE = "https://login.example.org/realms/school, of up to 255 characters"
CLAIM_RULE = re.compile(r"[^=]+=[^|]+(\|[^|]+)*")


class Provider(NamedTuple):
    issuer: str = ""
    client_id: str = ""
    client_secret: str = ""
    host: str = ""


def provider() -> Provider:
    given = [variable for variable in TRIO if readers.text(variable)]
    if given and (missing := [variable for variable in TRIO if variable not in given]):
        raise SettingError(", ".join(missing), f"must be set along with {given[0]}.")
    url = readers.url(URL, ("https", "http"), EXAMPLE)
    if url is None:
        return Provider()
    # Identities are stored under this text, so every way to write the address must give the same.
    issuer = url.geturl().removesuffix("/.well-known/openid-configuration").rstrip("/")
    if not url.hostname or url.username or url.query or url.fragment or len(issuer) > 255:
        raise readers.malformed(URL, EXAMPLE)
    if url.scheme == "http" and not _is_loopback(url.hostname):
        raise SettingError(URL, "must start with https://, unless it is a loopback address.")
    for module in ("authlib", "requests"):
        readers.require_extra(URL, extra="oidc", module=module)
    return Provider(issuer, readers.text(CLIENT_ID), readers.text(SECRET), url.hostname)


def claim_rule(variable: str) -> str:
    """Check the form of a rule that `trivia.rules.claims` applies."""
    rule = readers.text(variable)
    if rule and not CLAIM_RULE.fullmatch(rule):
        raise readers.malformed(variable, "groups=teachers, or groups=teachers|assistants")
    return rule


def passwords_are_on(issuer: str) -> bool:
    is_on = readers.flag("TRIVIA_PASSWORDS", default="on")
    if not (is_on or issuer):
        raise SettingError("TRIVIA_PASSWORDS", f"can be off only when {URL} is set.")
    return is_on


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
