"""A word that everyone works out on their own phone, letter by letter."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from trivia.rules import hangman
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.hangman import DEFAULT_ATTEMPTS, Gallows
from trivia.rules.kinds.base import FULL_CREDIT, NO_CREDIT, Posted, Written
from trivia.rules.kinds.moves import LookUp, PlayedInMoves

PARTY_TITLE = gettext_noop("Hangman race")


@dataclass(frozen=True)
class Hangman(PlayedInMoves):
    """The form posts a `letter`, or else an `other`. A response is the guesses, in order."""

    name = "hangman"
    title = gettext_noop("Hangman")
    instruction = gettext_noop("Find the word. The fewer wrong letters, the more points.")

    word: str

    @classmethod
    def from_written(cls, written: Written, decimal_mark: str = "") -> Self:
        if len(written.correct) != 1 or written.wrong:
            raise BadInput(gettext_noop("A Hangman round needs one word or phrase to guess."))
        return cls(hangman.check_word(written.correct[0]))

    def written(self) -> Written:
        return Written((self.word,))

    def check(self) -> None:
        hangman.check_word(self.word)

    def gallows(self, response: str | None) -> Gallows:
        return Gallows(self.word, DEFAULT_ATTEMPTS, response or "")

    def cells(self, response: str | None) -> list[str | None]:
        """The letters found. A player who has lost must not see the rest while others play."""
        return replace(self.gallows(response), attempts=DEFAULT_ATTEMPTS + 1).cells

    def after(self, response: str | None, posted: Posted, look_up: LookUp) -> str:
        gallows = self.gallows(response)
        if gallows.is_over:
            return gallows.guessed
        guess = (posted.get("letter") or posted.get("other") or [""])[0]
        return gallows.after(hangman.check_guess(guess)).guessed

    def is_over(self, response: str) -> bool:
        return self.gallows(response).is_over

    def grade(self, response: str) -> Fraction:
        return FULL_CREDIT if self.gallows(response).is_won else NO_CREDIT

    def share(self, response: str, credit: Fraction) -> Fraction:
        attempts_left = self.gallows(response).attempts_remaining
        return credit * Fraction(attempts_left, DEFAULT_ATTEMPTS)

    def response_lines(self, response: str) -> list[str]:
        gallows = self.gallows(response)
        found = "".join(cell or "_" for cell in self.cells(response))
        misses = " ".join(guess.upper() for guess in response if guess not in gallows.letters)
        return [f"{found} (✗ {misses})" if misses else found]

    @property
    def site_words(self) -> tuple[str, ...]:
        return (PARTY_TITLE,)

    def solution_lines(self) -> list[str]:
        return [self.word]
