"""A live room: its steps, each question's clock, and what an answer earns.

Times are seconds since the epoch.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from math import inf
from typing import Self

from trivia.rules.errors import NotAllowed, gettext_noop
from trivia.rules.questions import DEFAULT_VALUE

MAX_ROUNDS = 100
DEFAULT_SECONDS = 20
MAX_READING = 30
DEFAULT_READING = 3
FULL_POINTS = 1000
INSTANT_SECONDS = 0.5
PIN_DIGITS = 6


class Format(StrEnum):
    CLASSIC = "classic"
    # Everyone answers, and a team gets its members' average.
    TEAMS = "teams"
    # A team has one answer to each question, which it can change until the section closes.
    PUB = "pub"


class Phase(StrEnum):
    LOBBY = "lobby"
    SECTION = "section"
    SLIDE = "slide"
    READING = "reading"
    QUESTION = "question"
    # The players vote on the words of a Stop! round that the lists do not know.
    VOTING = "voting"
    REVEAL = "reveal"
    # Only a pub quiz has these: before and after a section's reveals, and between two sections.
    MARKING = "marking"
    STANDINGS = "standings"
    INTERVAL = "interval"
    ENDED = "ended"

    @property
    def is_asking(self) -> bool:
        return self in {Phase.READING, Phase.QUESTION}

    @property
    def shows_points(self) -> bool:
        return self in {Phase.REVEAL, Phase.STANDINGS, Phase.ENDED}


@dataclass(frozen=True)
class Window:
    """The period in which one question accepts answers, or for which another screen shows."""

    round: int
    # `seconds` is None when the question has no time limit.
    seconds: int | None
    opens_at: float
    paused_at: float | None = None
    # A question may be closed before its time is up.
    closed_at: float | None = None
    # The last pause's start and end are kept to time an answer that arrived before the pause ended,
    # but is stored afterwards.
    last_pause: Sequence[float] = (0, 0)
    # The seat that called Stop!, and how many seconds after `opens_at` that makes the question end.
    called_by: int | None = None
    cut_to: float | None = None

    @property
    def length(self) -> float | None:
        return self.cut_to or self.seconds

    @property
    def due_at(self) -> float | None:
        """When the question's time is up, or None if it is paused or has no limit."""
        is_running = self.length is not None and self.paused_at is None
        return self.opens_at + (self.length or 0) if is_running else None

    def phase_at(self, now: float) -> Phase:
        if self.closed_at is not None or (self.due_at is not None and now > self.due_at):
            return Phase.REVEAL
        return Phase.READING if self.elapsed(now) < 0 else Phase.QUESTION

    def elapsed(self, now: float) -> float:
        """Seconds since answers opened, which is negative during the reading time."""
        return (self.paused_at or now) - self.opens_at

    def delayed(self, since: float, until: float) -> Self:
        """Put the clock back by the time, `since` to `until`, that the choices were shown late."""
        return replace(self, opens_at=until - max(since - self.opens_at, 0))

    def paused(self, now: float) -> Self:
        return replace(self, paused_at=self.paused_at or now)

    def resumed(self, now: float) -> Self:
        """The pause is cut out of the clock, so it costs nobody points."""
        if self.paused_at is None:
            return self
        opens_at = self.opens_at + now - self.paused_at
        return replace(self, opens_at=opens_at, paused_at=None, last_pause=(self.paused_at, now))

    def called(self, seat_id: int, now: float, seconds: int) -> Self:
        """After the first call of Stop!, the others have at most that many seconds left."""
        if self.called_by is not None:
            return self
        cut_to = min(self.elapsed(now) + seconds, self.seconds or inf)
        return replace(self, called_by=seat_id, cut_to=cut_to)

    def closed(self, now: float) -> Self:
        return replace(self, closed_at=min(filter(None, (now, self.due_at, self.paused_at))))

    def time_taken(self, arrived_at: float) -> float:
        """Time an answer from its arrival, however much later it is stored. Refuse a late one."""
        if any(end is not None and arrived_at > end for end in (self.closed_at, self.due_at)):
            raise NotAllowed(gettext_noop("Too late: that question has closed."))
        began, ended = self.last_pause
        if began < arrived_at < ended or arrived_at > (self.paused_at or arrived_at):
            raise NotAllowed(gettext_noop("The game is paused. Answer when it goes on."))
        if arrived_at <= began:
            arrived_at += ended - began  # Resuming moved `opens_at` later by the same amount.
        if arrived_at < self.opens_at:
            raise NotAllowed(gettext_noop("That question is not open for answers yet."))
        return arrived_at - self.opens_at


def points_for(
    taken: float, seconds: int | None, value: int = DEFAULT_VALUE, full: int = FULL_POINTS
) -> int:
    """Return the points for a correct answer. Speed does not count if `seconds` is None."""
    points = full
    if seconds is not None and taken >= INSTANT_SECONDS:
        points = round(full * (1 - taken / (2 * seconds)))
    return round(points * value / DEFAULT_VALUE)
