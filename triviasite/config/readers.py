"""Readers of single environment variables. An empty value counts as unset."""

import os
import zoneinfo
from collections.abc import Collection
from importlib.util import find_spec
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured

YES = ("1", "true", "yes", "on")
NO = ("0", "false", "no", "off")


class SettingError(ImproperlyConfigured):
    """An invalid setting. The message is one line that names the variable."""

    def __init__(self, variable: str, problem: str) -> None:
        super().__init__(f"{variable}: {problem}")


def text(variable: str, default: str = "") -> str:
    value = os.environ.get(variable, "").strip()
    if len(value.splitlines()) > 1:
        raise SettingError(variable, "must be one line.")
    return value or default


def choice(variable: str, default: str, options: Collection[str]) -> str:
    value = text(variable, default)
    for option in options:
        if option.lower() == value.lower():
            return option
    raise SettingError(variable, f"must be one of {', '.join(options)}, not {value!r}.")


def flag(variable: str, default: str = "off") -> bool:
    return choice(variable, default, YES + NO) in YES


def number(variable: str, default: int, *, least: int, most: int) -> int:
    value = text(variable, str(default))
    if not (value.isdecimal() and least <= int(value) <= most):
        raise SettingError(
            variable, f"must be a whole number from {least} to {most}, not {value!r}."
        )
    return int(value)


def time_zone(variable: str, default: str) -> str:
    value = text(variable, default)
    try:
        zoneinfo.ZoneInfo(value)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        raise SettingError(
            variable, f"must be a time zone such as Europe/Paris, not {value!r}."
        ) from None
    return value


def url(variable: str, schemes: Collection[str], example: str) -> SplitResult | None:
    value = text(variable)
    if not value:
        return None
    try:
        parts = urlsplit(value)
        if parts.scheme in schemes and parts.port != 0:  # Reading the port validates it.
            return parts
    except ValueError:
        pass
    raise malformed(variable, example)


def malformed(variable: str, example: str) -> SettingError:
    # The message leaves the value out, because a URL may contain a password.
    return SettingError(variable, f"must look like {example}")


def require_extra(variable: str, *, extra: str, module: str) -> None:
    if find_spec(module) is None:
        raise SettingError(
            variable,
            f'needs the "{extra}" extra. Start with scripts/run, which installs it, or run '
            f'pip install ".[{extra}]" in a checkout.',
        )
