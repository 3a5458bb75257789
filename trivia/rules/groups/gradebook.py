"""What a cell of a gradebook says, and how percentages and a league's points add up."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from enum import StrEnum
from math import floor, fsum
from typing import Protocol

# A league covers this many of a group's latest nights.
MAX_NIGHTS = 100


class State(StrEnum):
    DONE = "done"
    # Its time ran out, and it counts as far as it got.
    UNFINISHED = "unfinished"
    IN_PROGRESS = "in-progress"
    MISSING = "missing"
    NOT_STARTED = "not-started"
    NOT_OPEN = "not-open"
    # It was over before the member joined.
    EXCUSED = "excused"

    @property
    def counts(self) -> bool:
        return self in {State.DONE, State.UNFINISHED}


class Progress(Protocol):
    """A `Grade`, or a named row of one."""

    @property
    def is_unfinished(self) -> bool: ...

    @property
    def is_under_way(self) -> bool: ...


def state_of(
    grade: Progress | None,
    *,
    opens_at: datetime | None,
    ends_at: datetime | None,
    joined_at: datetime,
    now: datetime,
) -> State:
    """Where one member stands in one sitting. `ends_at` includes their extension."""
    if grade is not None:
        if grade.is_under_way:
            return State.IN_PROGRESS
        return State.UNFINISHED if grade.is_unfinished else State.DONE
    if ends_at is not None and ends_at <= now:
        return State.EXCUSED if is_excused(ends_at, joined_at) else State.MISSING
    return State.NOT_OPEN if opens_at is not None and now < opens_at else State.NOT_STARTED


def is_excused(ends_at: datetime | None, joined_at: datetime) -> bool:
    """Work that was over before the member joined is not missing."""
    return ends_at is not None and ends_at < joined_at


def percent_of(earned: float | None, possible: int) -> float | None:
    return min(100 * (earned or 0) / possible, 100) if possible else None


def rounded(percent: float | None) -> int | None:
    """Halves round up, as people expect, even a half that floats have left at 0.4999…"""
    return None if percent is None else floor(round(percent, 6) + 0.5)


def average(percents: Iterable[float | None]) -> int | None:
    """The mean percentage. Only the result is rounded, and None is left out."""
    marks = [each for each in percents if each is not None]
    return rounded(fsum(marks) / len(marks)) if marks else None


def league_total(points: Iterable[int], best: int | None) -> int:
    """The sum of the `best` highest nights, or of all of them for None."""
    return sum(sorted(points, reverse=True)[:best])


def counting_nights(points: Sequence[int | None], best: int | None) -> set[int]:
    """The positions of the nights in `league_total()`. Of two equal nights, the earlier counts."""
    played = sorted((-each, at) for at, each in enumerate(points) if each is not None)
    return {at for _points, at in played[:best]}
