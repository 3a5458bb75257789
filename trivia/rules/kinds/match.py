"""A question with two to eight items, each to be paired with its match."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from random import Random
from typing import Self

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import entries
from trivia.rules.kinds.base import Bar, KeyLine, Kind, Posted, Written

_MAX_SPARE_MATCHES = 5
# The first of these that a line holds divides it, so an item may contain one of the later ones.
_ARROWS = (" -> ", "->", " → ", "→")
# Each item's match, as a position in `matches`. It is None for an item that was left unpaired.
Pairing = list[int | None]


@dataclass(frozen=True)
class Match(Kind):
    """The form posts a `match` for each item: a position among those that it shows, or nothing."""

    name = "match"
    title = gettext_noop("Match pairs")
    instruction = gettext_noop("Pair each with its match.")

    items: tuple[str, ...]
    # Two items may share a match, and a spare match belongs to none.
    matches: tuple[str, ...]
    # The position of each item's right match.
    answers: tuple[int, ...]
    # The positions of the matches, in the order in which this copy shows them.
    order: tuple[int, ...] = ()

    @classmethod
    def from_written(cls, written: Written, decimal_mark: str = "") -> Self:
        pairs = [_split(line) for line in written.correct]
        needed = list(dict.fromkeys(match for _item, match in pairs))
        answers = tuple(needed.index(match) for _item, match in pairs)
        return cls(tuple(item for item, _match in pairs), (*needed, *written.wrong), answers)

    def written(self) -> Written:
        spare = (match for at, match in enumerate(self.matches) if at not in self.answers)
        return Written(tuple(f"{item} -> {match}" for item, match in self._pairs), tuple(spare))

    def check(self) -> None:
        if not 2 <= len(self.items) <= entries.MAX_ITEMS:
            message = gettext_noop("It needs two to eight pairs, and has %(count)d.")
            raise BadInput(message, count=len(self.items))
        entries.check_distinct(self.items)
        entries.check_distinct(self.matches)
        if len(self.matches) < 2:
            raise BadInput(gettext_noop("All its items have the same match."))
        written = self.written()
        if len(written.wrong) > _MAX_SPARE_MATCHES:
            raise BadInput(gettext_noop("It has more than five spare matches."))
        for line, pair in zip(written.correct, self._pairs, strict=True):
            if _split(line) != pair:
                raise _two_arrows(line)

    def shuffled(self, rng: Random) -> Self:
        return replace(self, order=entries.scrambled(len(self.matches), self.answers, rng))

    @property
    def shown(self) -> list[str]:
        return [self.matches[at] for at in self.order]

    def parse(self, posted: Posted) -> Pairing:
        picked = posted.get("match", [])
        if len(picked) != len(self.items) or not any(picked):
            raise BadInput(gettext_noop("Pick a match for each item."))
        count = len(self.matches)
        return [self.order[entries.position(each, count)] if each else None for each in picked]

    def grade(self, response: Pairing) -> Fraction:
        return Fraction(len(self._right_in(response)), len(self.items))

    def response_lines(self, response: Pairing) -> list[str]:
        return [
            f"{item} → {'?' if at is None else self.matches[at]}"
            for item, at in zip(self.items, response, strict=True)
        ]

    def solution_lines(self) -> list[str]:
        return self.response_lines(list(self.answers))

    def key_lines(self) -> list[KeyLine]:
        pairs = zip(self.solution_lines(), self.answers, strict=True)
        return [KeyLine(line, self.order.index(answer)) for line, answer in pairs]

    def tally(self, responses: Iterable[Pairing]) -> list[Bar]:
        """How often each pair was found."""
        times = Counter(at for response in responses for at in self._right_in(response))
        return [Bar(line, times[at], True) for at, line in enumerate(self.solution_lines())]

    def parts(self, line: str) -> list[str]:
        for item, arrow in product(self.items, (" → ", " -> ")):
            match = line.removeprefix(item + arrow)
            if match != line and match in (*self.matches, "?"):
                return [item, arrow, match]
        return [line]

    @property
    def _pairs(self) -> list[tuple[str, str]]:
        return [(item, self.matches[at]) for item, at in zip(self.items, self.answers, strict=True)]

    def _right_in(self, response: Pairing) -> list[int]:
        return [at for at, answer in enumerate(self.answers) if response[at] == answer]


def _split(line: str) -> tuple[str, str]:
    arrow = next((arrow for arrow in _ARROWS if arrow in line), _ARROWS[0])
    item, *matches = (side.strip() for side in line.split(arrow))
    if len(matches) > 1:
        raise _two_arrows(line)
    if not (item and matches and matches[0]):
        message = gettext_noop("“%(line)s” is not a pair. Write one like this: cow -> calf")
        raise BadInput(message, line=line[:80])
    return item, matches[0]


def _two_arrows(line: str) -> BadInput:
    message = gettext_noop(
        "“%(line)s” has two arrows. Put -> between the item and its match, and → inside either."
    )
    return BadInput(message, line=line[:80])
