"""Decides each question's right choices, in the light of how the rest of the file marks them."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from trivia.formats.checks import skipping
from trivia.formats.messages import Message
from trivia.formats.prose import answers
from trivia.formats.prose.answers import Named
from trivia.formats.prose.drafts import Draft
from trivia.formats.prose.lines import marks
from trivia.formats.prose.lines.marks import Mark
from trivia.formats.text import markup
from trivia.formats.text.styled import Styled
from trivia.rules.errors import BadInput, gettext_noop

NO_ANSWER = gettext_noop("No choice is marked as right, by a * or an “ANSWER:” line.")
_MARKS_DIFFER = gettext_noop("It has several marks or answers, which point at different choices.")
_BOTH_WAYS = gettext_noop(
    "“%(answer)s” is one choice's label and another's text. It is read as “%(choice)s”."
)
_NO_HABIT = gettext_noop(
    "The answer “%(answer)s” is not the letter of a choice. Give the letter, or use --answer-is."
)
_OTHER_IN_BOLD = gettext_noop("“%(choice)s” stands out, but the answer given is another.")
_SEVERAL_STAND_OUT = gettext_noop("Several choices stand out, and all are taken as right.")
_ALL_IN_ORDER = gettext_noop("Its answer names every choice, so they are to be put in that order.")
_ALL_RIGHT = gettext_noop("Its answer names every choice, and all are taken as right.")


class Key(NamedTuple):
    """One question's choices, and the positions of the right ones."""

    # The choices, with their marks taken off so that they give nothing away.
    choices: list[Styled]
    right: list[int]
    remark: str = ""
    doubt: Message | None = None
    # Whether `right` is the order into which the choices must be put.
    is_order: bool = False


class Keys:
    """Holds what the whole file shows: which marks its author uses, and how answers are counted."""

    def __init__(self, drafts: list[Draft], answer_is: str) -> None:
        drafts = [draft for draft in drafts if draft.choices]
        self.answer_is = answer_is
        unanswered = [
            draft.choices
            for draft in drafts
            if not (draft.answers or any(map(marks.is_sure, marks.singled_out(draft.choices))))
        ]
        self.marks_of_unanswered = marks.trusted(unanswered)
        self.marks_of_all = marks.trusted([draft.choices for draft in drafts])
        has_zero = any(
            answer.text == "0" and all(choice.words.text != "0" for choice in draft.choices)
            for draft in drafts
            for answer in draft.answers
        )
        self.first_number = 0 if answer_is == "index" or (has_zero and not answer_is) else 1
        self.drafts = drafts

    def of(self, draft: Draft) -> Key:
        """Return the question's key. Raise `BadInput` if it has none, or if its marks disagree."""
        trusted = self.marks_of_all if draft.answers else self.marks_of_unanswered
        found = marks.singled_out(draft.choices)
        sure = {mark: some for mark, some in found.items() if marks.is_sure(mark)}
        likely = {mark: some for mark, some in found.items() if mark in trusted}
        said, remark, doubt = self._from_answer_lines(draft, is_marked=bool(sure))
        candidates = {tuple(sorted(some)) for some in (*said, *sure.values())}
        if not candidates:
            candidates = {tuple(some) for some in likely.values()}
            doubt = (
                Message(_SEVERAL_STAND_OUT) if any(len(each) > 1 for each in candidates) else None
            )
        if len(candidates) != 1:
            raise BadInput(_MARKS_DIFFER if candidates else NO_ANSWER)
        right = list(candidates.pop())
        if other := next((some for some in likely.values() if set(some) - set(right)), None):
            doubt = Message(_OTHER_IN_BOLD, choice=draft.choices[other[0]].words.text[:80])
        choices = _without_telling_emphasis(
            [_without_marks(choice, likely) for choice in draft.choices], right
        )
        if said and not sure and len(right) == len(choices):
            is_order = said[0] != right
            doubt = Message(_ALL_IN_ORDER if is_order else _ALL_RIGHT)
            return Key(choices, said[0], remark, doubt, is_order)
        return Key(choices, right, remark, doubt)

    def _from_answer_lines(
        self, draft: Draft, *, is_marked: bool
    ) -> tuple[list[list[int]], str, Message | None]:
        """Return the choices that each answer line names, a remark and a doubt.

        If a choice is ticked, a sentence that names no choice is only an explanation.
        """
        said, remark, doubt = [], "", None
        for answer in dict.fromkeys(map(markup.plain, draft.answers)):
            if answers.is_blank(answer):
                continue
            try:
                readings = answers.read(answer, draft.choices, first_number=self.first_number)
            except BadInput:
                if not is_marked or len(answer.split()) < answers.SENTENCE:
                    raise
                remark = answer
                continue
            right, doubt = self._label_or_words(answer, readings, draft)
            said.append(right)
            remark = readings.remark
        return said, remark, doubt

    def _label_or_words(
        self, answer: str, found: Named, draft: Draft
    ) -> tuple[list[int], Message | None]:
        """Decide whether an answer such as "2" is a choice's label or its text."""
        by_label, by_words = found.by_label, found.by_words
        is_own_label = not found.is_numeric or draft.choices[0].label.isdecimal()
        if not by_label or by_label == by_words or (is_own_label and not by_words):
            return by_label or by_words, None
        if self.answer_is:
            right = by_words if self.answer_is == "text" else by_label
            if not right:
                raise skipping.no_such_choice(answer)
            return right, None
        as_label, as_words = self.unambiguous_ways[_way(found)], self.unambiguous_ways["words"]
        if not (is_own_label or as_label > as_words) and (not by_words or as_label == as_words):
            raise BadInput(_NO_HABIT, answer=answer[:80])
        # Choices that show no letters are more likely named by their words.
        prefers_words = as_words > as_label or (as_words == as_label and not draft.choices[0].label)
        right = by_words if by_words and prefers_words else by_label
        if not by_words or (as_label > 1 and not as_words):
            return right, None
        choice = draft.choices[right[0]].words.text
        return right, Message(_BOTH_WAYS, answer=answer[:80], choice=choice[:80])

    @cached_property
    def unambiguous_ways(self) -> Counter[str]:
        """How often the file's answers can be read in only one way: as a label, or as words."""
        unambiguous_ways = Counter[str]()
        for draft in self.drafts:
            for answer in map(markup.plain, draft.answers):
                with suppress(BadInput):
                    found = answers.read(answer, draft.choices, first_number=self.first_number)
                    if not (found.by_label and found.by_words):
                        unambiguous_ways[_way(found) if found.by_label else "words"] += 1
        return unambiguous_ways


def _way(found: Named) -> str:
    return "number" if found.is_numeric else "letter"


def _without_telling_emphasis(choices: list[Styled], right: list[int]) -> list[Styled]:
    """Remove emphasis that only right choices have, since it would give them away."""
    wrong = [choice for at, choice in enumerate(choices) if at not in right]
    telling = [each for each in marks.STYLES if wrong and not any(c.share(each) for c in wrong)]
    return [choice.without(*telling) for choice in choices]


def _without_marks(choice: marks.Choice, marked: Collection[Mark]) -> Styled:
    """Remove a choice's marks, and any style that covers all of it and would make it stand out."""
    forms = [choice.words, *(choice.marks[mark] for mark in marked if mark in choice.marks)]
    words = min(forms, key=lambda form: len(form.text))
    return words.without(*(each for each in marks.STYLES if each in choice.marks or each in marked))
