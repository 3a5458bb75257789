"""Removes the numbers before a file's questions, since games ask them in another order."""

import re
from dataclasses import replace
from itertools import pairwise

from trivia.formats.messages import Message
from trivia.formats.records import Reading
from trivia.rules.errors import gettext_noop

# A sequence that starts higher than this is more likely to be years than question numbers.
HIGHEST_START = 999
LEFT_OUT = gettext_noop("The numbers before the questions are left out.")

_NUMBER = re.compile(
    r"(?:(?:Q|Question )(\d{1,6})[.):]|\(?(\d{1,6})(?:\)|\.(?!\d)))\s*+(?=[^\s.+*/×÷=])",
    re.IGNORECASE,
)


def drop(reading: Reading) -> None:
    """Strip numbers only if all questions have one and they count up, to spare "1. FC Köln"."""
    found = []
    for record in reading.records:
        if not (match := _NUMBER.match(record.text)):
            return
        found.append(match)
    if not count_up([int(match[1] or match[2]) for match in found], len(reading.skipped)):
        return
    reading.records = [
        replace(record, text=record.text[match.end() :], as_written=record)
        for record, match in zip(reading.records, found, strict=True)
    ]
    reading.notes.append(Message(LEFT_OUT))


def count_up(numbers: list[int], skipped: int) -> bool:
    """Whether these are question numbers. They may restart from 1, and a few may be missing."""
    steps = [later - earlier for earlier, later in pairwise(numbers) if later != 1]
    if not steps or min(steps) < 1 or numbers[0] > HIGHEST_START:
        return False
    return sum(steps) - len(steps) <= skipped + len(steps) // 2
