"""Translates the messages of rules and formats, which cannot import Django."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol, runtime_checkable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from trivia.rules.errors import Refusal


@runtime_checkable
class Translatable(Protocol):
    """A refusal or a file reader's message. Its params may themselves be `Translatable`."""

    @property
    def template(self) -> str: ...

    @property
    def params(self) -> dict[str, Any]: ...


def wording(message: Translatable) -> str:
    """Translate a message and fill in its parameters."""
    params = {
        name: wording(value) if isinstance(value, Translatable) else value
        for name, value in message.params.items()
    }
    return gettext(message.template) % params


@contextmanager
def as_form_error() -> Iterator[None]:
    """Turn a refusal within the block into a form's error."""
    try:
        yield
    except Refusal as refusal:
        raise ValidationError(wording(refusal)) from None
