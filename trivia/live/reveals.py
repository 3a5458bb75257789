"""What a reveal shows of everyone's play in the party games."""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Self, cast

from trivia.rules.kinds.hangman import Hangman
from trivia.rules.kinds.price import Price
from trivia.rules.kinds.stop import Stop
from trivia.rules.questions import Card
from trivia.rules.stop.together import identities
from trivia.services.rooms.watching import Scored, Snapshot

NAMES_SHOWN = 8
WORDS_SHOWN = 6
# The line ends at this many times the price, or one wild guess would squash the rest.
FURTHEST_GUESS = 3


class Some(NamedTuple):
    """The first rows of a list, and how many more there are."""

    rows: list[Any]
    more: int

    @classmethod
    def of(cls, rows: list[Any], limit: int = NAMES_SHOWN) -> Self:
        return cls(rows[:limit], len(rows[limit:]))


class Guess(NamedTuple):
    name: str
    response: str
    # How far along the line it stands, from 0 to 100.
    at: int
    has_won: bool


class PriceLine(NamedTuple):
    price_at: int
    # Where the line has a dot, for one guess or for many.
    dots: list[int]
    closest: Some


class SharedWord(NamedTuple):
    text: str
    points: int
    givers: list[str]


class Reveal:
    def __init__(self, snapshot: Snapshot, card: Card) -> None:
        self._snapshot, self._kind = snapshot, card.kind

    @cached_property
    def _answers(self) -> list[tuple[str, Scored]]:
        """Each answer with its player's or team's name, the most points first."""
        snapshot = self._snapshot
        if snapshot.room.is_pub_quiz:
            names = {each.team.pk: each.team.name for each in snapshot.teams}
        else:
            names = {each.seat_id: each.nickname for each in snapshot.players}
        named = [(names[pk], each) for pk, each in snapshot.answers.items() if pk in names]
        return sorted(named, key=lambda pair: (-pair[1].points, pair[0]))

    def without_clues(self) -> Some:
        """Who dared, each with whether they were right."""
        return Some.of([(name, a.credit == 1) for name, a in self._answers if not a.clues_used])

    def solvers(self) -> Some:
        """Who found the Hangman word, each with the attempts that they had left."""
        kind = cast(Hangman, self._kind)
        solved = [(name, kind.gallows(a.response)) for name, a in self._answers if a.credit == 1]
        return Some.of([(name, gallows.attempts_remaining) for name, gallows in solved])

    def price_line(self) -> PriceLine:
        price = Fraction(cast(Price, self._kind).target)
        amounts = {answer.response: Fraction(answer.response) for _name, answer in self._answers}
        low = min([price, *amounts.values()])
        high = min(max([price, *amounts.values()]), FURTHEST_GUESS * price or 1)

        def position(amount: Fraction) -> int:
            return round(100 * (min(amount, high) - low) / (high - low)) if high > low else 50

        at = {response: position(amount) for response, amount in amounts.items()}
        guesses = [Guess(n, a.response, at[a.response], a.credit == 1) for n, a in self._answers]
        guesses.sort(key=lambda guess: (not guess.has_won, abs(amounts[guess.response] - price)))
        return PriceLine(position(price), sorted(set(at.values())), Some.of(guesses))

    def words(self) -> list[tuple[str, Some]]:
        """Each Stop! category with the words that counted, the rarest first."""
        kind = cast(Stop, self._kind)
        sheets = [kind.words(answer.response) for _name, answer in self._answers]
        found: dict[int, dict[str, SharedWord]] = defaultdict(dict)
        for (name, _answer), sheet, keys in zip(
            self._answers, sheets, identities(sheets), strict=True
        ):
            for at, (word, key) in enumerate(zip(sheet, keys, strict=True)):
                if word.points:
                    first = SharedWord(word.text, word.points, [])
                    found[at].setdefault(key, first).givers.append(name)
        return [
            (
                category,
                Some.of(sorted(found[at].values(), key=lambda w: len(w.givers)), WORDS_SHOWN),
            )
            for at, category in enumerate(kind.categories)
        ]
