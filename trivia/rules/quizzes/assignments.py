"""An assignment: which questions an attempt gets, when it ends, and which attempt counts."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from random import Random

MAX_ATTEMPTS = 10
MAX_MINUTES = 300


def deal(
    are_answered: Sequence[bool], drawn: int | None, is_shuffled: bool, rng: Random
) -> list[int]:
    """The rounds of one attempt, in order. A slide stays with the question that follows it."""
    units: list[list[int]] = [[]]
    for round, is_answered in enumerate(are_answered, start=1):
        units[-1].append(round)
        if is_answered:
            units.append([])
    *questions, closing_slides = units
    chosen = rng.sample(questions, min(drawn or len(questions), len(questions)))
    return [
        round for unit in (chosen if is_shuffled else sorted(chosen)) for round in unit
    ] + closing_slides


def closing_time(closes_at: datetime | None, extended_to: datetime | None) -> datetime | None:
    """When it closes for a member with that extension, which can only make it later."""
    return max(closes_at, extended_to) if closes_at and extended_to else closes_at


def has_closed(closes_at: datetime | None, now: datetime) -> bool:
    return closes_at is not None and closes_at <= now


def attempt_deadline(
    started_at: datetime, minutes: int | None, closes_at: datetime | None
) -> datetime | None:
    limit = started_at + timedelta(minutes=minutes) if minutes else None
    return min(filter(None, (limit, closes_at)), default=None)


def attempt_that_counts(points: Sequence[int | None], *, counts_last: bool) -> int:
    """Return its position. An unfinished attempt has None, and counts only if none has ended."""
    ended = [(0 if counts_last else each, at) for at, each in enumerate(points) if each is not None]
    return max(ended, default=(0, 0))[1]
