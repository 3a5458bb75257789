"""Reads a whole quiz's zip file.

People keep these files, so every later release must read each earlier `VERSION`.
"""

import posixpath
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from trivia.formats.archive import Archive, opened
from trivia.formats.checks import skipping
from trivia.formats.clips import reading as clips
from trivia.formats.messages import QUESTION, Message, Place
from trivia.formats.records import ClipRecord, Options, QuestionRecord, Reading
from trivia.formats.whole_quiz import INDEX, MAX_INDEX_BYTES, MAX_MEDIA_BYTES, PLAIN_FIELDS, VERSION
from trivia.rules import clips as clip_rules
from trivia.rules import quizzes as rules
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import KINDS
from trivia.rules.questions import DEFAULT_VALUE
from trivia.rules.text import can_be_stored, squeeze


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False)


class _File(_Strict):
    file: str
    description: str = Field("", max_length=clip_rules.MAX_DESCRIPTION)


class _Clip(_File):
    description: str = Field(min_length=1, max_length=clip_rules.MAX_DESCRIPTION)
    start: float = Field(0, ge=0)
    end: float | None = Field(None, le=10**9)


class _Question(_Strict):
    kind: str
    text: str
    correct: list[str] = []
    wrong: list[str] = []
    # The choices in the author's order.
    choices: list[str] = []
    unit: str = ""
    options: list[str] = []
    formatted: bool = False
    section: str = Field("", max_length=rules.MAX_TITLE)
    seconds: int | None = Field(None, ge=rules.MIN_SECONDS, le=rules.MAX_SECONDS)
    value: int = DEFAULT_VALUE
    clue1: str = ""
    clue2: str = ""
    explanation: str = ""
    source: str = ""
    picture: _File | None = None
    clip: _Clip | None = None


def read(data: bytes, options: Options) -> Reading:
    if not data.startswith(b"PK"):
        raise BadInput(gettext_noop("This is part of a whole quiz. Zip its folder, and send that."))
    damaged = BadInput(gettext_noop("This whole quiz’s file is damaged. Export it again."))
    with opened(data, damaged) as archive:
        [name] = (each for each in archive.names if posixpath.basename(each) == INDEX)
        title, questions = _index(archive.read(name, MAX_INDEX_BYTES))
        reading = Reading("whole quiz", for_quiz=options.for_quiz, title=title)
        reading.notes.append(Message(gettext_noop("Its title is “%(title)s”."), title=title))
        media = _Media(archive, posixpath.dirname(name))
        for number, question in enumerate(questions, start=1):
            where = Place(QUESTION, number)
            with reading.skipping_if_refused(where, str(question.get("text", ""))):
                reading.add(_record(_validated(question), where, media, options))
            media.check_total()
    return reading


class _Index(BaseModel):
    version: int
    title: str = ""
    questions: Any = None


def _index(text: bytes) -> tuple[str, list[dict[str, Any]]]:
    # Parsed JSON takes many times its size, and no quiz has nearly this many values.
    if sum(map(text.count, (b"[", b"{", b","))) > 1_000_000:
        raise _too_many()
    index = _Index.model_validate_json(text.removeprefix(b"\xef\xbb\xbf"))
    if index.version > VERSION:
        raise BadInput(gettext_noop("This quiz is from a newer release. Upgrade this site first."))
    if len(index.questions) > rules.MAX_QUESTIONS:
        raise _too_many()
    title = squeeze(index.title)[: rules.MAX_TITLE]
    return title if can_be_stored(title) else "", index.questions


def _too_many() -> BadInput:
    return BadInput(
        gettext_noop("A quiz holds %(limit)d questions, and this file has more."),
        limit=rules.MAX_QUESTIONS,
    )


def _validated(question: dict[str, Any]) -> _Question:
    try:
        return _Question.model_validate(question)
    except ValidationError as error:
        name = ".".join(map(str, error.errors()[0]["loc"]))[:40]
        raise BadInput(gettext_noop("Its “%(name)s” is missing or not valid."), name=name) from None


class _Media:
    """Reads pictures and clips. A file counts towards the limit each time that it is used."""

    def __init__(self, archive: Archive, folder: str) -> None:
        self._archive, self._folder, self._total = archive, folder, 0

    def read(self, file: _File) -> bytes:
        name = posixpath.join(self._folder, file.file)
        if name not in self._archive:
            raise BadInput(gettext_noop("Its file “%(name)s” is missing."), name=file.file[:80])
        data = self._archive.read(name, clip_rules.MAX_BYTES)
        self._total += len(data)
        return data

    def check_total(self) -> None:
        if self._total > MAX_MEDIA_BYTES:
            raise BadInput(
                gettext_noop("Its pictures and clips come to over %(limit)d MB."),
                limit=rules.MAX_PICTURE_MEGABYTES,
            )


def _record(question: _Question, where: Place, media: _Media, options: Options) -> QuestionRecord:
    picture, clip = question.picture, question.clip
    if question.kind not in KINDS:
        raise BadInput(gettext_noop("This site has no kind “%(kind)s”."), kind=question.kind[:40])
    if question.kind == "choice" and len(question.correct) > 1:
        raise BadInput(skipping.SEVERAL_RIGHT)
    if clip and not options.for_quiz:
        raise BadInput(gettext_noop("The bank takes no clips, but a quiz would take it."))
    if not can_be_stored(question.section + "".join(f.description for f in (picture, clip) if f)):
        raise BadInput(skipping.BROKEN_CHARACTER)
    return QuestionRecord(
        **question.model_dump(include=PLAIN_FIELDS),
        kind_name=question.kind,
        correct="\n".join(question.correct),
        wrong=tuple(question.wrong),
        listed=tuple(question.choices),
        unit=question.unit,
        switches=tuple(question.options),
        is_formatted=question.formatted,
        picture=media.read(picture) if picture else b"",
        picture_alt=picture.description if picture else "",
        clip=_clip(clip, media) if clip else None,
        where=where,
        has_value=True,
        stated=frozenset({"unit", "switches", "is_formatted"}),
        is_exact=True,
    )


def _clip(clip: _Clip, media: _Media) -> ClipRecord:
    file = clips.read(media.read(clip))
    clip_rules.check_start(clip.start, clip.end, file.seconds)
    return ClipRecord(file, clip.description, clip.start, clip.end)
