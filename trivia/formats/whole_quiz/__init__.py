"""A whole quiz as one zip file, with its pictures and clips: writing one and recognising one."""

import json
import zipfile
from collections.abc import Iterable
from typing import IO, Any

from trivia.formats.archive import ZIP_START
from trivia.formats.records import QuestionRecord
from trivia.formats.text import decoding
from trivia.rules import quizzes as rules

FORMAT = "triviasite-quiz"
VERSION = 1
INDEX = f"{FORMAT}.json"
MAX_INDEX_BYTES = 20 * 2**20
MAX_MEDIA_BYTES = rules.MAX_PICTURE_MEGABYTES * 2**20
# Any quiz that a site can hold fits in this.
MAX_BYTES = MAX_MEDIA_BYTES + MAX_INDEX_BYTES

# These have the same names in the file and in a record.
PLAIN_FIELDS = {"text", "section", "seconds", "value", "clue1", "clue2", "explanation", "source"}


def write(file: IO[bytes], title: str, records: Iterable[QuestionRecord]) -> None:
    """Write the zip, holding only one record's picture and clip in memory at a time."""
    questions = []
    with zipfile.ZipFile(file, "w") as archive:
        # This entry comes first, so that the file is known by its first bytes.
        archive.mkdir(FORMAT)
        for number, record in enumerate(records, start=1):
            question = _written(record)
            if record.picture:
                name = f"{number}.webp"
                question["picture"] = {"file": name, "description": record.picture_alt}
                archive.writestr(f"{FORMAT}/{name}", record.picture)
            if clip := record.clip:
                name = f"{number}.{clip.file.ending}"
                question["clip"] = {"file": name, "description": clip.description}
                question["clip"] |= {"start": clip.start, "end": clip.end}
                archive.writestr(f"{FORMAT}/{name}", clip.file.data)
            questions.append(question)
        index = {"format": FORMAT, "version": VERSION, "title": title, "questions": questions}
        text = json.dumps(index, ensure_ascii=False, indent=2)
        archive.writestr(f"{FORMAT}/{INDEX}", text, zipfile.ZIP_DEFLATED)


def _written(record: QuestionRecord) -> dict[str, Any]:
    correct, wrong, unit, options = record.written
    question = {
        "kind": record.kind_name,
        **{name: getattr(record, name) for name in sorted(PLAIN_FIELDS)},
    }
    question |= {"correct": correct, "wrong": wrong, "choices": record.listed, "unit": unit}
    question |= {"options": options, "formatted": record.is_formatted}
    return {name: value for name, value in question.items() if value}


def size_limit(start: bytes) -> int:
    """The most bytes that a file which starts like this may have."""
    is_ours = start.startswith(ZIP_START) and start.startswith(FORMAT.encode(), 30)
    return MAX_BYTES if is_ours else decoding.MAX_BYTES


def is_whole_quiz(data: bytes) -> bool:
    """Whether this is our zip, or its folder zipped again, or its index alone.

    People send the last two because Safari unpacks a download.
    """
    if data.startswith(ZIP_START):
        return size_limit(data) == MAX_BYTES or INDEX.encode() in data
    return f'"format": "{FORMAT}"'.encode() in data[:100]
