"""Parses JSON, including JSON Lines and dumps of several replies. Numbers stay as written."""

import json
import re
from itertools import accumulate
from typing import Any

from trivia.formats import budget
from trivia.rules.errors import BadInput, gettext_noop

MAX_DEPTH = 50

_NO_BRACKETS = re.compile(r'(?>"(?>[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)
_BETWEEN_VALUES = re.compile(r"[\s,]*")


def parse(text: str) -> list[Any]:
    budget.check(budget.CELLS, sum(map(text.count, ",[{")))
    depths = accumulate(1 if sign in "[{" else -1 for sign in _NO_BRACKETS.sub("", text))
    if any(depth > MAX_DEPTH for depth in depths):
        raise BadInput(gettext_noop("The JSON is nested over %(limit)d deep."), limit=MAX_DEPTH)
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
    values, at = [], 0
    while (gap := _BETWEEN_VALUES.match(text, at)) and gap.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            raise BadInput(
                gettext_noop("The JSON is broken at line %(line)d, column %(column)d: %(cause)s."),
                line=error.lineno,
                column=error.colno,
                cause=error.msg.removesuffix(" at").removesuffix(" starting"),
            ) from None
        values.append(value)
    return values
