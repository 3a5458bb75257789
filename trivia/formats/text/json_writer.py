"""Writes JSON piece by piece, so that a long list is never held in memory."""

from collections.abc import Iterator
from json import JSONEncoder
from typing import Any


def write(value: Any, encoder: JSONEncoder, new_line: str = "\n") -> Iterator[str]:
    """Write what the encoder would with an indent of 2, taking an iterator for a list."""
    if isinstance(value, Iterator):
        brackets, items = "[]", (("", item) for item in value)
    elif isinstance(value, dict) and any(isinstance(each, Iterator) for each in value.values()):
        brackets, items = "{}", ((f"{encoder.encode(key)}: ", value[key]) for key in value)
    else:
        yield encoder.encode(value).replace("\n", new_line)
        return
    yield brackets[0]
    comma, indented = "", new_line + "  "
    for label, item in items:
        yield comma + indented + label
        yield from write(item, encoder, indented)
        comma = ","
    yield (new_line if comma else "") + brackets[1]
