"""Finds the questions in a JSON file, however they are nested and whatever their keys."""

from collections.abc import Iterator
from typing import Any

from trivia.formats.sheets.layout.headings import parse_heading

_PARTS = {"answer", "choice", "wrong"}
_FEWEST_TERMS = 10


def questions(values: list[Any]) -> list[Any]:
    """Return each question's object or array. Stray values in their list are returned too."""
    return _named(values, {}) or max(_lists(values), key=len, default=[]) or _terms(values)


def _named(value: Any, inherited: dict[str, Any]) -> list[Any]:
    """Find the objects whose keys are named like a question's. They inherit a category."""
    if isinstance(value, list):
        found = [_named(each, inherited) if isinstance(each, list | dict) else [] for each in value]
        is_list = any(inner and inner[0] is each for each, inner in zip(value, found, strict=True))
        return [
            question
            for each, inner in zip(value, found, strict=True)
            for question in inner or [each] * (is_list and not _is_empty_group(each))
        ]
    roles = {key: parse_heading(key) for key in value}
    texts = [key for key, each in roles.items() if each.role == "question" and _is_text(key, value)]
    parts = [key for key, each in roles.items() if each.role in _PARTS and key != "key"]
    if not any(roles[key].confidence for key in texts):
        names = [value[key] for key, each in roles.items() if each.role == "category"]
        own = {"category": names[0]} if names and isinstance(names[0], str) else {}
        inner = [
            child
            for key, child in value.items()
            if isinstance(child, dict) or (isinstance(child, list) and not (texts and key in parts))
        ]
        if found := [each for child in inner for each in _named(child, inherited | own)]:
            return found
        # An option such as {"text": "Lima", "correct": true} is no true-or-false question.
        if all(isinstance(value[key], bool) for key in parts) or not (texts or len(parts) > 1):
            return []
    if not any(each.role == "category" for each in roles.values()):
        value.update(inherited)
    return [value]


def _is_text(key: str, fields: dict[str, Any]) -> bool:
    is_plural = key.lower().endswith("s")
    if isinstance(inner := fields[key], dict) and key.lower() == "question":
        return any(isinstance(each, str) for each in inner.values())
    return isinstance(inner, str) and not is_plural and not inner.isdecimal()


def _is_empty_group(value: Any) -> bool:
    return value == [] or (isinstance(value, dict) and value.get("questions") == [])


def _lists(value: Any) -> Iterator[list[Any]]:
    """Yield each collection of objects or arrays that hold text."""
    children = list(value.values()) if isinstance(value, dict) else value
    inner = [child for child in children if isinstance(child, list | dict)]
    if len(inner) == len(children) and all(map(_is_row, inner)):
        yield inner
    for child in inner:
        yield from _lists(child)


def _is_row(value: Any) -> bool:
    cells = value.values() if isinstance(value, dict) else value
    nested = [cell for cell in cells if isinstance(cell, list | dict)]
    return len(value) > 1 and len(nested) < len(value)


def _terms(values: list[Any]) -> list[Any]:
    """Read {"term": "definition"}, unless it is so short that it may be an error reply."""
    terms = values[0] if len(values) == 1 and isinstance(values[0], dict) else {}
    is_list = len(terms) >= _FEWEST_TERMS or all(term.endswith("?") for term in terms)
    are_texts = all(isinstance(each, str) for each in terms.values())
    return [list(pair) for pair in terms.items()] if is_list and are_texts else []
