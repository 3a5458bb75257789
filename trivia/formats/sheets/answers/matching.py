"""Matches one row's answer to its choices: by text, by letter or by number."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from trivia.formats.checks.truth_words import parse_truth
from trivia.formats.sheets.layout.headings import parse_heading
from trivia.rules.text import fold, squeeze

_SEPARATOR = re.compile(r"\s*(?:[,;|/&+\n]|\s(?:and|or|et|und|y|e)\s)\s*")
_MARK_SEPARATOR = re.compile(r"\s(?:and|or|et|und|y)\s|[\s,;|/&+.()\[\]'\"]+")
# These cheap patterns rule out most answers before the slower parsing.
_MAY_BE_NUMBERS = re.compile(r"\W*\d(?:.*\d)?\W*", re.DOTALL)
_MAY_BE_LETTERS = re.compile(r"(?i)(?:[a-h]|(?<!\d)\d)\W*$")
_WHOLE = re.compile(r"(\d{1,3})[.,]0+")
LABELLED = re.compile(r"\(?([A-Ha-h])(?:\)|[.:]\s|\s[-–]\s)\s*(\S.*)", re.DOTALL)
_REMARK = re.compile(r"[,;:]\s|\s[-–—]\s|\s\(")
# These leave alone what changes a number, as in 1 1/2, -5 and 1.5.
_SPACE = re.compile(r"(?<!\d) | (?!\d)")
_PUNCTUATION = re.compile(r"""[;!?'"«»()¿¡…_]|[-–—.,:](?!\d)|(?<=[a-z])[-–—.,:]""")
_QUOTES = str.maketrans("\u2018’“”", "''\"\"")

Positions = tuple[int, ...]


class Item(NamedTuple):
    """One row's choice cells and answer cell."""

    # An empty cell keeps its place, so that D is the fourth column whatever C holds.
    choices: Sequence[str]
    answer: str


def marked(items: list[Item], way: str) -> list[Positions]:
    """Return the choices that each row's answer marks, if it is read in this way."""
    return list(map(READERS[way], items))


def is_further(item: Item) -> bool:
    """Whether the answer could be an extra choice, and is not a mistyped letter or number."""
    if len(item.choices) < 2 or "\n" in item.answer or _by_text(item):
        return False
    if _without_punctuation(item.answer) in map(_without_punctuation, filter(None, item.choices)):
        return False
    # The answer "Lima, Peru" means the choice "Lima", which must not become a wrong choice.
    before_remark = _REMARK.split(item.answer[:1000], 1)[0]
    if _normalised(before_remark) in map(_normalised, filter(None, item.choices)):
        return False
    if _letters(item.answer) or LABELLED.match(item.answer):
        lengths = [len(choice) for choice in item.choices if choice]
        return not _by_label(item) and min(lengths) <= max(3, len(item.answer) - 1)
    if (numbers := numbers_in(item.answer)) and max(numbers) < 10:
        return any(character.isdigit() for choice in item.choices for character in choice)
    return True


def _by_text(item: Item) -> Positions:
    """Match an answer to choices by their text: exactly first, and then more loosely."""
    choices, answer = item
    if answer in choices:
        return (choices.index(answer),)
    keys = [_normalised(choice) for choice in choices]
    key = _normalised(answer)
    if key and key in keys:
        return (keys.index(key),) if keys.count(key) == 1 else ()
    if len(answer) < 3:
        return ()
    for parts in (answer[:2000].split("\n"), _SEPARATOR.split(squeeze(answer[:1000]))):
        named = list(dict.fromkeys(map(_normalised, parts))) if len(parts) > 1 else []
        if len(named) > 1 and all(part and part in keys for part in named):
            return tuple(map(keys.index, named))
    return _only_match(item, _without_spaces) or _only_match(item, _without_punctuation)


def near_match(item: Item) -> Positions:
    """Match an answer that differs from its choice by more than case and spacing."""
    if item.answer in item.choices or _only_match(item, _without_spaces):
        return ()
    return _only_match(item, _without_punctuation)


def _only_match(item: Item, simplify: Callable[[str], str]) -> Positions:
    answer = simplify(item.answer)
    found = tuple(at for at, choice in enumerate(item.choices) if simplify(choice) == answer)
    return found if answer and len(found) == 1 else ()


def _without_spaces(text: str) -> str:
    return _SPACE.sub("", _normalised(text))


def _without_punctuation(text: str) -> str:
    return _SPACE.sub("", _PUNCTUATION.sub("", fold(_normalised(text))))


def is_mark(answer: str) -> bool:
    """Whether the answer could be the letter or the number of a choice."""
    return bool(_letters(answer)) or max(numbers_in(answer), default=10) < 10


def _normalised(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFC", text[:1000]).translate(_QUOTES)
    key = " ".join(text.lower().split()).removesuffix(".")
    return key.removesuffix(".0")


def by_truth(item: Item) -> Positions:
    """Match the answer of a true/false row, whichever way the other rows are marked."""
    said = parse_truth(item.answer)
    if not said:
        return ()
    offered = {at: parse_truth(choice) for at, choice in enumerate(item.choices) if choice}
    meanings = {each.is_true: at for at, each in offered.items() if each}
    return (meanings[said.is_true],) if len(offered) == len(meanings) == 2 else ()


def _by_letter(item: Item) -> Positions:
    return _valid_positions(item, _letters(item.answer), 0) or _by_label(item)


def _by_label(item: Item) -> Positions:
    """Match an answer such as "B) Paris", whose letter and text must name the same choice."""
    if labelled := LABELLED.match(item.answer):
        positions = _letters(labelled[1])
        if _by_text(Item(item.choices, labelled[2])) == positions:
            return positions
    return ()


def _valid_positions(item: Item, marks: Positions, first: int) -> Positions:
    for mark in marks:
        if not (0 <= mark - first < len(item.choices) and item.choices[mark - first]):
            return ()
    return tuple(mark - first for mark in marks) if first else marks


def _marks(answer: str) -> list[str]:
    marks = list(filter(None, _MARK_SEPARATOR.split(answer.lower())))
    # "1,0,0,1" has a mark for each choice, and names no positions.
    return marks if len(set(marks)) == len(marks) else []


@lru_cache(maxsize=1024)
def numbers_in(answer: str) -> Positions:
    if len(answer) > 30 or not _MAY_BE_NUMBERS.fullmatch(answer):
        return ()
    whole = _WHOLE.fullmatch(answer)
    marks = [whole[1]] if whole else _marks(answer)
    return tuple(map(int, marks)) if all(map(str.isdecimal, marks)) else ()


@lru_cache(maxsize=1024)
def _letters(answer: str) -> Positions:
    """Parse "b", "(B)", "A, C", "AC" or a heading such as "Option 2" into positions from 0."""
    if len(answer) > 30 or not _MAY_BE_LETTERS.search(answer) or numbers_in(answer):
        return ()
    marks = list(answer.lower()) if re.fullmatch("(?=..)A?B?C?D?E?", answer) else _marks(answer)
    if all(len(mark) == 1 and "a" <= mark <= "h" for mark in marks):
        return tuple(ord(mark) - ord("a") for mark in marks)
    if answer[-1].isdecimal() or answer[-1].lower() in "abcdefgh":
        named = parse_heading(answer)
        if named.role == "choice" and named.confidence and named.ordinal:
            return (named.ordinal - 1,)
    return ()


# Each reader returns the positions of the choices that a row's answer marks, or () for no match.
READERS: dict[str, Callable[[Item], Positions]] = {
    "text": _by_text,
    "letter": _by_letter,
    "number": lambda item: _valid_positions(item, numbers_in(item.answer), 1),
    "index": lambda item: _valid_positions(item, numbers_in(item.answer), 0),
}
