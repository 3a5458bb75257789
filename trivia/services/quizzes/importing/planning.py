"""What an import would do with each question of a file, and what the owner must choose."""

import hashlib
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from trivia.formats.records import ClipRecord, QuestionRecord
from trivia.models import Quiz, QuizQuestion
from trivia.rules.kinds.base import Kind
from trivia.rules.kinds.choice import Choice
from trivia.rules.text import normalized
from trivia.services.quizzes import editing
from trivia.services.quizzes.importing import matching

_DETAILS = ("clue1", "clue2", "explanation", "source", "seconds")


class Action(StrEnum):
    ADD = "add"
    UPDATE = "update"
    LEAVE_OUT = "leave_out"
    # The quiz has the question already.
    NOTHING = "nothing"


@dataclass(frozen=True)
class Step:
    """What an import does with one question of the file."""

    # The question's place among the file's, and that of `match.stored` in the quiz, from 1.
    number: int
    stored_number: int | None
    match: matching.Match
    # The old and the new value of each field in which the file differs from `match.stored`.
    changes: dict[str, tuple[Any, Any]]

    @property
    def is_same(self) -> bool:
        return self.match.is_repeat or (self.match.is_certain and not self.changes)

    @property
    def default(self) -> Action | None:
        """It is None if the owner must choose, because a guess could make a wrong answer right."""
        match, stored = self.match, self.match.stored
        if self.is_same:
            return Action.NOTHING
        if not stored or match.likeness is matching.Likeness.SLIGHT:
            return None if match.is_contradicted else Action.ADD
        if match.likeness is matching.Likeness.UNSURE:
            return None
        # Without the picture or the clip, the file may be asking the same words about another one.
        is_picture_unseen = stored.picture and not match.record.picture
        is_risky = match.is_contradicted or is_picture_unseen or stored.clip
        # Many questions differ only in their clips, as "Name this tune" does.
        is_other_clip = stored.clip and "clip" in self.changes
        return None if (is_risky and "correct" in self.changes) or is_other_clip else Action.UPDATE

    @property
    def options(self) -> list[Action]:
        """What the owner may choose from. It is empty if there is nothing to decide."""
        if self.is_same or not (self.match.stored or self.match.is_contradicted):
            return []
        if not self.match.stored:
            return [Action.ADD, Action.LEAVE_OUT]
        if self.match.is_certain and self.default:
            return [Action.UPDATE, Action.LEAVE_OUT]
        return [Action.UPDATE, Action.ADD, Action.LEAVE_OUT]


@dataclass(frozen=True)
class Plan:
    steps: list[Step]

    @property
    def checksum(self) -> str:
        """This differs once the quiz has changed in a way that matters to the import."""
        matched = [(step.number, step.match.stored) for step in self.steps]
        versions = [(number, each.pk, each.revision) for number, each in matched if each]
        return hashlib.sha256(repr(versions).encode()).hexdigest()


def plan(quiz: Quiz, records: Sequence[QuestionRecord]) -> Plan:
    """Compare a file with the quiz. The file must have been read with the `for_quiz` option."""
    questions = list(quiz.questions.all())
    numbers = {question.pk: number for number, question in enumerate(questions, start=1)}
    headings = {question.section for question in questions}
    steps = [
        Step(
            number, numbers[each.stored.pk] if each.stored else None, each, _changes(each, headings)
        )
        for number, each in enumerate(matching.match(questions, records), start=1)
    ]
    return Plan(steps)


def _changes(match: matching.Match, headings: set[str]) -> dict[str, tuple[Any, Any]]:
    """What the file leaves empty is no change, as in the bank."""
    stored, record, compared = match.stored, match.record, match.compared
    if not stored:
        return {}
    given = {name: getattr(record, name) for name in _DETAILS}
    given["text"] = compared.text
    given["value"] = record.has_value and record.value
    # A sheet may repeat a heading on every row, which must not start the section a second time.
    given["section"] = record.section not in headings and record.section
    is_formatted = record.is_formatted or (
        stored.is_formatted and "is_formatted" not in record.stated
    )
    as_compared = _with_indentation if is_formatted else normalized
    changes: dict[str, tuple[Any, Any]] = {
        name: (getattr(stored, name), new)
        for name, new in given.items()
        if new and as_compared(str(new)) != as_compared(str(getattr(stored, name)))
    }
    if is_formatted != stored.is_formatted:
        changes["is_formatted"] = (stored.is_formatted, is_formatted)
    changes |= _answer_changes(stored, compared, record, as_compared)
    if match.has_new_picture:
        changes["picture"] = (None, None)
    if record.clip and not _has_clip(stored, record.clip):
        changes["clip"] = (None, None)
    return changes


def _has_clip(stored: QuizQuestion, clip: ClipRecord) -> bool:
    details = (stored.clip_description, stored.clip_start, stored.clip_end)
    is_alike = details == (clip.description, clip.start, clip.end)
    return is_alike and editing.digest(stored.clip) == hashlib.sha256(clip.file.data).digest()


def _answer_changes(
    stored: QuizQuestion,
    compared: QuestionRecord,
    record: QuestionRecord,
    as_compared: Callable[[str], str],
) -> dict[str, tuple[Any, Any]]:
    old, new = stored.as_kind(), merged_kind(stored, compared)
    before, after = old.written(), new.written()
    changes: dict[str, tuple[Any, Any]] = {}
    if old.name != new.name:
        changes["kind"] = (old.title, new.title)
    if matching.answer_of(old) != matching.answer_of(new):
        changes["correct"] = (" / ".join(before.correct), " / ".join(after.correct))
    entries = [sorted(map(as_compared, (*each.correct, *each.wrong))) for each in (before, after)]
    if (before.wrong or after.wrong) and entries[0] != entries[1]:
        changes["choices"] = (editing.answers_in_words(old), editing.answers_in_words(record.kind))
    if before.unit != after.unit:
        changes["unit"] = (before.unit, after.unit)
    if before.switches != after.switches:
        changes["switches"] = (", ".join(before.switches), ", ".join(after.switches))
    return changes


def _with_indentation(text: str) -> str:
    return "\n".join(map(str.rstrip, unicodedata.normalize("NFC", text).splitlines()))


def merged_kind(stored: QuizQuestion, record: QuestionRecord) -> Kind:
    """The record's kind, with what the file does not say taken from the stored question."""
    if record.kind_name != stored.kind:
        return record.kind
    if not record.is_choice:
        old = stored.as_kind().written()
        unsaid = {"unit", "switches"} - record.stated
        return replace(
            record, **{name: getattr(record, name) or getattr(old, name) for name in unsaid}
        ).kind
    # The author's order is kept if the choices are the same.
    if set(stored.choices) == {record.correct, *record.wrong}:
        return Choice(tuple(stored.choices), stored.choices.index(record.correct))
    return Choice.of(record.correct, record.wrong, stored.correct_position)
