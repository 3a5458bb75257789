"""A question with a short answer to type."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Self

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import entries
from trivia.rules.kinds.base import FULL_CREDIT, NO_CREDIT, Kind, Posted, Written
from trivia.rules.text import spelling

_MAX_ACCEPTED = 20
EXACT = "exact"
FORGIVES_TYPOS = "forgives typos"
# In a normalised answer, this prefix stands for any article. No other starts with a space.
_ANY_ARTICLE = " "


@dataclass(frozen=True)
class Typed(Kind):
    """A response is the `text` that the form posts. With no accepted answer, the owner marks it."""

    name = "typed"
    title = gettext_noop("Typed answer")
    instruction = gettext_noop("Type your answer.")
    switches = (EXACT, FORGIVES_TYPOS)
    is_typed = True

    accepted: tuple[str, ...]
    is_exact: bool = False
    forgives_typos: bool = False
    # The language of the sitting, whose articles apply. It is empty in a quiz and on old cards.
    language: str = ""

    @classmethod
    def from_written(cls, written: Written, decimal_mark: str = "") -> Self:
        if written.wrong:
            raise BadInput(gettext_noop("A typed question cannot have wrong answers."))
        return cls(written.correct, EXACT in written.switches, FORGIVES_TYPOS in written.switches)

    def written(self) -> Written:
        switches = (EXACT,) * self.is_exact + (FORGIVES_TYPOS,) * self.forgives_typos
        return Written(self.accepted, switches=switches)

    def check(self) -> None:
        if len(self.accepted) > _MAX_ACCEPTED:
            message = gettext_noop("It has more than %(limit)d accepted answers.")
            raise BadInput(message, limit=_MAX_ACCEPTED)
        entries.check_lines(self.accepted)
        if self.is_exact and self.forgives_typos:
            raise BadInput(gettext_noop("A question cannot both be exact and forgive typos."))

    def in_language(self, language: str) -> Self:
        return replace(self, language=language)

    def parse(self, posted: Posted) -> str:
        return entries.typed_text(posted, entries.MAX_ENTRY)

    def grade(self, response: str) -> Fraction | None:
        if not self.accepted:
            return None
        is_right = self.marking_key(response) in self._right_keys or (
            self.forgives_typos and self._is_typo(response)
        )
        return FULL_CREDIT if is_right else NO_CREDIT

    def marking_key(self, response: str) -> str:
        forms = self._forms(response)
        return next((self._right_keys[f] for f in forms if f in self._right_keys), forms[0])

    def closeness(self, response: str) -> float:
        ours = self._phrase(response).bare
        theirs = (self._phrase(each).bare for each in self.accepted)
        return max((spelling.closeness(ours, each) for each in theirs), default=0)

    def response_lines(self, response: str) -> list[str]:
        return [response]

    def solution_lines(self) -> list[str]:
        return list(self.accepted[:1])

    def _phrase(self, text: str) -> spelling.Phrase:
        return spelling.phrase(text, self.language)

    def _is_typo(self, response: str) -> bool:
        ours = self._phrase(response)
        return any(
            ours.agrees_with(theirs) and spelling.is_typo(ours.bare, theirs.bare)
            for theirs in map(self._phrase, self.accepted)
        )

    def _forms(self, text: str) -> tuple[str, ...]:
        """The text's normalised forms. The first groups wrong answers, so it keeps the article."""
        if self.is_exact:
            return (spelling.exact_form(text),)
        article, bare, whole = self._phrase(text)
        if article:
            return spelling.joined_form(whole), _ANY_ARTICLE + spelling.joined_form(bare)
        return spelling.loose_forms(whole)

    @cached_property
    def _right_keys(self) -> dict[str, str]:
        """Map each normalised form of an accepted answer to its marking key."""
        keys: dict[str, str] = {}
        for answer in self.accepted:
            article, bare, whole = self._phrase(answer)
            if article and not self.is_exact:
                key = spelling.joined_form(bare)
                keys |= {key: key, spelling.joined_form(whole): key}
            else:
                keys |= {form: form for form in self._forms(answer)}
                keys |= {_ANY_ARTICLE + form: form for form in self._forms(answer)}
        return keys
