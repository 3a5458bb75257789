"""Gathers a typed quiz's lines into questions, before anything is known of their answers."""

import re
from dataclasses import dataclass, field

from trivia.formats.checks import blanks, skipping
from trivia.formats.prose.lines import labels, marks
from trivia.formats.prose.lines.labels import Part, Role
from trivia.formats.prose.lines.marks import Choice
from trivia.formats.text.styled import Styled
from trivia.rules.errors import BadInput, Refusal

_ARROW = re.compile(r"\s*+(?:[-=]{1,2}>|[→⇒➡👉]\ufe0f?|>(?!>)|=(?=\s))\s*+")


@dataclass
class Draft:
    """The lines of one question. The `stem` is its text, without its choices and answer."""

    first: Part
    section: str = ""
    stem: list[Part] = field(default_factory=list)
    # The lines of each choice.
    listed: list[list[Part]] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    answers: list[Styled] = field(default_factory=list)
    explanation: list[Part] = field(default_factory=list)
    # The unlabelled lines between this question and the next.
    rest: list[Part] = field(default_factory=list)
    problem: Refusal | None = None
    # Whether the answer has no label, and is known only by its place or by an arrow.
    is_answer_inferred: bool = False
    # The first unlabelled line after the answer, whatever it is later taken for.
    under_answer: Part | None = None

    @property
    def number(self) -> int | None:
        return self.first.number if self.first.role is Role.QUESTION else None

    @property
    def is_marked(self) -> bool:
        return marks.has_any([lines[0] for lines in self.listed])


def gather(parts: list[Part]) -> list[Draft]:
    gatherer = _Gatherer()
    for part in parts:
        gatherer.take(part)
    gatherer.close()
    return gatherer.drafts


def joined(parts: list[Part]) -> Styled:
    """Join lines into one text, keeping the blank lines between them."""
    pieces = []
    for part in parts:
        # A line of text keeps its indentation, which matters in code.
        line = part.paragraph.styled if part.role is Role.TEXT else part.body
        pieces += [Styled("\n" * (1 + part.paragraph.follows_blank)), line]
    return Styled.joined(pieces).strip()


