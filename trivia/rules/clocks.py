from dataclasses import dataclass
from math import ceil, floor


@dataclass(frozen=True)
class Clock:
    """A countdown as a page shows it, in seconds."""

    total: float
    left: float
    # A clock that pays for each whole second shows only those. Any other shows 0 when time is up.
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
