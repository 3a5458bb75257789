"""The base of the kinds whose answer is built up move by move: Hangman and Stop!"""

from abc import abstractmethod
from collections.abc import Callable, Sequence

from trivia.rules.kinds.base import Kind, Posted, Response
from trivia.rules.stop import Entry

# It takes categories and a word for each, and finds the words in the site's lists. It gives None
# for a category that has no list.
LookUp = Callable[[Sequence[str], Sequence[str]], Sequence[Entry | None]]


class PlayedInMoves(Kind):
    """Only a room can ask these. Whatever has been played when the question closes counts."""

    takes_moves = True
    earns_speed_points = False
    least_seconds = 60
    has_own_reveal = True

    @abstractmethod
    def after(self, response: Response, posted: Posted, look_up: LookUp) -> Response:
        """Apply a move to `response`, which is None at first. A repeated move changes nothing."""

    @abstractmethod
    def is_over(self, response: Response) -> bool:
        """Whether the player has finished."""

    def parse(self, posted: Posted) -> Response:
        return self.after(None, posted, lambda categories, words: [None] * len(words))
