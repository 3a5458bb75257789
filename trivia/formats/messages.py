"""What a reader says of a file.

As with a `Refusal`, the `template` is marked with `gettext_noop` and translated where it is shown,
and `str()` gives the English.
"""

from typing import Any, NamedTuple

from trivia.rules.errors import gettext_noop

LINE = gettext_noop("line %(number)d")
QUESTION = gettext_noop("question %(number)d")
ROW = gettext_noop("row %(number)d")
WORKSHEET_ROW = gettext_noop("row %(number)d of %(worksheet)s")
NOTES_OF_A_KIND = 10


class Message:
    """A param may be a message, a place or a refusal itself."""

    def __init__(self, template: str, **params: Any) -> None:
        self.template = template
        self.params = params

    def __str__(self) -> str:
        return self.template % self.params


class Place(NamedTuple):
    """Where a question stands. Every question has one, so it is leaner than a `Message`."""

    template: str
    number: int
    worksheet: str = ""

    @property
    def params(self) -> dict[str, Any]:
        return {"number": self.number, "worksheet": self.worksheet}

    def __str__(self) -> str:
        return self.template % self.params


# Of a question that comes from no file.
NOWHERE = Place("", 0)


def row(number: int, worksheet: str = "") -> Place:
    return Place(WORKSHEET_ROW if worksheet else ROW, number, worksheet)


def first_few(notes: list[Message], more: str) -> list[Message]:
    """`more` says how many are left out, as `count`."""
    shown, count = notes[:NOTES_OF_A_KIND], len(notes) - NOTES_OF_A_KIND
    return [*shown, Message(more, count=count)] if count > 0 else shown


def listed(messages: list[Message]) -> Message:
    """One after another, with semicolons between."""
    parts = {str(at): message for at, message in enumerate(messages)}
    return Message("; ".join(f"%({at})s" for at in parts), **parts)
