"""Hangman: which guesses hit, when a game ends, and how games and players rank."""

import unicodedata
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Self

from trivia.rules.errors import AlreadyMoved, BadInput, gettext_noop
from trivia.rules.text import fold, has_control_characters, normalized

MAX_WORD = 60
MIN_ATTEMPTS = 1
MAX_ATTEMPTS = 26
DEFAULT_ATTEMPTS = 6
HIDDEN = "-"
# Unicode counts these apostrophes as letters, but no player would think to guess them.
_APOSTROPHES = "\u02b9\u02bb\u02bc\u02be\u02bf"
# This only stretches an Arabic word, though Unicode counts it as a letter too.
_TATWEEL = "\u0640"
# Five Hebrew letters have another form at the end of a word. This swaps the two forms. Greek final
# sigma and Arabic's positional forms need no table, because `fold` makes them the usual letter.
_FINALS, _USUAL = "ךםןףץ", "כמנפצ"
_OTHER_FORM = str.maketrans(_FINALS + _USUAL, _USUAL + _FINALS)


@dataclass(frozen=True)
class Gallows:
    word: str
    attempts: int
    # The guesses are kept in order, one character each, as `letter_of` returns them.
    guessed: str = ""
    pairs_final_letters: bool = True

    def _in_every_form(self, letters: str) -> str:
        return letters + letters.translate(_OTHER_FORM) if self.pairs_final_letters else letters

    @cached_property
    def letters(self) -> frozenset[str]:
        """The guesses that hit."""
        return frozenset(self._in_every_form("".join(map(letter_of, self.word))))

    @cached_property
    def _tried(self) -> str:
        return self._in_every_form(self.guessed)

    @property
    def attempts_used(self) -> int:
        return sum(guess not in self.letters for guess in self.guessed)

    @property
    def attempts_remaining(self) -> int:
        return self.attempts - self.attempts_used

    @property
    def is_won(self) -> bool:
        return self.letters <= set(self._tried)

    @property
    def is_over(self) -> bool:
        return self.is_won or self.attempts_remaining == 0

    @property
    def cells(self) -> list[str | None]:
        """The word's characters, with None in place of each that is still hidden."""
        is_over = self.is_over
        return [
            cell if is_over or letter_of(cell[0]) in self._tried else None
            for cell in _split_characters(self.word)
        ]

    @property
    def shown(self) -> str:
        return "".join(HIDDEN if cell is None else cell for cell in self.cells)

    def after(self, letter: str) -> Self:
        """Return the game after a guess. A repeated guess changes nothing."""
        if self.is_over:
            raise AlreadyMoved(gettext_noop("This game is over."))
        return self if letter in self._tried else replace(self, guessed=self.guessed + letter)

    def history(self) -> list[Self]:
        """The game as it stood after each guess."""
        return [replace(self, guessed=self.guessed[: n + 1]) for n in range(len(self.guessed))]


def letter_of(character: str) -> str:
    """Return the guess that reveals a character, or "" for spaces and signs, which always show."""
    if not character.isalnum() or character in _APOSTROPHES:
        return ""
    folded = fold(character)[:1]
    return folded if folded.isalnum() else character


def check_word(word: str) -> str:
    word = normalized(word.replace(_TATWEEL, ""))
    if len(word) > MAX_WORD:
        raise BadInput(
            gettext_noop("A word can have at most %(limit)d characters."), limit=MAX_WORD
        )
    if has_control_characters(word):
        raise BadInput(gettext_noop("A word cannot contain control or invisible characters."))
    if not any(map(letter_of, word)):
        raise BadInput(gettext_noop("A word needs at least one letter or digit."))
    return word


def check_guess(guess: str) -> str:
    cells = _split_characters(unicodedata.normalize("NFC", guess.strip()))
    if len(cells) != 1 or not letter_of(cells[0][0]):
        raise BadInput(gettext_noop("Guess exactly one letter or digit. That cost you nothing."))
    return letter_of(cells[0][0])


def _split_characters(text: str) -> list[str]:
    """Split text into characters, keeping each accent or vowel sign with its letter."""
    cells: list[str] = []
    for character in text:
        if cells and unicodedata.category(character).startswith("M"):
            cells[-1] += character
        else:
            cells.append(character)
    return cells


def game_rank(*, won: bool, attempts_used: int, finished_at: datetime) -> int:
    """Return a sort key, highest best: wins first, then fewer attempts used, then earlier games."""
    microseconds = round(finished_at.timestamp() * 1_000_000)
    return won << 60 | (MAX_ATTEMPTS - attempts_used) << 54 | (1 << 53) - microseconds


def player_rank(won: int, played: int) -> int:
    """Return a sort key, highest best: share won, then fewer games. Exact to a million games."""
    return (won << 40) // played << 20 | max(0, (1 << 20) - 1 - played)
