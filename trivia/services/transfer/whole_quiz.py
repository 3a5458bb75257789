"""Writing a quiz to one file with its pictures and clips, for another site or for Moodle."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import IO

from django.db.models.fields.files import FieldFile
from django.utils.translation import gettext_noop

from trivia.formats import whole_quiz
from trivia.formats.clips.reading import ClipFile
from trivia.formats.messages import Message
from trivia.formats.moodle import xml_export
from trivia.formats.records import ClipRecord, QuestionRecord
from trivia.formats.text import decoding
from trivia.models import Quiz, QuizQuestion
from trivia.rules.kinds import Choice, Several
from trivia.services.transfer import exporting

WRITERS = {".zip": whole_quiz.write, ".xml": xml_export.write}
# This is far more than a question's texts usually take.
_BYTES_OF_TEXT = 10_000


def export(quiz: Quiz, ending: str) -> IO[bytes]:
    """Write the quiz to a temporary file, since its clips may be too big to hold in memory."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (The caller closes it.)
    WRITERS[ending](file, quiz.title, map(_record, quiz.questions.all()))
    file.seek(0)
    return file


def size_warning(questions: Iterable[QuizQuestion]) -> Message | None:
    """Warn if the exported file would be too big for the Import page."""
    size = sum(each.picture_bytes + each.clip_bytes + _BYTES_OF_TEXT for each in questions)
    template = gettext_noop(
        "The whole quiz comes to about %(size)d MB, and the Import page takes %(limit)d MB. "
        "A site’s admin can import a bigger one with the command import_questions."
    )
    warning = Message(template, size=-(-size // 2**20), limit=decoding.MAX_MEGABYTES)
    return warning if size > decoding.MAX_BYTES else None


def lost_files(quiz: Quiz) -> Iterator[Message]:
    template = gettext_noop("The picture or clip of question %(number)d is lost, and is left out.")
    for number, question in enumerate(quiz.questions.all(), start=1):
        if any(
            file and not file.storage.exists(file.name)
            for file in (question.picture, question.clip)
        ):
            yield Message(template, number=number)


def _record(question: QuizQuestion) -> QuestionRecord:
    kind = question.as_kind()
    record = exporting.record_of(
        question,
        seconds=question.seconds,
        section=question.section,
        listed=kind.choices if isinstance(kind, Choice | Several) else (),
        picture=_content(question.picture),
        picture_alt=question.picture_alt,
    )
    if (clip := question.as_clip()) and (data := _content(question.clip)):
        file = ClipFile(data, clip.name.rpartition(".")[2], question.clip_length)
        return replace(record, clip=ClipRecord(file, clip.description, clip.start, clip.end))
    return record


def _content(file: FieldFile) -> bytes:
    if file:
        with suppress(FileNotFoundError), file.open("rb"):
            return bytes(file.read())
    return b""
