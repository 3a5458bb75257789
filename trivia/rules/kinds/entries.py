"""What the kinds share about their lists of choices or items: checking, shuffling and picking."""

from collections.abc import Sequence
from random import Random

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds.base import Posted
from trivia.rules.text import can_be_stored, normalized

MAX_ENTRY = 300
MAX_CHOICES = 6
MAX_ITEMS = 8

TOO_FEW = gettext_noop("It has fewer than two choices.")
TOO_MANY = gettext_noop("It has more than six choices.")
_NOT_A_CHOICE = gettext_noop("That is not one of the choices.")
PICK_ONE = gettext_noop("Pick one of the choices.")


def repeated(entries: Sequence[str]) -> int | None:
    """The position of the first entry that reads like an earlier one. Case tells them apart."""
    seen = set()
    for position, entry in enumerate(entries):
        key = normalized(entry)
        if key and key in seen:
            return position
        seen.add(key)
    return None


def check_lines(entries: Sequence[str]) -> None:
    """Each entry must fit on one line, because a sheet holds them one a line."""
    for entry in entries:
        if not entry.strip():
            raise BadInput(gettext_noop("One of its entries is empty."))
        if not can_be_stored(entry):
            raise BadInput(gettext_noop("It contains a NUL or a broken character."))
        if len(entry) > MAX_ENTRY:
            message = gettext_noop("“%(entry)s…” is over %(limit)d characters.")
            raise BadInput(message, entry=entry[:40], limit=MAX_ENTRY)
        if entry.splitlines() != [entry]:
            raise BadInput(gettext_noop("“%(entry)s” must be on one line."), entry=entry[:80])


def check_distinct(entries: Sequence[str]) -> None:
    check_lines(entries)
    if (repeat := repeated(entries)) is not None:
        raise BadInput(gettext_noop("“%(entry)s” is there twice."), entry=entries[repeat][:80])


def check_choice_count(choices: Sequence[str]) -> None:
    if not 2 <= len(choices) <= MAX_CHOICES:
        raise BadInput(TOO_FEW if len(choices) < 2 else TOO_MANY)


def scrambled(count: int, solved: Sequence[int], rng: Random) -> tuple[int, ...]:
    """A random order of `count` positions that does not start with the `solved` ones.

    With two positions either order may come up, since ruling one out would tell the answer.
    """
    while True:
        order = tuple(rng.sample(range(count), count))
        if count <= 2 or order[: len(solved)] != tuple(solved):
            return order


def position(posted: str, count: int) -> int:
    """Read a position that a browser has posted."""
    if posted not in map(str, range(count)):
        raise BadInput(_NOT_A_CHOICE)
    return int(posted)


def typed_text(posted: Posted, limit: int) -> str:
    text = next(iter(posted.get("text", ())), "").strip()
    if not text:
        raise BadInput(gettext_noop("Type your answer first."))
    if len(text) > limit:
        raise BadInput(gettext_noop("An answer can have up to %(limit)d characters."), limit=limit)
    if not can_be_stored(text):
        raise BadInput(gettext_noop("Your answer contains a NUL or a broken character."))
    return text
