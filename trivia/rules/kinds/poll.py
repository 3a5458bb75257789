"""A question that asks for an opinion, and earns no points."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import entries
from trivia.rules.kinds.base import Bar, Kind, Posted, Written


@dataclass(frozen=True)
class Poll(Kind):
    """A response is the position that the form posts as `choice`.

    The choices are never shuffled, because they are often a scale.
    """

    name = "poll"
    title = gettext_noop("Poll")
    instruction = gettext_noop("A poll: no answer is wrong.")
    is_scored = False
    is_answered_by_one_press = True

    choices: tuple[str, ...]

    @classmethod
    def from_written(cls, written: Written, decimal_mark: str = "") -> Self:
        return cls((*written.correct, *written.wrong))

    def written(self) -> Written:
        return Written(self.choices)

    def check(self) -> None:
        entries.check_choice_count(self.choices)
        entries.check_distinct(self.choices)

    @property
    def shown(self) -> Sequence[str]:
        return self.choices

    def parse(self, posted: Posted) -> int:
        if not (picked := posted.get("choice")):
            raise BadInput(entries.PICK_ONE)
        return entries.position(picked[0], len(self.choices))

    def grade(self, response: int) -> None:
        return None

    def response_lines(self, response: int) -> list[str]:
        return [self.choices[response]]

    def solution_lines(self) -> list[str]:
        return []

    def tally(self, responses: Iterable[int]) -> list[Bar]:
        times = Counter(responses)
        return [Bar(choice, times[at], False) for at, choice in enumerate(self.choices)]