class _Gatherer:
    def __init__(self) -> None:
        self.drafts: list[Draft] = []
        self.draft: Draft | None = None
        self.section = ""

    def take(self, part: Part) -> None:
        draft = self.draft
        if part.role is Role.HEADING:
            self.close()
            self.section = part.text.strip("-=*_#: ")
        elif part.role is Role.QUESTION or (draft is None and part.role is Role.TEXT):
            self._start([part])
        elif part.role is Role.TEXT and draft:
            if draft.answers and not (draft.rest or draft.explanation):
                draft.under_answer = part
            is_past_stem = draft.listed or draft.answers or draft.explanation
            (draft.rest if is_past_stem else draft.stem).append(part)
        elif part.role is Role.EXPLANATION:
            draft = draft or self._start([], part)
            self._attach_continuation(draft)
            draft.explanation += [*draft.rest, part]
            draft.rest = []
        elif part.role is Role.ANSWER:
            self._answer(draft or self._start([], part), part)
        else:
            self._choice(draft or self._start([], part), part)

    def close(self) -> None:
        if not (draft := self.draft):
            return
        self._attach_continuation(draft)
        lines = draft.rest if draft.listed else draft.stem[1:][-1:]
        arrow = _ARROW.match(lines[0].paragraph.styled.text) if lines else None
        # Several lines that start with ">" are a quotation, or commands at a prompt.
        is_quoted = not draft.listed and all(line.text[:1] == ">" for line in draft.stem[-2:])
        if arrow and not (draft.answers or draft.is_marked or is_quoted):
            line = draft.rest.pop(0) if draft.listed else draft.stem.pop()
            draft.answers.append(line.paragraph.styled[arrow.end() :])
            draft.is_answer_inferred = True
        _take_blank_answers(draft)
        _sort_and_check_letters(draft)
        draft.choices = [Choice.of(choice_text(lines), lines[0]) for lines in draft.listed]
        self.draft = None

    def _start(self, stem: list[Part], first: Part | None = None) -> Draft:
        self.close()
        self.draft = Draft(stem[0] if stem or not first else first, self.section, stem)
        self.drafts.append(self.draft)
        self.section = ""
        return self.draft

    def _start_from_rest(self, draft: Draft, part: Part) -> Draft:
        """Start a new question with the unlabelled lines after this one."""
        last = draft.rest[-1:]
        draft.rest = draft.rest[:-1]
        has_gap = any(line.paragraph.follows_blank for line in (*draft.rest, *last))
        self._attach_continuation(draft, into_explanation=has_gap)
        stem, draft.rest = draft.rest + last, []
        return self._start(stem, part)

    def _attach_continuation(self, draft: Draft, *, into_explanation: bool = True) -> None:
        """Give the last choice or the explanation the lines that continue it."""
        count = 0
        for line in draft.rest:
            is_code = "\n" in line.text
            if draft.explanation:
                continues = into_explanation and not line.paragraph.follows_blank
                continues |= not (count or draft.explanation[-1].text)
            elif draft.listed and not draft.answers:
                # Below the last choice, a line that starts like a sentence may be another question.
                is_wrapped = line.indent > draft.listed[-1][0].indent or line.text[:1].islower()
                continues = is_wrapped and not (line.paragraph.follows_blank or is_code)
                continues |= not (count or choice_text(draft.listed[-1]).text)
            else:
                continues = False
            if not continues:
                break
            count += 1
        if count:
            (draft.explanation or draft.listed[-1]).extend(draft.rest[:count])
            draft.rest = draft.rest[count:]

    def _answer(self, draft: Draft, part: Part) -> None:
        if draft.rest and not draft.answers and not draft.explanation:
            self._attach_continuation(draft)
        if draft.answers and part.paragraph.follows_blank and not draft.rest:
            draft = self._start([], part)
        elif draft.rest and (draft.answers or draft.is_marked):
            draft = self._start_from_rest(draft, part)
        elif draft.rest and not draft.explanation:
            draft.problem, draft.rest = _not_next_choice(draft.rest[0]), []
        answer = part.body
        opening = part.paragraph.styled.text[: part.start].strip()[:1]
        draft.answers.append(answer[:-1] if opening + answer.text[-1:] in {"()", "[]"} else answer)

    def _choice(self, draft: Draft, part: Part) -> None:
        last = draft.listed[-1][0] if draft.listed else None
        is_apart = any(not (line.indent or "\n" in line.text) for line in draft.rest)
        is_first = part.is_first_letter or (part.role is not Role.LETTER and is_apart)
        is_new_list = last and (part.role is not last.role or (is_first and bool(last.text)))
        if is_new_list or (draft.answers and (last or draft.rest)):
            draft = self._start_from_rest(draft, part)
        elif last and draft.explanation:
            # Feedback on one choice does not explain the question.
            draft.explanation, draft.rest = [], []
        elif last:
            gaps = [line for line in draft.rest if line.paragraph.follows_blank and not line.indent]
            if gaps and last.text and "\n" not in gaps[0].text:
                draft.problem = draft.problem or _not_next_choice(gaps[0])
            draft.listed[-1] += draft.rest
            draft.rest = []
        draft.listed.append([part])


def choice_text(lines: list[Part]) -> Styled:
    if len(lines) == 1:
        return lines[0].body
    has_code = any("\n" in line.text for line in lines)
    return Styled.joined((line.body for line in lines), "\n" if has_code else " ").strip()


def _take_blank_answers(draft: Draft) -> None:
    """Add the lines after an answer such as "Blank 1:" that give its further blanks."""
    if not (draft.answers and blanks.LABEL.match(draft.answers[0].text)):
        return
    count = 0
    for line in draft.rest:
        if not (blanks.LABEL.fullmatch(draft.answers[-1].text) or blanks.LABEL.match(line.text)):
            break
        draft.answers.append(line.body)
        count += 1
    del draft.rest[:count]


def _sort_and_check_letters(draft: Draft) -> None:
    """Sort choices that were set in columns, and check that no letter is missing."""
    if not (draft.listed and draft.listed[0][0].role is Role.LETTER):
        return
    firsts = [lines[0] for lines in draft.listed]
    if len({first.paragraph.where for first in firsts}) < len(firsts):
        draft.listed.sort(key=lambda lines: labels.positions(lines[0].label)[0])
    for at, lines in enumerate(draft.listed):
        if at not in labels.positions(lines[0].label):
            draft.problem = draft.problem or _not_next_choice(lines[0])
            return


def _not_next_choice(line: Part) -> BadInput:
    return BadInput(skipping.NOT_NEXT_CHOICE, line=line.paragraph.where.number)
