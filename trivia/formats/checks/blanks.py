"""Finds typed answers that number their blanks, as in "Blank 1: Nile"."""

import re
from dataclasses import replace

from trivia.formats.checks import skipping
from trivia.formats.records import Reading
from trivia.rules.errors import BadInput

LABEL = re.compile(r"(?:\b(?:blank|gap) ?#?(\d)|第(\d|[一二三四五])空)\s?[:\uff1a]", re.IGNORECASE)


def remove_labels(reading: Reading) -> None:
    """Remove the label from a single blank's answer, and skip a question with several blanks."""
    records, reading.records = reading.records, []
    for record in records:
        if record.kind_name != "typed" or not LABEL.match(record.correct):
            reading.records.append(record)
        elif len(set(LABEL.findall(record.correct))) > 1:
            reading.skip(record.where, record.text, BadInput(skipping.CLOZE))
        elif (answers := LABEL.sub("", record.correct)).strip():
            reading.add(replace(record, correct=answers))
        else:
            reading.skip(record.where, record.text, BadInput(skipping.NO_ANSWER))
