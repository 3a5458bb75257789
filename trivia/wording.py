from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Protocol, runtime_checkable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from trivia.rules.errors import Refusal


@runtime_checkable
class Translatable(Protocol):
    """A refusal, or what a file's reader says. One of its params may be another of them."""

    @property
    def template(self) -> str: ...

    @property
    def params(self) -> dict[str, Any]: ...


def wording(message: Translatable) -> str:
    """In the reader's language, which the rules and the formats know nothing of."""
    params = {
        name: wording(value) if isinstance(value, Translatable) else value
        for name, value in message.params.items()
    }
    return gettext(message.template) % params


@contextmanager
def as_form_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise ValidationError(wording(refusal)) from None
