"""A team's points and place."""

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from math import floor, inf
from random import Random

from trivia.rules.kinds.base import Kind, Response
from trivia.rules.rooms.pub_quiz import Section

MAX_TEAMS = 500
# Each change to a pub team's answers is sent to all of its phones.
MAX_PUB_PHONES = 30
MAX_ADJUSTMENTS = 50
MAX_ADJUSTED_POINTS = 100_000
MAX_REASON = 100
JOKER_FACTOR = 2
CODE_LENGTH = 5
# There are no vowels, so a code spells no word.
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"


@dataclass
class Scorecard:
    """Everything that one team's total is made of."""

    # What the team earned in each round.
    points: dict[int, Fraction] = field(default_factory=dict)
    # By section number. A score on paper takes the place of that section's answers.
    paper: dict[int, int] = field(default_factory=dict)
    joker: int | None = None
    adjusted: int = 0

    def by_section(self, sections: Sequence[Section], last_round: int) -> list[int]:
        """The points of each section that has begun by that round."""
        return [self._score(each, last_round) for each in sections if each.first <= last_round]

    def total(self, sections: Sequence[Section], last_round: int) -> int:
        return sum(self.by_section(sections, last_round)) + self.adjusted

    def _score(self, section: Section, last_round: int) -> int:
        exact = sum(self.points.get(round, 0) for round in section.rounds if round <= last_round)
        points = self.paper.get(section.number, floor(exact + Fraction(1, 2)))
        return points * (JOKER_FACTOR if self.joker == section.number else 1)


def average(points: int, first_rounds: Collection[int], round: int) -> Fraction:
    """Share a round's points among the members who had joined, whether they answered or not."""
    return Fraction(points, max(sum(first <= round for first in first_rounds), 1))


def rank_guesses(kind: Kind, guesses: Mapping[int, Response]) -> dict[int, float]:
    """Rank each team's guess in a tie-break, from 0. A team that made none comes last."""
    ranks = dict.fromkeys(guesses, inf)
    left = {team: guess for team, guess in guesses.items() if guess is not None}
    made = len(left)
    while best := kind.winners(list(left.values())):
        ranks |= {team: made - len(left) for team in left if left[team] in best}
        left = {team: guess for team, guess in left.items() if guess not in best}
    return ranks


def places(
    points: Mapping[int, int], tie_breaks: Sequence[Mapping[int, float]] = ()
) -> dict[int, int]:
    """Each team's place, best first. Teams that are level share a place, and keep their order.

    A tie-break separates level teams only if all of them took part in it.
    """
    groups = _split(list(points), {team: -each for team, each in points.items()})
    for ranks in tie_breaks:
        groups = [
            part
            for group in groups
            for part in (_split(group, ranks) if ranks.keys() >= set(group) else [group])
        ]
    found: dict[int, int] = {}
    for group in groups:
        found |= dict.fromkeys(group, len(found) + 1)
    return found


def _split(teams: list[int], ranks: Mapping[int, float]) -> list[list[int]]:
    rank = ranks.__getitem__
    return [list(level) for _rank, level in groupby(sorted(teams, key=rank), rank)]


def new_code(taken: Container[str], rng: Random) -> str:
    while (code := "".join(rng.choices(CODE_LETTERS, k=CODE_LENGTH))) in taken:
        pass
    return code
