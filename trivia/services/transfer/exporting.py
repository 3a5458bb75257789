"""Writing the bank or a quiz to a file."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext_noop

from trivia.formats.moodle import gift_export, xml_export
from trivia.formats.moodle.losses import Losses
from trivia.formats.records import QuestionRecord
from trivia.formats.sheets import export as sheet_export
from trivia.models import Category, Question, Quiz
from trivia.models.questions import QuestionContent, QuestionQuerySet
from trivia.rules.errors import BadInput, NotFound
from trivia.rules.questions import MAX_CATEGORY
from trivia.rules.text import name_key
from trivia.services.bank.starter import BANK_NAME

Writer = Callable[[Iterable[QuestionRecord]], Iterator[bytes]]

WRITERS: dict[str, Writer] = {
    ".csv": sheet_export.write_csv,
    ".xlsx": sheet_export.write_xlsx,
    ".gift": gift_export.write,
    # Moodle wants plain text, and takes a .gift file that mentions an HTML tag for a web page.
    ".gift.txt": gift_export.write,
}
# The bank's sheets gain the column `formatted` only if a question needs it.
_FORMATTED_WRITERS: dict[str, Writer] = WRITERS | {
    ".csv": partial(sheet_export.write_csv, with_formatted=True),
    ".xlsx": partial(sheet_export.write_xlsx, with_formatted=True),
}
_QUIZ_WRITERS: dict[str, Writer] = WRITERS | {
    ".csv": sheet_export.write_quiz_csv,
    ".xlsx": sheet_export.write_quiz_xlsx,
}
_CONTENT_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".gift": "text/plain; charset=utf-8",
    ".gift.txt": "text/plain; charset=utf-8",
}


def exportable(questions: QuestionQuerySet) -> QuerySet[Question]:
    """Keep the playable questions, except the starter ones that make sense only with a picture."""
    return questions.playable().exclude(Q(source__startswith=BANK_NAME) & ~Q(picture=""))


def playable(category_name: str | None = None) -> QuerySet[Question]:
    """Return the exportable questions of the whole bank, or of one category."""
    questions = exportable(Question.objects.all())
    if category_name is None:
        return questions
    category = Category.objects.filter(name_key=name_key(category_name)).first()
    if category is None:
        raise NotFound(gettext_noop("There is no category named “%(name)s”."), name=category_name)
    return questions.filter(category=category)


def export(questions: QuerySet[Question], file_name: str) -> Iterator[bytes]:
    """Return the file in chunks, in the format that its extension names. Pictures are left out."""
    writers = _FORMATTED_WRITERS if questions.filter(is_formatted=True).exists() else WRITERS
    return _writer(file_name, writers)(_records(questions))


def export_quiz(quiz: Quiz, file_name: str) -> Iterator[bytes]:
    """Return a quiz's file in chunks. Pictures and clips are left out."""
    return _writer(file_name, _QUIZ_WRITERS)(_quiz_records(quiz))


def losses(quiz: Quiz, file_name: str) -> Losses:
    """Name what the file's format cannot hold. A sheet or a zip holds every kind and option."""
    if file_name.lower().endswith(".xml"):
        return xml_export.losses(_quiz_records(quiz))
    is_gift = WRITERS.get(_ending(file_name)) is gift_export.write
    return gift_export.losses(_quiz_records(quiz) if is_gift else ())


def _quiz_records(quiz: Quiz) -> Iterator[QuestionRecord]:
    category = quiz.title[:MAX_CATEGORY]
    for each in quiz.questions.all():
        yield record_of(each, category=category, seconds=each.seconds, section=each.section)


def _writer(file_name: str, writers: dict[str, Writer]) -> Writer:
    write = writers.get(_ending(file_name))
    if write is None:
        raise BadInput(
            gettext_noop("Cannot export to “%(name)s”: the name must end in %(endings)s."),
            name=file_name,
            endings=", ".join(writers),
        )
    return write


def blank(file_name: str) -> bytes:
    """Return a sheet that has only a header row, for people to fill in and import."""
    return b"".join(export(Question.objects.none(), file_name))


def content_type(file_name: str) -> str:
    return _CONTENT_TYPES[_ending(file_name)]


def _ending(file_name: str) -> str:
    return next((ending for ending in WRITERS if file_name.lower().endswith(ending)), "")


def _records(questions: QuerySet[Question]) -> Iterator[QuestionRecord]:
    named = questions.annotate(category_name=F("category__name")).order_by("id")
    for question in named.iterator(chunk_size=1000):
        yield record_of(question, category=question.category_name, difficulty=question.difficulty)


def record_of(question: QuestionContent, **extra_fields: Any) -> QuestionRecord:
    return QuestionRecord.of(
        question.text,
        question.as_kind(),
        is_formatted=question.is_formatted,
        clue1=question.clue1,
        clue2=question.clue2,
        value=question.value,
        explanation=question.explanation,
        source=question.source,
        **extra_fields,
    )
