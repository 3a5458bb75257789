"""From a member's name to a nickname in a room, and back."""

from collections import Counter
from collections.abc import Container, Mapping
from contextlib import suppress
from itertools import chain, count
from typing import TypeVar

from trivia.rules import nicknames
from trivia.rules.errors import BadInput
from trivia.rules.text import fold

_Row = TypeVar("_Row")


def nickname_for(name: str, taken: Container[str] = ()) -> str:
    """The name, cut short if it is too long, and numbered if its key is among those `taken`."""
    endings = (f" {number}" if number > 1 else "" for number in count(1))
    fitted = filter(None, (_fit(name, ending) for ending in endings))
    return next(each for each in fitted if nicknames.key(each) not in taken)


def _fit(name: str, ending: str) -> str | None:
    cuts = (f"{name[:length].rstrip()}…" for length in reversed(range(nicknames.MAX_LENGTH)))
    for kept in chain([name], cuts):
        with suppress(BadInput):
            return nicknames.check(kept + ending)
    return None


def matches(
    names: Mapping[_Row, str], members: Mapping[int, str], linked: Container[int]
) -> dict[_Row, int]:
    """Pair seats or teams with the members, not yet `linked`, whom their names seem to mean.

    A whole name is tried first, then a shortened one, and then a first name. A form of a name that
    two members share matches neither.
    """
    found: dict[_Row, int] = {}
    for form in (str, nickname_for, _first_word):
        keys = {pk: _key(form(name)) for pk, name in members.items()}
        uses, used = Counter(keys.values()), set(found.values())
        free = {
            key: pk
            for pk, key in keys.items()
            if uses[key] == 1 and pk not in linked and pk not in used
        }
        for row, name in names.items():
            if row not in found and (key := _key(name)) in free:
                found[row] = free.pop(key)
    return found


def _first_word(name: str) -> str:
    return name.partition(" ")[0]


def _key(name: str) -> str:
    return fold(nicknames.key(name))
