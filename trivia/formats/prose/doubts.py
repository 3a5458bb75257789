"""Warns of an answer that is inferred in an unusual way, or has text left over beside it."""

from collections import Counter
from itertools import pairwise, takewhile
from typing import NamedTuple, Self

from trivia.formats.checks import fit
from trivia.formats.messages import Message
from trivia.formats.prose.drafts import Draft
from trivia.formats.prose.lines import labels
from trivia.formats.prose.lines.labels import Role
from trivia.formats.records import excerpt
from trivia.rules.errors import gettext_noop

_INFERRED = gettext_noop(
    "Its answer is inferred from how its lines are placed, and too few of the other questions are "
    "written that way. Letter any choices, and add a line such as “Answer: B”."
)
_NO_NUMBER = gettext_noop(
    "It has no number, unlike most of the questions, so it may only be part of an explanation."
)
_TWO_IN_ONE = gettext_noop("It seems to hold two questions, and the first has no answer.")
_LEFT_OVER = gettext_noop(
    "The text “%(text)s” under it may be part of its answer or its choices, but is not read so. "
    "If it explains the answer, put “Explanation:” before it."
)


class _Shape(NamedTuple):
    """Which parts of a question are known only by their position, having no label."""

    has_bare_choices: bool
    has_bare_answer: bool

    @classmethod
    def of(cls, draft: Draft) -> Self:
        # A tick, or an answer in the choice's own words, does not depend on the choice's place.
        texts = {choice.words.text.casefold() for choice in draft.choices}
        is_by_place = any(answer.text.casefold() not in texts for answer in draft.answers)
        return cls(bool(texts) and is_by_place and not draft.listed, draft.is_answer_inferred)


class Doubts:
    """Compares each question with the way in which most of the file's questions are written."""

    def __init__(self, drafts: list[Draft]) -> None:
        # Questions that are marked outright say nothing against the way that the others are read.
        shapes = [_Shape.of(draft) for draft in drafts if not _is_marked_outright(draft)]
        self.usual = {
            shape
            for shape, count in Counter(shapes).items()
            if fit.is_usual(count, len(shapes)) and (count > fit.SLIPS or 2 * count >= len(drafts))
        }
        self.are_numbered = 2 * sum(draft.number is not None for draft in drafts) > len(drafts)
        # These lines were taken to start a question, although a blank line follows them.
        self.strays = {
            draft.stem[0].paragraph.where
            for draft in drafts
            if any(line.paragraph.follows_blank for line in draft.stem[1:])
            and not draft.stem[0].asks
        }

    def about(self, draft: Draft, right: list[int]) -> Message | None:
        """Return a warning about the question, if it needs one."""
        if text := self._left_over(draft, right):
            return Message(_LEFT_OVER, text=excerpt(text))
        if _holds_two(draft):
            return Message(_TWO_IN_ONE)
        shape = _Shape.of(draft)
        if any(shape) and shape not in self.usual:
            return Message(_INFERRED)
        if self.are_numbered and draft.first.role is Role.TEXT and not draft.choices:
            return Message(_NO_NUMBER)
        return None

    def _left_over(self, draft: Draft, right: list[int]) -> str:
        """Return a line that is lost from the question's block, or that names a wrong choice."""
        lost = draft.rest
        if line := draft.under_answer:
            said = {line.text.casefold(), labels.read(line.paragraph).text.casefold()} - {""}
            for at, choice in enumerate(draft.choices):
                if at not in right and said & {choice.label, choice.words.text.casefold()}:
                    return line.text
            lost = [line] if line.paragraph.where in self.strays else lost
        block = takewhile(lambda each: not each.paragraph.follows_blank, lost)
        return next((each.text for each in block if any(map(str.isalnum, each.text))), "")


def _holds_two(draft: Draft) -> bool:
    """Whether a question with a list under it comes before another, after a blank line."""
    has_list = False
    for before, line in pairwise(draft.stem):
        if has_list and line.asks and line.paragraph.follows_blank:
            return True
        has_list |= before.asks and labels.read(line.paragraph).role is Role.BULLET
    return False


def _is_marked_outright(draft: Draft) -> bool:
    """Whether the question's answer is stated, with nothing inferred from position."""
    has_content = draft.answers or draft.choices
    return bool(has_content) and not draft.problem and not any(_Shape.of(draft))
