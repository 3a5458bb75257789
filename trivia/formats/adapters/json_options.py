"""Reads a JSON question's options: texts, texts by letter, or objects with a text and a mark."""

from dataclasses import dataclass, field
from typing import Any

from trivia.formats.adapters.keyed import MAX_OPTIONS
from trivia.formats.sheets import details
from trivia.formats.sheets.layout.headings import parse_heading
from trivia.formats.text import html_text

_MAX_ITEMS = 3 * MAX_OPTIONS
_SEQUENCES = ("abcdefgh", "12345678", "01234567")
_TEXT_KEYS = {"label", "value", "name", "description"}


@dataclass(slots=True)
class Listed:
    """A JSON list as texts, with whether each is marked as right."""

    texts: list[str]
    ticks: list[bool] = field(default_factory=list)
    # The ways in which an answer may name an option. Each inner list has a name for every option.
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
        items = value[:_MAX_ITEMS]
        are_objects = items and all(isinstance(each, dict) for each in items)
        return _of_objects(items) if are_objects else Listed(list(map(text_of, items)))
    if not isinstance(value, dict):
        return None
    heading, names, items = (
        parse_heading(key),
        list(value)[:_MAX_ITEMS],
        list(value.values())[:_MAX_ITEMS],
    )
    is_lettered = _is_sequence([name[-1:] for name in sorted(names)])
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


def _is_sequence(names: list[str]) -> bool:
    """Whether the names run a, b, c or 1, 2, 3."""
    run = "".join(name.lower().strip(".) ") or "?" for name in names)
    return len(run) == len(names) > 1 and any(count.startswith(run) for count in _SEQUENCES)


def _of_objects(objects: list[dict[str, Any]]) -> Listed:
    """Read options that are objects, by finding the key of their text and that of their mark."""
    if all(len(each) == 1 for each in objects) and _is_sequence([min(each) for each in objects]):
        return Listed([text_of(*each.values()) for each in objects])
    keys = list(dict.fromkeys(key for each in objects for key in each))[:_MAX_ITEMS]
    columns = {key: [text_of(each.get(key)) for each in objects] for key in keys}
    marks = [key for key in keys if _is_mark(key, [each.get(key) for each in objects])]
    ticks = [bool(details.flag(cell)) for cell in columns[marks[0]]] if marks else []
    texts = [key for key in keys if key not in marks and _may_be_text(key)]
    if not texts:
        return Listed([])
    best = max(texts, key=lambda key: _rank_as_text(key, columns[key]))
    ids = [columns[key] for key in keys if key != best and key not in marks]
    return Listed(columns[best], ticks if any(ticks) else [], ids)


def _is_mark(key: str, values: list[Any]) -> bool:
    """Whether this key of the options says which of them is right."""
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


def _rank_as_text(key: str, cells: list[str]) -> tuple[bool, bool, bool, int]:
    """Rank a key by how likely it is to hold the options' text. The highest wins."""
    role = parse_heading(key).role
    is_known = bool(role) or key.lower() in _TEXT_KEYS
    is_text = key.lower().endswith("text") and any(cells)
    return is_text, is_known and not _is_sequence(cells), is_known, sum(map(len, cells))
