"""Lays out the questions of a JSON file as a table. Keys become headings, and lists columns."""

import re
from collections.abc import Iterator
from typing import Any

from trivia.formats import messages
from trivia.formats.adapters import json_search, kahoot, keyed
from trivia.formats.adapters.json_options import Listed, listed, text_of
from trivia.formats.adapters.keyed import ANSWER, Question
from trivia.formats.sheets import details
from trivia.formats.sheets.layout.headings import parse_heading
from trivia.formats.tables.table import MAX_COLUMNS, ListCell, Row, Table, TableBuilder
from trivia.rules.errors import BadInput, gettext_noop

NAME = "JSON"

_NOT_OPTIONS = re.compile(
    r"tag|keyword|label|region|image|link|url|accept|alias|pair", re.IGNORECASE
)


def read(values: list[Any]) -> tuple[Table, str]:
    """Return the table, and the name of the format."""
    found = json_search.questions(values)
    if not found:
        raise BadInput(
            gettext_noop(
                "This JSON has no questions. Give it a list of objects with “question”, "
                "“options” and “answer”."
            )
        )
    if all(isinstance(each, list) for each in found):
        return _of_arrays(found), NAME
    if kahoot.fits(found):
        questions = [kahoot.question(number, each) for number, each in enumerate(found, 1)]
        return keyed.table(questions, messages.QUESTION), kahoot.NAME
    flat = [_flattened(number, each) for number, each in enumerate(found, 1)]
    _join_answer_keys([question for question, _ in flat])
    _tick_by_name(flat)
    return keyed.table([question for question, _ in flat], messages.QUESTION), NAME


def _of_arrays(arrays: list[list[Any]]) -> Table:
    table, builder = Table(place=messages.QUESTION), TableBuilder()
    for number, array in enumerate(arrays, 1):
        cells = [
            text_of(cell) for each in array for cell in (each if isinstance(each, list) else [each])
        ]
        if any(cells := cells[:MAX_COLUMNS]):
            builder.count(cells)
            table.rows.append(Row(number, cells))
    return table


def _flattened(number: int, fields: Any) -> tuple[Question, Listed]:
    """Turn one question's object into cells, and also return its list of options."""
    question, lists = Question(number), {}
    for key, value in _leaves(fields if isinstance(fields, dict) else {}):
        if isinstance(value, Listed):
            lists[key] = value
        else:
            question.cells[key] = value
    options_key = _options_key(lists, question)
    options = lists.pop(options_key) if options_key is not None else Listed([])
    question.options, question.ticks = options.texts, options.ticks
    for key, other in lists.items():
        role = parse_heading(key).role
        flags = [details.flag(text) for text in other.texts if len(text) > 1]
        if role == "answer" and len(flags) >= len(options.texts) > 1 and None not in flags:
            question.ticks = list(map(bool, flags[: len(options.texts)]))
        elif role in {"wrong", "clue"}:
            texts = other.texts[: keyed.MAX_OPTIONS]
            question.cells |= {f"{role} {n}": text for n, text in enumerate(texts, 1)}
        else:
            lines = (" ".join(text.split()) for text in other.texts if text)
            question.cells[key] = ListCell("\n".join(lines))
    return question, options


def _leaves(fields: dict[str, Any], parent: str = "") -> Iterator[tuple[str, str | Listed]]:
    """Yield each text and list under its key. A key that means nothing alone gets its parent's."""
    for key, value in fields.items():
        heading = parse_heading(key)
        name = key if not parent or (heading.role and heading.confidence) else f"{parent} {key}"
        if (found := listed(key, value)) is not None:
            yield name[:200], found
        elif isinstance(value, dict):
            yield from _leaves(value, name[:200])
        else:
            yield name[:200], text_of(value)


def _options_key(lists: dict[str, Listed], question: Question) -> str | None:
    """Return the key of the list that holds the options.

    A name like "options" wins over one like "answers", which wins over an unknown word.
    """
    answers = _answers(question)
    ranks = {}
    for key, each in lists.items():
        role, _, confidence, is_plural = parse_heading(key)
        if role == "choice" or any(each.ticks):
            ranks[key] = 3
        elif role == "answer" and confidence == 1 and (answers or is_plural) and each.texts[1:]:
            ranks[key] = 2
        elif not (role or _NOT_OPTIONS.search(key)) and len(each.texts) > 1:
            given = (question.cells[name] for name in answers)
            ranks[key] = all(text in each.texts or len(text) == 1 for text in given)
    best = max(ranks, key=ranks.__getitem__, default=None)
    return best if best is not None and ranks[best] else None


def _answers(question: Question) -> list[str]:
    return [key for key, text in question.cells.items() if text and _is_answer(key)]


def _is_answer(key: str) -> bool:
    return parse_heading(key)[:2] == ("answer", None)


def _join_answer_keys(questions: list[Question]) -> None:
    """Put all the answers in one column, since each kind may use its own key for them."""
    keys = [_answers(question) for question in questions]
    names = list(dict.fromkeys(key for own in keys for key in own))
    is_ticked = any(question.ticks for question in questions)
    if not is_ticked and (len(names) < 2 or any(len(own) > 1 for own in keys)):
        return
    name = ANSWER if is_ticked else next((key for key in names if "index" in key.lower()), names[0])
    for question, own in zip(questions, keys, strict=True):
        if own:
            question.cells[name] = question.cells.pop(own[0])


def _tick_by_name(flat: list[tuple[Question, Listed]]) -> None:
    """Tick the options that the answers name by id, or by text if other questions have ticks."""
    answered = [
        (question, options, question.cells[keys[0]].lower().split("\n"))
        for question, options in flat
        if options.texts and not question.ticks and len(keys := _answers(question)) == 1
        if "index" not in keys[0].lower()
    ]
    by_id = [options.named(names) for _, options, names in answered]
    by_text = [Listed([], ids=[options.texts]).named(names) for _, options, names in answered]
    fits_ids, fits_texts = (sum(map(bool, each)) for each in (by_id, by_text))
    # An answer of 0 that matches no id shows that the answers are positions, not ids.
    has_0 = any(
        names == ["0"] and not ticks for (*_, names), ticks in zip(answered, by_id, strict=True)
    )
    uses_ids = fits_ids > max(fits_texts, 0.9 * len(answered)) and not has_0
    if uses_ids or any(question.ticks for question, _ in flat):
        for (question, *_), ticks in zip(answered, by_id if uses_ids else by_text, strict=True):
            question.ticks = ticks
        _join_answer_keys([question for question, _ in flat])
