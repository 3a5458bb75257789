"""Reads a quiz as Kahoot's site sends it in JSON."""

from typing import Any

from trivia.formats.adapters import keyed
from trivia.formats.adapters.keyed import ANSWER, Question
from trivia.formats.sheets.layout.kind_columns import not_asked
from trivia.formats.tables.table import PictureCell

NAME = "Kahoot JSON"

_KINDS = {
    "quiz": "choice",
    "true_false": "choice",
    "multiple_select_quiz": "several",
    "open_ended": "typed",
    "slider": "number",
    "jumble": "order",
    "content": "slide",
    "survey": "poll",
    "multiple_select_poll": "poll",
}


def fits(objects: list[Any]) -> bool:
    """Whether the objects are Kahoot's, which have a time in milliseconds and marked choices."""
    return any(
        len(_text(each, "time")) > 3
        and _text(each, "time").endswith("00")
        and (_text(each, "type") or "quiz") in _KINDS
        and any(
            isinstance(choice, dict) and {"answer", "correct"} <= choice.keys()
            for choice in _choices(each)
        )
        for each in objects[:200]
    )


def question(number: int, fields: Any) -> Question:
    name = _text(fields, "type") or "quiz"
    parts = ("title", "description") if name == "content" else ("question",)
    cells = {
        "question": keyed.from_html("\n\n".join(_text(fields, part) for part in parts)),
        "kind": _KINDS.get(name, ""),
        "seconds": _text(fields, "time")[:-3],
        "image": _text(fields, "image") or _text(_get(fields, "video"), "fullUrl"),
        ANSWER: "",
    }
    found = Question(number, cells, problem=None if name in _KINDS else not_asked(name))
    if name == "slider":
        scale = _get(fields, "choiceRange")
        margin = _text(scale, "tolerance") or "0"
        cells[ANSWER] = f"{_text(scale, 'correct')} ± {margin} {_text(fields, 'unit')}".strip()
    for choice in [] if name in {"slider", "content"} else _choices(fields):
        text = keyed.from_html(_text(choice, "answer"))
        found.options.append(PictureCell(text) if _get(choice, "image") else text)
        # The items of a jumble are listed in their right order.
        is_right = name in {"jumble", "open_ended"} or _get(choice, "correct") is True
        found.ticks.append(is_right and bool(text))
    return found


def _get(fields: Any, key: str) -> Any:
    return fields.get(key) if isinstance(fields, dict) else None


def _text(fields: Any, key: str) -> str:
    return value if isinstance(value := _get(fields, key), str) else ""


def _choices(fields: Any) -> list[Any]:
    return choices if isinstance(choices := _get(fields, "choices"), list) else []
