"""The sections of a pub quiz."""

from collections.abc import Iterable, Sequence
from math import ceil
from typing import NamedTuple

# A phone shows a whole section at once, so a longer one is cut into parts.
MAX_SECTION_LENGTH = 25
DRAWN_SECTION_LENGTH = 5
MAX_TIE_BREAKS = 10


class Section(NamedTuple):
    # Sections count from 1. A tie-break or an interval's slide stands alone, with the number 0.
    number: int
    title: str
    first: int
    last: int

    @property
    def rounds(self) -> range:
        return range(self.first, self.last + 1)


def sections_of(title: str, questions: Iterable[tuple[str, bool]]) -> list[Section]:
    """Each question is given as its heading, if it has one, and whether it is answered.

    Questions before the first heading come under the quiz's `title`. Slides alone make an interval
    and no section, but those at the very end join the last section.
    """
    found: list[Section] = []
    first, round, is_begun = 1, 0, False
    for round, (heading, is_answered) in enumerate(questions, start=1):
        if heading:
            title, first, is_begun = heading, round, False
        if is_answered and not is_begun:
            found.append(Section(0, title, first, round))
            is_begun = True
        if is_begun:
            found[-1] = found[-1]._replace(last=round)
    found = found or [Section(0, title, 1, round)]
    found[-1] = found[-1]._replace(last=round)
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
    return next((each for each in sections if round in each.rounds), Section(0, "", round, round))
