"""Converting a question from a file into a row of the bank."""

from collections.abc import Sequence

from trivia.formats.records import QuestionRecord
from trivia.models import Question
from trivia.models.questions import WRONG_FIELDS
from trivia.rules.questions import DEFAULT_PICTURE_ALT
from trivia.services.media import pictures

FIELDS = (
    "text",
    "correct",
    *WRONG_FIELDS,
    "clue1",
    "clue2",
    "value",
    "difficulty",
    "explanation",
    "source",
    "picture_alt",
    "is_formatted",
)

_NO_WRONG = ("",) * len(WRONG_FIELDS)


def question_from(record: QuestionRecord) -> Question:
    """Build an unsaved question with no category. Raises `BadInput` if its picture is unusable."""
    question = Question(**dict(zip(FIELDS, values_of(record), strict=True)))
    if record.picture:
        question.picture = pictures.prepare(record.picture)
    return question


def values_of(record: QuestionRecord) -> tuple[str | int, ...]:
    """Return the record's values in the order of `FIELDS`."""
    return (
        record.text,
        record.correct,
        *padded(record.wrong),
        record.clue1,
        record.clue2,
        record.value,
        record.difficulty,
        record.explanation,
        record.source,
        (record.picture_alt or DEFAULT_PICTURE_ALT) if record.picture else "",
        record.is_formatted,
    )


def padded(wrong: Sequence[str]) -> tuple[str, ...]:
    return (*wrong, *_NO_WRONG[len(wrong) :])
