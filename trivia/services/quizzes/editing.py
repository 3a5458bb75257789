"""Changing a quiz's questions. Edits carry a revision, so two tabs cannot overwrite each other."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from django.db import transaction
from django.db.models import F, Max, Sum
from django.db.models.fields.files import FieldFile
from django.utils.translation import gettext_noop

from trivia.formats.messages import Message
from trivia.models import Quiz, QuizQuestion
from trivia.rules import quizzes as rules
from trivia.rules.errors import NotAllowed, NotFound
from trivia.rules.kinds.base import Kind
from trivia.services import games
from trivia.services.site import idempotency, rate_limits

IDEMPOTENCY_KEYS_KEPT = 20


class ChangedElsewhere(NotAllowed):
    """Another browser tab has changed or removed the question."""


@transaction.atomic
def add(
    quiz: Quiz, questions: Sequence[QuizQuestion], now: datetime, *, idempotency_key: str = ""
) -> list[QuizQuestion]:
    """Append all the questions or none, and return those added. A repeated request adds none."""
    quiz = _lock(quiz, now)
    idempotency_key = idempotency.row_key(quiz.owner, idempotency_key)
    if idempotency_key in quiz.tickets:
        return []
    check_capacity(quiz, len(questions))
    last = quiz.questions.aggregate(last=Max("position", default=0))["last"]
    for position, question in enumerate(questions, start=last + 1):
        question.quiz, question.position = quiz, position
    _check_quota(quiz, questions, now)
    quiz.tickets = [*quiz.tickets[-IDEMPOTENCY_KEYS_KEPT:], idempotency_key]
    quiz.save(update_fields=["tickets"])
    return QuizQuestion.objects.bulk_create(questions)


def is_repeat(quiz: Quiz, idempotency_key: str) -> bool:
    """Whether `add` has already carried out the request with this key."""
    keys = Quiz.objects.filter(pk=quiz.pk).values_list("tickets", flat=True).first() or ()
    return idempotency.row_key(quiz.owner, idempotency_key) in keys


def check_capacity(quiz: Quiz, count: int) -> None:
    room = rules.MAX_QUESTIONS - quiz.questions.count()
    if count > room:
        raise NotAllowed(
            gettext_noop(
                "A quiz holds %(limit)d questions, and this one has room for %(room)d more."
            ),
            limit=rules.MAX_QUESTIONS,
            room=room,
        )


@transaction.atomic
def update(question: QuizQuestion, now: datetime, *, revision_seen: int) -> None:
    quiz = _lock(question.quiz, now)
    stored = find(quiz, question.pk)
    if stored.revision != revision_seen and _as_edited(stored) != _as_edited(question):
        raise ChangedElsewhere(
            gettext_noop(
                "Another tab changed this question to “%(text)s” (%(answers)s). "
                "Save again to replace that with what you have here."
            ),
            text=stored.text,
            answers=_in_words(stored.as_kind()),
        )
    _check_quota(quiz, [question], now, freed=stored.picture_bytes + stored.clip_bytes)
    question.position, question.revision = stored.position, stored.revision + 1
    question.save()


@transaction.atomic
def remove(
    quiz: Quiz, question_id: int, now: datetime, *, revision_seen: int
) -> list[QuizQuestion]:
    """Remove a question, and return the one that takes over its section heading, if any."""
    quiz = _lock(quiz, now)
    question = quiz.questions.filter(pk=question_id).first()
    if question is None:
        return []
    if question.revision != revision_seen:
        raise ChangedElsewhere(gettext_noop("Another tab changed that question, so it was kept."))
    heirs = _section_of(quiz, question)[1:2] if question.section else []
    for heir in heirs:
        _pass_heading(question, heir)
    question.delete()
    return heirs


@transaction.atomic
def move(
    quiz: Quiz, question_id: int, now: datetime, *, before_id: int | None
) -> list[QuizQuestion]:
    """Move a question before another one, or to the end. Repeating the request is harmless.

    A heading stays at the top of its section. Returns the questions that lost or gained one.
    """
    quiz = _lock(quiz, now)
    question = find(quiz, question_id)
    before = None if before_id is None else find(quiz, before_id)
    if before in (question, quiz.questions.filter(position__gt=question.position).first()):
        return []
    first, *others = _section_of(quiz, question)
    changed = []
    if first.section and others and question == first:
        changed = _pass_heading(question, others[0])
    elif first.section and before == first:
        changed = _pass_heading(first, question)
    if before is None:
        question.position = quiz.questions.aggregate(last=Max("position"))["last"] + 1
    else:
        question.position = before.position
        quiz.questions.filter(position__gte=question.position).update(position=F("position") + 1)
    question.save(update_fields=["position"])
    return changed


def _section_of(quiz: Quiz, question: QuizQuestion) -> list[QuizQuestion]:
    section: list[QuizQuestion] = []
    for each in quiz.questions.all():
        if each.section:
            if question in section:
                break
            section = []
        section.append(each)
    return section


def _pass_heading(giver: QuizQuestion, taker: QuizQuestion) -> list[QuizQuestion]:
    giver.section, taker.section = "", giver.section
    for question in (giver, taker):
        question.revision += 1
        question.save(update_fields=["section", "revision"])
    return [giver, taker]


def find(quiz: Quiz, question_id: int) -> QuizQuestion:
    try:
        return quiz.questions.get(pk=question_id)
    except QuizQuestion.DoesNotExist:
        raise ChangedElsewhere(gettext_noop("That question was removed in another tab.")) from None


def _lock(quiz: Quiz, now: datetime) -> Quiz:
    # The owner is locked rather than the quiz, because the limit on files spans all their quizzes.
    owner = games.lock_player(quiz.owner)
    if not owner.quizzes.filter(pk=quiz.pk).update(changed_at=now):
        raise NotFound(gettext_noop("This quiz has been deleted."))
    return owner.quizzes.get(pk=quiz.pk)


def _as_edited(question: QuizQuestion) -> tuple[object, ...]:
    return (
        question.content() | {"picture": digest(question.picture)},
        question.as_kind(),
        question.seconds,
        question.section,
        digest(question.clip),
        question.clip_description,
        question.clip_start,
        question.clip_end,
    )


def digest(file: FieldFile) -> bytes:
    """Files are compared by content, because one that is sent twice gets two names."""
    if file:
        with suppress(FileNotFoundError), file.open("rb"):
            return hashlib.sha256(file.read()).digest()
    return b""


def answers_in_words(kind: Kind) -> str:
    written = kind.written()
    return " / ".join(kind.shown or (*written.correct, *written.wrong))


def _in_words(kind: Kind) -> Message:
    title = Message(kind.title)
    if answers := answers_in_words(kind):
        return Message(gettext_noop("%(kind)s: %(answers)s"), kind=title, answers=answers)
    return title


def _check_quota(
    quiz: Quiz, questions: Sequence[QuizQuestion], now: datetime, freed: int = 0
) -> None:
    """A quiz's files count against its owner, whoever adds them."""
    for question in questions:
        with suppress(FileNotFoundError):  # A lost file must not block editing.
            question.picture_bytes = question.picture.size if question.picture else 0
        with suppress(FileNotFoundError):
            question.clip_bytes = question.clip.size if question.clip else 0
    # A replaced file leaves the quota at once, but stays on the disk until housekeeping.
    for limit, files in (
        (rate_limits.NEW_PICTURES, [question.picture for question in questions]),
        (rate_limits.NEW_CLIPS, [question.clip for question in questions]),
    ):
        for file in files:
            if file and not file._committed:
                limit.consume(str(quiz.owner_id), now)
    added = sum(question.picture_bytes + question.clip_bytes for question in questions) - freed
    if added <= 0:
        return
    own = QuizQuestion.objects.filter(quiz__owner=quiz.owner_id)
    kept = own.aggregate(total=Sum(F("picture_bytes") + F("clip_bytes"), default=0))["total"]
    if kept + added > rules.MAX_PICTURE_MEGABYTES * 2**20:
        raise NotAllowed(
            gettext_noop(
                "One owner’s quizzes can hold %(limit)d MB of pictures and clips. "
                "Remove some first."
            ),
            limit=rules.MAX_PICTURE_MEGABYTES,
        )
