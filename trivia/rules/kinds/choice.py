"""A question with two to six choices, of which one is right."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any, Self

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import entries
from trivia.rules.kinds.base import FULL_CREDIT, NO_CREDIT, Bar, Kind, Posted, Written
from trivia.rules.text import normalized, squeeze

MAX_CHOICE = entries.MAX_ENTRY
MAX_WRONG = entries.MAX_CHOICES - 1
# Only the API answers by a choice's text.
WORDS = "words"

TRUE_FALSE = (gettext_noop("True"), gettext_noop("False"))

NO_ANSWER = gettext_noop("The right answer is missing.")

_NATURAL_ORDER = (
    ("true", "false"),
    ("yes", "no"),
    ("vrai", "faux"),
    ("wahr", "falsch"),
    ("verdadero", "falso"),
    ("verdadeiro", "falso"),
    ("richtig", "falsch"),
    ("صح", "خطأ"),
    ("صحيح", "خطأ"),
    ("صحيح", "خاطئ"),
    ("صواب", "خطأ"),
    ("نعم", "لا"),
)
_ABOUT_THE_OTHERS = re.compile(
    r"(all|none|both|neither|any|either)"
    r"( (of )?(the |these |those )?"
    r"(above|these|those|them|others|answers|options|choices)\b.*| (is|are) (correct|true))?",
)


@dataclass(frozen=True)
class Choice(Kind):
    """A response is a position in the original order, or a text that is none of the choices.

    The form posts either `choice`, a position in this copy, or WORDS, the text of a choice.
    """

    name = "choice"
    title = gettext_noop("One right")
    is_answered_by_one_press = True

    choices: tuple[str, ...]
    # The position of the right choice in this copy.
    answer: int
    # In a shuffled copy, the position that each choice has in the original.
    order: tuple[int, ...] = ()

    @classmethod
    def of(cls, correct: str, wrong: Sequence[str], position: int = 0) -> Self:
        choices = (*wrong[:position], correct, *wrong[position:])
        return cls(choices, min(position, len(wrong)))

    @classmethod
    def from_written(cls, written: Written, decimal_mark: str = "") -> Self:
        return cls.of("\n".join(written.correct), written.wrong)

    def written(self) -> Written:
        return Written((self.solution(),), tuple(self.choices[at] for at in self.wrong_positions()))

    def check(self) -> None:
        if not self.solution():
            raise BadInput(NO_ANSWER)
        entries.check_choice_count(self.choices)
        if (repeat := repeated_choice(self.choices)) is not None:
            message = gettext_noop("The choice “%(choice)s” repeats.")
            raise BadInput(message, choice=self.choices[repeat][:80])

    def shuffled(self, rng: Random) -> Self:
        copy = self.dealt(rng)
        order = tuple(self._response_at(self.choices.index(choice)) for choice in copy.choices)
        return replace(copy, order=order)

    def dealt(self, rng: Random) -> Self:
        """A shuffled question that forgets the author's order. Responses then refer to its own."""
        choices = shuffle_choices(self.choices, rng)
        return type(self)(choices, choices.index(self.solution()))

    @property
    def shown(self) -> Sequence[str]:
        return self.choices

    def parse(self, posted: Posted) -> int | str:
        if texts := posted.get(WORDS):
            position = self.position_of(texts[0])
            return (
                texts[0].strip()[:MAX_CHOICE] if position is None else self._response_at(position)
            )
        if not (picked := posted.get("choice")):
            raise BadInput(entries.PICK_ONE)
        return self._response_at(entries.position(picked[0], len(self.choices)))

    def grade(self, response: int | str) -> Fraction:
        return FULL_CREDIT if response == self._response_at(self.answer) else NO_CREDIT

    def response_lines(self, response: int | str) -> list[str]:
        if isinstance(response, str):
            return [response]
        return [self.choices[self.order.index(response) if self.order else response]]

    def solution_lines(self) -> list[str]:
        return [self.choices[self.answer]]

    def tally(self, responses: Iterable[int | str]) -> list[Bar]:
        times = Counter(responses)
        return [
            Bar(choice, times[self._response_at(position)], is_correct)
            for position, (choice, is_correct) in enumerate(self.marked())
        ]

    @property
    def site_words(self) -> tuple[str, ...]:
        return TRUE_FALSE if TRUE_FALSE in (self.choices, self.choices[::-1]) else ()

    def to_json(self) -> dict[str, Any]:
        fields = {"choices": self.choices, "answer": self.answer}
        return fields | {"order": self.order} if self.order else fields

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        return cls(tuple(data["choices"]), data["answer"], tuple(data.get("order", ())))

    def marked(self) -> list[tuple[str, bool]]:
        """Each choice, and whether it is the right one."""
        return [(choice, position == self.answer) for position, choice in enumerate(self.choices)]

    def wrong_positions(self) -> list[int]:
        return wrong_positions(len(self.choices), self.answer)

    def position_of(self, text: str) -> int | None:
        """The choice with that text: exactly, or else ignoring outer spaces and then case."""
        if not text.strip():
            raise BadInput(gettext_noop("Give the text of one of the choices."))
        for simplify in (str, str.strip, lambda each: each.strip().casefold()):
            matches = [
                at for at, choice in enumerate(self.choices) if simplify(choice) == simplify(text)
            ]
            if len(matches) > 1:
                message = gettext_noop("That fits several choices, which differ only in case.")
                raise BadInput(message)
            if matches:
                return matches[0]
        return None

    def answer_among(self, choices: Sequence[str]) -> int:
        """Where the right answer stands among the choices of a duplicate of this question."""
        # Two choices may differ by case alone, so case is ignored only if nothing else matches.
        answer = normalized(self.solution())
        for position, choice in enumerate(choices):
            if normalized(choice) == answer:
                return position
        return [caseless(choice) for choice in choices].index(caseless(self.solution()))

    def _response_at(self, position: int) -> int:
        return self.order[position] if self.order else position


def wrong_positions(choice_count: int, answer: int) -> list[int]:
    return [position for position in range(choice_count) if position != answer]


def repeated_choice(choices: Sequence[str]) -> int | None:
    """The position of the first choice that reads like an earlier one. Case tells them apart."""
    return entries.repeated(choices)


def is_about_others(choice: str) -> bool:
    """Whether the choice refers to the other choices, as "None of the above" does."""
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


def caseless(text: str) -> str:
    """The text as it is compared when looking for duplicate questions."""
    # `name_key()` would turn x² into x2.
    return normalized(text.casefold())


def _wording(choice: str) -> str:
    return squeeze(choice).casefold().rstrip(".!")
