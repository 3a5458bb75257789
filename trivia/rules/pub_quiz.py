"""The sections of a pub quiz."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

# A phone shows a whole section at once, so a longer one is cut into parts.
MAX_SECTION_LENGTH = 25
DRAWN_SECTION_LENGTH = 5
MAX_TIE_BREAKS = 10


class Section(NamedTuple):
    # Sections count from 1. A tie-break is a section of one question, with the number 0.
    number: int
    title: str
    first: int
    last: int

    @property
    def rounds(self) -> range:
        return range(self.first, self.last + 1)


def sections_of(title: str, questions: Iterable[tuple[str, bool]]) -> list[Section]:
    """Each question is given as its heading, if it has one, and whether it is answered.

    Questions before the first heading come under the quiz's `title`. Slides alone make no section,
    so they join a neighbour.
    """
    found = [Section(0, title, 1, 0)]
    has_question = False
    for round, (heading, is_answered) in enumerate(questions, start=1):
        if heading and has_question:
            found.append(Section(0, heading, round, round))
            has_question = False
        found[-1] = found[-1]._replace(title=heading or found[-1].title, last=round)
        has_question |= is_answered
    if not has_question and len(found) > 1:
        last = found.pop().last
        found[-1] = found[-1]._replace(last=last)
    parts = [part for section in found for part in _parts(section)]
    return [part._replace(number=number) for number, part in enumerate(parts, start=1)]


def _parts(section: Section) -> list[Section]:
    count = ceil(len(section.rounds) / MAX_SECTION_LENGTH)
    if count <= 1:
        return [section]
    parts, first = [], section.first
    for number, length in enumerate(even_shares(len(section.rounds), count), start=1):
        parts.append(Section(0, f"{section.title} ({number})", first, first + length - 1))
        first += length
    return parts


def even_shares(total: int, count: int) -> list[int]:
    return [total // count + (each < total % count) for each in range(count)]


def section_at(sections: Sequence[Section], round: int) -> Section:
    """The section of that round. Rounds after the last section are tie-breaks."""
    return next((each for each in sections if round <= each.last), Section(0, "", round, round))
