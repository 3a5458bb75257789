"""Reads Open Trivia DB's JSON, either as its API returns it or as a saved dump."""

import base64
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any
from urllib.parse import unquote

from trivia.formats.checks import skipping
from trivia.formats.messages import QUESTION, Place
from trivia.formats.records import QuestionRecord, Reading
from trivia.formats.text import html_text
from trivia.rules.errors import BadInput, gettext_noop

NAME = "Open Trivia DB JSON"
CREDIT = "Open Trivia DB (opentdb.com), CC BY-SA 4.0"

_KEYS = {"question", "correct_answer", "incorrect_answers"}
_DIFFICULTIES = {"easy": "easy", "hard": "hard"}
_KINDS = ("multiple", "boolean")
_KINDS_IN_BASE64 = tuple(base64.b64encode(kind.encode()).decode() for kind in _KINDS)
_URL_ENCODED = re.compile(r"(?>[\w.~-]|%[0-9A-F]{2})*+", re.ASCII)


def results_in(values: list[Any]) -> list[Any] | None:
    """Return the questions among parsed JSON values, or None if they have other keys."""
    results = list(_results(values))
    fits = any(isinstance(each, dict) and each.keys() >= _KEYS for each in results)
    is_reply = any(isinstance(each, dict) and "response_code" in each for each in values)
    return results if fits or is_reply else None


def read_results(results: Iterable[Any]) -> Reading:
    reading = Reading(NAME)
    for number, result in enumerate(results, 1):
        where = Place(QUESTION, number)
        fields = result if isinstance(result, dict) else {}
        question = fields.get("question")
        label = html_text.unescape(question) if isinstance(question, str) else ""
        with reading.skipping_if_refused(where, label):
            reading.add(_record(fields, _decoder(fields), where))
    return reading


def _results(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for each in value:
            yield from _results(each)
    elif isinstance(value, dict) and "question" not in value:
        lists = [each for each in value.values() if isinstance(each, list)]
        yield from _results(value.get("results", lists)) if lists else [value]
    else:
        yield value


def _decoder(fields: dict[str, Any]) -> Callable[[str], str]:
    """Return the function that decodes the fields. A saved reply does not name its encoding."""
    if fields.get("type") in _KINDS_IN_BASE64:
        return lambda text: base64.b64decode(text, validate=True).decode()
    question = fields.get("question")
    if isinstance(question, str) and "%" in question and _URL_ENCODED.fullmatch(question):
        return lambda text: unquote(text, errors="strict")
    return html_text.unescape


def _record(fields: dict[str, Any], decode: Callable[[str], str], where: Place) -> QuestionRecord:
    def text(name: str, value: Any) -> str:
        if not isinstance(value, str | int | None):
            raise BadInput(gettext_noop("Its “%(field)s” is not text."), field=name)
        try:
            return "" if value is None else decode(str(value))
        except ValueError:
            raise BadInput(gettext_noop("Its “%(field)s” is badly encoded."), field=name) from None

    def field(name: str) -> str:
        return text(name, fields.get(name))

    if isinstance(right := fields.get("correct_answer"), list) and len(right) > 1:
        raise BadInput(skipping.SEVERAL_RIGHT)
    wrong = fields.get("incorrect_answers")
    wrong = wrong if isinstance(wrong, list) else [wrong]
    return QuestionRecord(
        field("question"),
        field("correct_answer"),
        tuple(text("incorrect_answers", each) for each in wrong),
        category=field("category"),
        difficulty=_DIFFICULTIES.get(field("difficulty").strip().lower(), "normal"),
        source=CREDIT,
        where=where,
    )
