"""A round of Stop!, in which everyone gets the same letter and categories."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any, Self

from trivia.rules import stop
from trivia.rules.errors import BadInput, NotAllowed, gettext_noop
from trivia.rules.kinds import entries
from trivia.rules.kinds.base import Posted, Written
from trivia.rules.kinds.moves import LookUp, PlayedInMoves
from trivia.rules.stop import together
from trivia.rules.stop.together import COMMON_ARABIC_LETTERS, COMMON_LETTERS, Sheet, Word
from trivia.rules.text import is_arabic, normalized

PARTY_TITLE = gettext_noop("Stop!")
MAX_CATEGORY = 40
# The form's button that calls Stop!
CALL = "stop"


@dataclass(frozen=True)
class Stop(PlayedInMoves):
    """The form posts any of `word0`, `word1` and so on, and perhaps CALL.

    A response has a `Word` for each category as `words`, the number of `checks` used, and whether
    the player `has_called`.
    """

    name = "stop"
    title = gettext_noop("Stop!")
    instruction = gettext_noop("Fill every field with a word that starts with the letter.")
    is_typed = True

    categories: tuple[str, ...]
    # Without a letter, each room draws its own.
    letter: str = ""
    # The language of the sitting. Its articles apply to categories that have no word list.
    language: str = ""

    @classmethod
    def from_written(cls, written: Written, decimal_mark: str = "") -> Self:
        """The categories are written as the right answers, and the letter as the unit."""
        if written.wrong:
            raise BadInput(gettext_noop("A Stop! round has categories, and no wrong answers."))
        letter = normalized(written.unit)
        return cls(written.correct, letter.upper() if len(letter.upper()) == 1 else letter)

    def written(self) -> Written:
        return Written(self.categories, unit=self.letter)

    def check(self) -> None:
        if not 1 <= len(self.categories) <= entries.MAX_ITEMS:
            message = gettext_noop("A Stop! round needs one to eight categories, one a line.")
            raise BadInput(message)
        entries.check_distinct(self.categories)
        if long := next((each for each in self.categories if len(each) > MAX_CATEGORY), None):
            message = gettext_noop("“%(entry)s…” is over %(limit)d characters.")
            raise BadInput(message, entry=long[:MAX_CATEGORY], limit=MAX_CATEGORY)
        if self.letter and not (len(self.letter) == 1 and self.letter.isalpha()):
            raise BadInput(gettext_noop("A Stop! round takes one letter, or none to draw one."))

    def dealt(self, rng: Random) -> Self:
        are_arabic = all(map(is_arabic, self.categories))
        letters = COMMON_ARABIC_LETTERS if are_arabic else COMMON_LETTERS
        return replace(self, letter=self.letter or rng.choice(letters))

    def in_language(self, language: str) -> Self:
        return replace(self, language=language)

    def words(self, response: Any) -> list[Word]:
        if not response:
            return [Word()] * len(self.categories)
        return [Word(*each) for each in response["words"]]

    def with_words(self, response: Any, words: Sheet) -> dict[str, Any]:
        unplayed = {"checks": 0, "has_called": False}
        return {**(response or unplayed), "words": [list(word) for word in words]}

    def response_with_only(self, at: int, word: Word) -> dict[str, Any]:
        """A response that has just that word, as the host marks it."""
        words = self.words(None)
        words[at] = Word(word.text, word.verdict)
        return self.with_words(None, words)

    def after(self, response: Any, posted: Posted, look_up: LookUp) -> dict[str, Any]:
        words = self.words(response)
        response = self.with_words(response, words)
        saved = [word.text for word in words]
        texts = [stop.tidy((posted.get(f"word{at}") or [old])[0]) for at, old in enumerate(saved)]
        if texts != saved:
            self._check_can_change(response)
            listed = look_up(self.categories, texts)
            words = together.judge(self.letter, texts, listed, self.language)
            response = self.with_words(response, words) | {"checks": response["checks"] + 1}
        is_calling = CALL in posted and self.allows_call(words)
        return {**response, "has_called": response["has_called"] or is_calling}

    def _check_can_change(self, response: Any) -> None:
        if response["has_called"]:
            raise NotAllowed(gettext_noop("You have called Stop!, so your words stay as they are."))
        if response["checks"] >= stop.MAX_CHECKS:
            message = gettext_noop("A round takes %(limit)d changes. Your saved words count.")
            raise NotAllowed(message, limit=stop.MAX_CHECKS)

    def allows_call(self, words: Sequence[Word]) -> bool:
        return all(word.allows_call for word in words)

    def is_over(self, response: Any) -> bool:
        return bool(response["has_called"])

    def grade(self, response: Any) -> Fraction | None:
        words = self.words(response)
        if any(word.is_waiting for word in words):
            return None
        return Fraction(sum(word.counts for word in words), len(words))

    @property
    def own_points(self) -> int:
        return stop.points_for(is_valid=True, is_unique=True) * len(self.categories)

    def share(self, response: Any, credit: Fraction) -> Fraction:
        return Fraction(sum(word.points for word in self.words(response)), self.own_points)

    def unscored(self, response: Any) -> Any:
        words = [word._replace(is_accepted=None, points=0) for word in self.words(response)]
        return response and self.with_words(response, words)

    def response_lines(self, response: Any) -> list[str]:
        return [
            f"{category}: {word.text}" + (f" (+{word.points})" if word.points else "")
            for category, word in zip(self.categories, self.words(response), strict=True)
            if word.text
        ]

    @property
    def site_words(self) -> tuple[str, ...]:
        return (PARTY_TITLE,)

    def solution_lines(self) -> list[str]:
        return []
