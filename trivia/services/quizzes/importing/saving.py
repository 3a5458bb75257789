"""Carrying out an import's plan: adding the new questions and updating the changed ones."""

from collections import Counter
from collections.abc import Mapping
from copy import copy
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.formats.records import ClipRecord, QuestionRecord
from trivia.models import Quiz, QuizQuestion
from trivia.rules.errors import AlreadyMoved, BadInput, NotAllowed
from trivia.services import games, renaming
from trivia.services.media.clips import PreparedClip
from trivia.services.quizzes import editing
from trivia.services.quizzes.importing.planning import Action, Plan, Step, merged_kind
from trivia.services.transfer import importing

# The changes that are made by giving the question a new `Kind`.
_KIND_FIELDS = {"kind", "correct", "choices", "unit", "switches"}
_QUIZ_CHANGED = gettext_noop(
    "Nothing was imported, because the quiz has changed since the preview, or a corrected "
    "answer now matches another of its questions. Check it again."
)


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


def _updated(stored: QuizQuestion, record: QuestionRecord, fields: set[str]) -> QuizQuestion:
    # The plan's own question stays as it is, to be shown again if the import is refused.
    question = copy(stored)
    for name in fields - _KIND_FIELDS - {"picture", "clip"}:
        setattr(question, name, getattr(record, name))
    if "picture" in fields:
        new = _from_record(record)
        question.picture, question.picture_alt = new.picture.file, new.picture_alt
    if record.clip and "clip" in fields:
        _set_clip(question, record.clip)
    # A sheet lists the right choices first, so unchanged answers keep the author's order.
    if record.is_choice or fields & _KIND_FIELDS:
        question.set_kind(merged_kind(stored, record))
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


def _set_clip(question: QuizQuestion, clip: ClipRecord) -> None:
    question.clip, question.clip_length = PreparedClip(clip.file), clip.file.seconds
    question.clip_description = clip.description
    question.clip_start, question.clip_end = clip.start, clip.end
