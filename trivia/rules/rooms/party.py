"""A party: which games fill its minutes, and how long a room that runs itself shows each screen."""

from collections.abc import Collection, Iterator
from itertools import cycle

from trivia.rules.kinds.stop import Stop
from trivia.rules.questions import Card

EVERYTHING = "everything"
MINUTES = (5, 10, 15, 20)
DEFAULT_MINUTES = 10
# About how long one round of each game takes, with its reveal.
ROUND_SECONDS = {"clues": 25, "stop": 90, "price": 25, "hangman": 50}
USUAL_CLUE_ROUNDS = 60 * DEFAULT_MINUTES // ROUND_SECONDS["clues"]
_MIX = ("clues", "price", "hangman", "stop", "clues", "price", "clues")
# When the games are mixed, a question is worth only this: about as much as a round of Stop!
MIX_POINTS = 100

HEADING_SECONDS = 4
VOTE_SECONDS = 25
_REVEAL_SECONDS = 7
LONGEST_REVEAL_SECONDS = 15
_CHARACTERS_READ_IN_A_SECOND = 25


def plan(game: str, minutes: int, playable: Collection[str]) -> Iterator[str]:
    """Yield the game of each round, leaving out the games that are not `playable`."""
    seconds_left = 60 * minutes
    for each in cycle(
        name for name in (_MIX if game == EVERYTHING else [game]) if name in playable
    ):
        if seconds_left < ROUND_SECONDS[each] / 2:
            return
        seconds_left -= ROUND_SECONDS[each]
        yield each


def reveal_seconds(card: Card) -> int:
    reading = len(card.explanation) // _CHARACTERS_READ_IN_A_SECOND
    if isinstance(card.kind, Stop):
        reading += len(card.kind.categories)
    return min(_REVEAL_SECONDS + reading, LONGEST_REVEAL_SECONDS)
