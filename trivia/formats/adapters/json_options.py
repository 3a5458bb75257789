"""Reads a JSON question's options: texts, texts by letter, or objects with a text and a mark."""

from dataclasses import dataclass, field
from typing import Any

from trivia.formats.adapters.keyed import MAX_OPTIONS
from trivia.formats.sheets import details
from trivia.formats.sheets.layout.headings import parse_heading
from trivia.formats.text import html_text

_MOST = 3 * MAX_OPTIONS
_COUNTS = ("abcdefgh", "12345678", "01234567")
_TEXT_KEYS = {"label", "value", "name", "description"}


@dataclass(slots=True)
class Listed:
    texts: list[str]
    ticks: list[bool] = field(default_factory=list)
    # Each list has a name for every option, by which an answer may call it.
    ids: list[list[str]] = field(default_factory=list)

    def named(self, names: list[str]) -> list[bool]:
        """Tick the options that have these names, or return [] if one of them is unknown."""
        for ids in self.ids:
            ticks = [name.lower() in names for name in ids]
            if sum(ticks) == len(names):
                return ticks
        return []


def text_of(value: Any) -> str:
    if not isinstance(value, str):
        return str(value) if isinstance(value, bool) else ""
    # A quiz about HTML may have "&amp;" as a choice.
    is_entity = value.startswith("&") and value.find(";") == len(value) - 1
    return (value if is_entity else html_text.unescape(value)).strip()


def listed(key: str, value: Any) -> Listed | None:
    """Return None if the value is not a list, nor an object that stands for one."""
    if isinstance(value, list):
        items = value[:_MOST]
        are_objects = items and all(isinstance(each, dict) for each in items)
        return _of_objects(items) if are_objects else Listed(list(map(text_of, items)))
    if not isinstance(value, dict):
        return None
    heading, names, items = parse_heading(key), list(value)[:_MOST], list(value.values())[:_MOST]
    is_lettered = _counts([name[-1:] for name in sorted(names)])
    if is_lettered and heading.role != "question":
        names.sort()
        items = [value[name] for name in names]
    elif not (heading.is_plural and items and not any(isinstance(each, list) for each in items)):
        return None
    elif all(isinstance(each, bool) for each in items):
        return Listed(names, items)
    found = listed(key, items) or Listed([])
    found.ids.append(names)
    return found


def _counts(names: list[str]) -> bool:
    run = "".join(name.lower().strip(".) ") or "?" for name in names)
    return len(run) == len(names) > 1 and any(count.startswith(run) for count in _COUNTS)


def _of_objects(objects: list[dict[str, Any]]) -> Listed:
    if all(len(each) == 1 for each in objects) and _counts([min(each) for each in objects]):
        return Listed([text_of(*each.values()) for each in objects])
    keys = list(dict.fromkeys(key for each in objects for key in each))[:_MOST]
    columns = {key: [text_of(each.get(key)) for each in objects] for key in keys}
    marks = [key for key in keys if _is_mark(key, [each.get(key) for each in objects])]
    ticks = [bool(details.flag(cell)) for cell in columns[marks[0]]] if marks else []
    texts = [key for key in keys if key not in marks and _may_be_text(key)]
    if not texts:
        return Listed([])
    best = max(texts, key=lambda key: _likeness(key, columns[key]))
    ids = [columns[key] for key in keys if key != best and key not in marks]
    return Listed(columns[best], ticks if any(ticks) else [], ids)


def _is_mark(key: str, values: list[Any]) -> bool:
    role, _, confidence, _ = parse_heading(key)
    given = [value for value in values if value is not None]
    if role != "answer" or key.lower() == "key":
        return False
    if confidence > 1:
        return all(details.flag(text_of(value) or "0") is not None for value in given)
    return all(isinstance(value, bool) for value in given)


def _may_be_text(key: str) -> bool:
    is_id = key.lower() == "id" or key.endswith(("_id", "Id", "ID"))
    return not is_id and parse_heading(key).role in {"", "question", "answer", "choice"}


def _likeness(key: str, cells: list[str]) -> tuple[bool, bool, bool, int]:
    role = parse_heading(key).role
    is_known = bool(role) or key.lower() in _TEXT_KEYS
    is_text = key.lower().endswith("text") and any(cells)
    return is_text, is_known and not _counts(cells), is_known, sum(map(len, cells))
