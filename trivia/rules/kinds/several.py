"""A question with two to six choices, of which any number are right."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Self

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import entries
from trivia.rules.kinds.base import NO_CREDIT, Bar, KeyLine, Kind, Posted, Written
from trivia.rules.kinds.choice import shuffle_choices


@dataclass(frozen=True)
class Several(Kind):
    """The form posts a `choice` for each tick. A response lists positions in `choices`."""

    name = "several"
    title = gettext_noop("Several right")
    instruction = gettext_noop("Tick all that are right.")

    choices: tuple[str, ...]
    # The positions of the right choices.
    answers: tuple[int, ...]
    # The positions of the choices, in the order in which this copy shows them.
    order: tuple[int, ...] = ()

    @classmethod
    def from_written(cls, written: Written, decimal_mark: str = "") -> Self:
        return cls((*written.correct, *written.wrong), tuple(range(len(written.correct))))

    def written(self) -> Written:
        wrong = (choice for at, choice in enumerate(self.choices) if at not in self.answers)
        return Written(tuple(self.solution_lines()), tuple(wrong))

    def check(self) -> None:
        entries.check_choice_count(self.choices)
        entries.check_distinct(self.choices)
        if not self.answers:
            raise BadInput(gettext_noop("None of its choices is marked as right."))

    def shuffled(self, rng: Random) -> Self:
        order = map(self.choices.index, shuffle_choices(self.choices, rng))
        return replace(self, order=tuple(order))

    @property
    def shown(self) -> list[str]:
        return [self.choices[at] for at in self._order]

    def parse(self, posted: Posted) -> list[int]:
        if not (ticked := posted.get("choice")):
            raise BadInput(gettext_noop("Tick at least one of the choices."))
        return sorted({self._order[entries.position(each, len(self.choices))] for each in ticked})

    def grade(self, response: list[int]) -> Fraction:
        right = sum(at in self.answers for at in response)
        wrong_choices = len(self.choices) - len(self.answers)
        penalty = Fraction(len(response) - right, wrong_choices or 1)
        return max(NO_CREDIT, Fraction(right, len(self.answers)) - penalty)

    def response_lines(self, response: list[int]) -> list[str]:
        return [self.choices[at] for at in response]

    def solution_lines(self) -> list[str]:
        return self.response_lines(sorted(self.answers))

    def key_lines(self) -> list[KeyLine]:
        right = set(self.solution_lines())
        return [KeyLine(choice, at) for at, choice in enumerate(self.shown) if choice in right]

    def tally(self, responses: Iterable[list[int]]) -> list[Bar]:
        times = Counter(at for response in responses for at in response)
        return [Bar(self.choices[at], times[at], at in self.answers) for at in self._order]

    @property
    def _order(self) -> tuple[int, ...]:
        return self.order or tuple(range(len(self.choices)))
