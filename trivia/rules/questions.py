"""What makes a question, and the copy of it that a player is shown."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.text import squeeze

MAX_TEXT = 1000
MAX_CHOICE = 300
MAX_CATEGORY = 100
MAX_WRONG = 5
DEFAULT_VALUE = 5
MAX_VALUE = 1000

_NATURAL_ORDER = (
    ("true", "false"),
    ("yes", "no"),
    ("vrai", "faux"),
    ("wahr", "falsch"),
    ("verdadero", "falso"),
    ("verdadeiro", "falso"),
)
_ABOUT_THE_OTHERS = re.compile(
    r"(all|none|both|neither|any|either)"
    r"( (of )?(the |these |those )?"
    r"(above|these|those|them|others|answers|options|choices)\b.*| (is|are) (correct|true))?",
)


@dataclass(frozen=True)
class Card:
    """A question as shown: its choices in order, and the clues it has to give."""

    text: str
    choices: tuple[str, ...]
    answer: int
    # A written clue, or the position of a wrong choice to strike out.
    clues: tuple[str | int, ...] = ()
    value: int = DEFAULT_VALUE
    category: str = ""
    explanation: str = ""
    picture: str = ""
    picture_alt: str = ""
    source: str = ""

    @property
    def correct(self) -> str:
        return self.choices[self.answer]

    def reshuffled(self, rng: Random) -> Self:
        """The same question for another player, so that "pick the second" helps nobody."""
        choices = shuffle_choices(self.choices, rng)
        moved_to = [choices.index(choice) for choice in self.choices]
        clues = tuple(clue if isinstance(clue, str) else moved_to[clue] for clue in self.clues)
        return replace(self, choices=choices, answer=moved_to[self.answer], clues=clues)

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value != ""}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(**{**data, "choices": tuple(data["choices"]), "clues": tuple(data["clues"])})


@dataclass(frozen=True)
class Verdict:
    given: str
    is_correct: bool
    points: int


def repeated_choice(choices: Sequence[str]) -> int | None:
    """The position of the first choice that reads like an earlier one. Case tells them apart."""
    seen = set()
    for position, choice in enumerate(choices):
        key = unicodedata.normalize("NFC", squeeze(choice))
        if key and key in seen:
            return position
        seen.add(key)
    return None


def is_about_others(choice: str) -> bool:
    """As "None of the above" is."""
    return bool(_ABOUT_THE_OTHERS.fullmatch(_wording(choice)))


def shuffle_choices(choices: Sequence[str], rng: Random) -> tuple[str, ...]:
    """An order that reads naturally and says nothing of which choice came first."""
    by_wording = {_wording(choice): choice for choice in choices}
    for order in _NATURAL_ORDER:
        if len(choices) == len(order) and by_wording.keys() == set(order):
            return tuple(by_wording[wording] for wording in order)
    last = sorted(choice for choice in choices if is_about_others(choice))
    others = [choice for choice in choices if choice not in last]
    rng.shuffle(others)
    return (*others, *last)


def plan_clues(
    written: Sequence[str], choice_count: int, answer: int, rng: Random
) -> tuple[str | int, ...]:
    """Fill each missing clue by striking out a wrong choice, but never the last one."""
    wrong = [position for position in range(choice_count) if position != answer]
    strikes = rng.sample(wrong, len(wrong) - 1)
    return tuple(clue or strikes.pop() for clue in written if clue or strikes)


def check_choice(card: Card, choice: int | None, struck: Sequence[int] = ()) -> int:
    if choice is None:
        raise BadInput(gettext_noop("Pick one of the choices."))
    if not 0 <= choice < len(card.choices):
        raise BadInput(gettext_noop("That is not one of the choices."))
    if choice in struck:
        raise BadInput(gettext_noop("That choice is ruled out. Pick another."))
    return choice


def position_of(card: Card, text: str) -> int | None:
    """The choice with that text: exactly, or else ignoring outer spaces and then case."""
    if not text.strip():
        raise BadInput(gettext_noop("Give the text of one of the choices."))
    for simplify in (str, str.strip, lambda each: each.strip().casefold()):
        matches = [
            at for at, choice in enumerate(card.choices) if simplify(choice) == simplify(text)
        ]
        if len(matches) > 1:
            raise BadInput(gettext_noop("That fits several choices, which differ only in case."))
        if matches:
            return matches[0]
    return None


def _wording(choice: str) -> str:
    return squeeze(choice).casefold().rstrip(".!")
