from dataclasses import dataclass
from math import ceil, floor


@dataclass(frozen=True)
class Clock:
    """A countdown as a page shows it, in seconds."""

    total: float
    left: float
    # Set where points are given for whole seconds left. Otherwise 0 shows only when time is up.
    rounds_down: bool = False

    @property
    def whole_seconds(self) -> int:
        return floor(self.left) if self.rounds_down else ceil(self.left)

    @property
    def in_minutes(self) -> str:
        return "{}:{:02d}".format(*divmod(self.whole_seconds, 60))

    @property
    def percent(self) -> float:
        return 100 * self.left / self.total
