"""Writes a quiz as Moodle XML, with its pictures and clips."""

import base64
from collections.abc import Iterable
from functools import partial
from html import escape
from typing import IO
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from trivia.formats.moodle import common
from trivia.formats.moodle import losses as moodle_losses
from trivia.formats.moodle.moodle_xml import NAME, SEVERAL_TAG
from trivia.formats.records import QuestionRecord, excerpt
from trivia.formats.text.xml_stream import CONTROL
from trivia.rules import formatting
from trivia.rules.clips import Clip
from trivia.rules.kinds import Choice, Match, Number, Order, Several, Slide, Typed
from trivia.rules.kinds.base import Kind
from trivia.rules.kinds.typed import EXACT
from trivia.rules.questions import DEFAULT_VALUE

# The unit is shown beside the answer's box, and leaving it unticked costs nothing.
_UNIT_SHOWN = {"unitgradingtype": "1", "unitpenalty": "0", "showunits": "1", "unitsleft": "0"}
_ORDERING = {"layouttype": "VERTICAL", "selecttype": "ALL", "gradingtype": "ABSOLUTE_POSITION"}


def write(file: IO[bytes], title: str, records: Iterable[QuestionRecord]) -> None:
    """Each section is a category within the quiz's own."""
    file.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>\n')
    _write(file, _category(title))
    for number, record in enumerate(records, start=1):
        if record.section:
            _write(file, _category(title, record.section))
        if _can_hold(record.kind):
            _write(file, _question(number, record))
    file.write(b"</quiz>\n")


def losses(records: Iterable[QuestionRecord]) -> moodle_losses.Losses:
    return moodle_losses.find(records, NAME, _can_hold, kept_options={EXACT})


def _can_hold(kind: Kind) -> bool:
    return isinstance(kind, Choice | Several | Typed | Number | Order | Match | Slide)


def _write(file: IO[bytes], question: Element) -> None:
    indent(question)
    file.write(CONTROL.sub(" ", tostring(question, encoding="unicode")).encode() + b"\n")


def _category(*names: str) -> Element:
    question = Element("question", type="category")
    path = "/".join(name.replace("/", "//").strip("/") for name in names)
    _text(question, "category", f"$course$/top/{path}")
    return question


def _question(number: int, record: QuestionRecord) -> Element:
    question, html = Element("question"), partial(_html, is_formatted=record.is_formatted)
    # Moodle lists questions by name, so the number keeps their order.
    _text(question, "name", f"{number:03} {excerpt(_plain(record.text, record.is_formatted))}")
    _add_media(_text(question, "questiontext", html(record.text), format="html"), record)
    _text(question, "generalfeedback", html(record.explanation), format="html")
    _settings(question, defaultgrade=f"{record.value / DEFAULT_VALUE * record.kind.is_scored:g}")
    question.set("type", _add_answers(question, record))
    for clue in filter(None, (record.clue1, record.clue2)):
        _text(question, "hint", html(clue), format="html")
    return question


def _add_answers(question: Element, record: QuestionRecord) -> str:
    """Return Moodle's name for the kind."""
    match kind := record.kind_as_listed:
        case Choice() | Several():
            return _add_choices(question, kind, record)
        case Typed():
            return _add_accepted(question, kind)
        case Number():
            _add_number(question, kind)
            return "numerical"
        case Order():
            _settings(question, **_ORDERING)
            for place, item in enumerate(kind.solution_lines(), start=1):
                html = _html(item, record.is_formatted)
                _text(question, "answer", html, fraction=str(place), format="html")
            return "ordering"
        case Match():
            _add_pairs(question, kind, record)
            return "matching"
    return "description"


def _add_choices(question: Element, kind: Choice | Several, record: QuestionRecord) -> str:
    right, is_single = kind.solution_lines(), isinstance(kind, Choice)
    if is_single and sorted(kind.choices) == ["False", "True"]:
        for choice in ("True", "False"):
            _text(question, "answer", choice.lower(), fraction=str(100 * (choice in right)))
        return "truefalse"
    _settings(question, single=str(is_single).lower(), shuffleanswers="true")
    for choice in kind.choices:
        if choice in right:
            share = common.equal_share(len(right))
        else:
            share = "0" if is_single else common.equal_share(len(right) - len(kind.choices))
        _text(question, "answer", _html(choice, record.is_formatted), fraction=share, format="html")
    if not is_single:
        _text(SubElement(question, "tags"), "tag", SEVERAL_TAG)
    return "multichoice"


def _add_accepted(question: Element, kind: Typed) -> str:
    if not kind.accepted:
        _settings(question, responseformat="plain", responsefieldlines="2")
        return "essay"
    _settings(question, usecase=str(int(kind.is_exact)))
    for answer in kind.accepted:
        _text(question, "answer", common.escape_wildcards(answer), fraction="100")
    return "shortanswer"


def _add_number(question: Element, kind: Number) -> None:
    answer = _text(question, "answer", common.decimal(kind.target), fraction="100")
    _settings(answer, tolerance=common.decimal(kind.tolerance))
    if kind.unit:
        unit = SubElement(SubElement(question, "units"), "unit")
        _settings(unit, multiplier="1", unit_name=kind.unit)
        _settings(question, **_UNIT_SHOWN)


def _add_pairs(question: Element, kind: Match, record: QuestionRecord) -> None:
    _settings(question, shuffleanswers="true")
    pairs = [(item, kind.matches[at]) for item, at in zip(kind.items, kind.answers, strict=True)]
    for item, match in [*pairs, *(("", spare) for spare in record.wrong)]:
        pair = _text(question, "subquestion", _html(item, record.is_formatted), format="html")
        # Moodle shows the matches in a drop-down list, which holds only plain text.
        _text(pair, "answer", _plain(match, record.is_formatted))


def _add_media(holder: Element, record: QuestionRecord) -> None:
    def embed(name: str, data: bytes, html: str) -> None:
        text, linked = holder[0], html.replace("FILE", f"@@PLUGINFILE@@/{name}", 1)
        text.text = f"{text.text}<p>{linked}</p>"
        file = SubElement(holder, "file", name=name, path="/", encoding="base64")
        file.text = base64.b64encode(data).decode()

    if record.picture:
        embed(
            "picture.webp", record.picture, f'<img src="FILE" alt="{escape(record.picture_alt)}">'
        )
    if clip := record.clip:
        played = Clip(f"clip.{clip.file.ending}", clip.description, clip.start, clip.end)
        tag = "video" if played.is_video else "audio"
        source = f'<source src="FILE{played.fragment}">{escape(clip.description)}'
        embed(played.name, clip.file.data, f"<{tag} controls>{source}</{tag}>")


def _html(text: str, is_formatted: bool) -> str:
    if is_formatted:
        return formatting.portable_html(text)
    return escape(text, quote=False).replace("\n", "<br>")


def _plain(text: str, is_formatted: bool) -> str:
    return formatting.render(text).plain if is_formatted else text


def _text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element


def _settings(parent: Element, **settings: str) -> None:
    for name, value in settings.items():
        SubElement(parent, name).text = value
