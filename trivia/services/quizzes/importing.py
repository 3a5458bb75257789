"""Importing a file into a quiz: adding its new questions and updating the changed ones."""

import hashlib
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.formats.records import ClipRecord, QuestionRecord
from trivia.models import Quiz, QuizQuestion
from trivia.rules.errors import AlreadyMoved, BadInput, NotAllowed
from trivia.rules.kinds.base import Kind
from trivia.rules.kinds.choice import Choice
from trivia.rules.text import normalized
from trivia.services import games, renaming
from trivia.services.media.clips import PreparedClip
from trivia.services.quizzes import editing, matching
from trivia.services.transfer import importing

_DETAILS = ("clue1", "clue2", "explanation", "source", "seconds")
# The changes that are made by giving the question a new `Kind`.
_ANSWERS = {"kind", "correct", "choices", "unit", "switches"}
_QUIZ_CHANGED = gettext_noop(
    "Nothing was imported, because the quiz has changed since the preview, or a corrected "
    "answer now matches another of its questions. Check it again."
)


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
        """None where a guess could mark a wrong answer as right, so the owner must choose."""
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


def carry_out(
    quiz: Quiz,
    plan: Plan,
    now: datetime,
    *,
    chosen: Mapping[int, str],
    checksum_seen: str,
    idempotency_key: str,
    title: str = "",
    dry_run: bool = False,
) -> Counter[Action]:
    """Take every step or none, and count them. `chosen` has the owner's choices by step number."""
    _refuse_repeat(quiz, idempotency_key)
    if checksum_seen and checksum_seen != plan.checksum:
        raise NotAllowed(_QUIZ_CHANGED)
    actions = [(step, _action(step, chosen.get(step.number))) for step in plan.steps]
    records = [step.match.record for step, action in actions if action == Action.ADD]
    # The limit is checked early because re-encoding the pictures is slow.
    editing.check_capacity(quiz, len(records))
    new = [_from_record(record) for record in records]
    updated = [
        _updated(step.match.stored, step.match.record, set(step.changes))
        for step, action in actions
        if action == Action.UPDATE and step.match.stored
    ]
    done = Counter(action for _, action in actions)
    if dry_run:
        return done
    try:
        with transaction.atomic():
            # Another tab may have got here first, with other corrections.
            games.lock_player(quiz.owner)
            _refuse_repeat(quiz, idempotency_key)
            editing.add(quiz, new, now, idempotency_key=idempotency_key)
            if title:
                renaming.rename(quiz, title=title, title_seen=quiz.title)
            for question in updated:
                editing.update(question, now, revision_seen=question.revision)
    except editing.ChangedElsewhere:
        raise NotAllowed(_QUIZ_CHANGED) from None
    return done


def _refuse_repeat(quiz: Quiz, idempotency_key: str) -> None:
    if editing.is_repeat(quiz, idempotency_key):
        raise AlreadyMoved(gettext_noop("That import is done."))


def _action(step: Step, chosen: str | None) -> Action:
    if action := next((each for each in step.options if each == chosen), step.default):
        return action
    raise BadInput(
        gettext_noop("Nothing was imported yet. Choose what to do with %(where)s."),
        where=step.match.record.where,
    )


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
    seen = _with_indentation if is_formatted else normalized
    changes: dict[str, tuple[Any, Any]] = {
        name: (getattr(stored, name), new)
        for name, new in given.items()
        if new and seen(str(new)) != seen(str(getattr(stored, name)))
    }
    if is_formatted != stored.is_formatted:
        changes["is_formatted"] = (stored.is_formatted, is_formatted)
    changes |= _answer_changes(stored, compared, record, seen)
    if match.has_new_picture:
        changes["picture"] = (None, None)
    if record.clip and not _has_clip(stored, record.clip):
        changes["clip"] = (None, None)
    return changes


def _has_clip(stored: QuizQuestion, clip: ClipRecord) -> bool:
    details = (stored.clip_description, stored.clip_start, stored.clip_end)
    is_alike = details == (clip.description, clip.start, clip.end)
    return is_alike and editing.digest(stored.clip) == hashlib.sha256(clip.file.data).digest()


def _set_clip(question: QuizQuestion, clip: ClipRecord) -> None:
    question.clip, question.clip_length = PreparedClip(clip.file), clip.file.seconds
    question.clip_description = clip.description
    question.clip_start, question.clip_end = clip.start, clip.end


def _answer_changes(
    stored: QuizQuestion,
    compared: QuestionRecord,
    record: QuestionRecord,
    seen: Callable[[str], str],
) -> dict[str, tuple[Any, Any]]:
    old, new = stored.as_kind(), _new_kind(stored, compared)
    before, after = old.written(), new.written()
    changes: dict[str, tuple[Any, Any]] = {}
    if old.name != new.name:
        changes["kind"] = (old.title, new.title)
    if matching.answer_of(old) != matching.answer_of(new):
        changes["correct"] = (" / ".join(before.correct), " / ".join(after.correct))
    entries = [sorted(map(seen, (*each.correct, *each.wrong))) for each in (before, after)]
    if (before.wrong or after.wrong) and entries[0] != entries[1]:
        changes["choices"] = (editing.answers_in_words(old), editing.answers_in_words(record.kind))
    if before.unit != after.unit:
        changes["unit"] = (before.unit, after.unit)
    if before.switches != after.switches:
        changes["switches"] = (", ".join(before.switches), ", ".join(after.switches))
    return changes


def _with_indentation(text: str) -> str:
    return "\n".join(map(str.rstrip, unicodedata.normalize("NFC", text).splitlines()))


def _new_kind(stored: QuizQuestion, record: QuestionRecord) -> Kind:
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


def _updated(stored: QuizQuestion, record: QuestionRecord, fields: set[str]) -> QuizQuestion:
    # The plan's own question stays as it is, to be shown again if the import is refused.
    question = copy(stored)
    for name in fields - _ANSWERS - {"picture", "clip"}:
        setattr(question, name, getattr(record, name))
    if "picture" in fields:
        new = _from_record(record)
        question.picture, question.picture_alt = new.picture.file, new.picture_alt
    if record.clip and "clip" in fields:
        _set_clip(question, record.clip)
    # A sheet lists the right choices first, so unchanged answers keep the author's order.
    if record.is_choice or fields & _ANSWERS:
        question.set_kind(_new_kind(stored, record))
    return question


def _from_record(record: QuestionRecord) -> QuizQuestion:
    try:
        question = importing.question_from(record)
    except BadInput as refusal:
        raise BadInput(
            gettext_noop("%(where)s: %(problem)s"), where=record.where, problem=refusal
        ) from None
    content = question.content() | {"picture": question.picture.file if record.picture else ""}
    new = QuizQuestion(**content, seconds=record.seconds, section=record.section)
    new.set_kind(record.kind_as_listed)
    if record.clip:
        _set_clip(new, record.clip)
    return new
