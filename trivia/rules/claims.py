"""What a single sign-on provider says about a person."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from trivia.rules.text import name_key, squeeze, without_control_characters


@dataclass(frozen=True)
class Claims:
    """The claims of a checked ID token, and those that the userinfo endpoint adds."""

    id_token: Mapping[str, Any]
    userinfo: Mapping[str, Any] = field(default_factory=dict)

    @property
    def subject(self) -> str:
        return self._text("sub")

    @property
    def email(self) -> str:
        return self._text("email")

    @property
    def is_email_verified(self) -> bool:
        return any(
            source.get("email") == self.email and "true" in _values(source.get("email_verified"))
            for source in (self.id_token, self.userinfo)
        )

    def name(self, max_length: int) -> str:
        """Return a name that an account can have, or "" if the claims give none."""
        for claim in ("name", "preferred_username", "given_name", "email"):
            # Names are public, so an email address loses its domain.
            text = unicodedata.normalize("NFKC", self._text(claim)).partition("@")[0]
            shown = without_control_characters(squeeze(text))
            name = squeeze(shown.replace("/", " "))[:max_length].strip()
            if name_key(name).strip("."):
                return name
        return ""

    def satisfy(self, rule: str) -> bool:
        """Apply a rule such as `groups=teachers` or `realm_access.roles=teacher|head`."""
        claim, _, wanted = (part.strip() for part in rule.partition("="))
        if claim == "email":
            found = {self.email} if self.is_email_verified else set()
        else:
            found = _values(_find(self.id_token, claim)) | _values(_find(self.userinfo, claim))
        return any(value.strip() in found for value in wanted.split("|"))

    def _text(self, claim: str) -> str:
        value = self.id_token.get(claim) or self.userinfo.get(claim)
        return value if isinstance(value, str) else ""


def _find(claims: Any, path: str) -> Any:
    """Follow a dotted path. A claim's own name may have dots too, as a URL does."""
    if not isinstance(claims, Mapping):
        return None
    if path in claims:
        return claims[path]
    starts = [name for name in claims if path.startswith(f"{name}.")]
    name = max(starts, key=len, default=None)
    return None if name is None else _find(claims[name], path[len(name) + 1 :])


def _values(claim: Any) -> set[str]:
    """A list gives its items, and an object its keys."""
    items = claim if isinstance(claim, list | Mapping) else [claim]
    return {
        str(item).lower() if isinstance(item, bool) else str(item)
        for item in items
        if isinstance(item, str | int)
    }
