"""The answers that have reached this process and are not stored yet. A reveal waits for them."""

from collections.abc import Iterable
from dataclasses import dataclass
from threading import Condition

MAX_WAIT_SECONDS = 60


@dataclass(eq=False, slots=True)
class Entry:
    """One answer that is not stored yet. `key` is its room's."""

    key: str
    arrived_at: float


_entries: set[Entry] = set()
_changed = Condition()


def add(key: str, arrived_at: float) -> Entry:
    entry = Entry(key, arrived_at)
    with _changed:
        _entries.add(entry)
    return entry


def remove(entries: Iterable[Entry]) -> None:
    with _changed:
        _entries.difference_update(entries)
        _changed.notify_all()


def wait(key: str, now: float) -> None:
    """Wait for the room's answers that arrived by `now`. The caller must hold no lock."""
    with _changed:
        if earlier := [each for each in _entries if each.key == key and each.arrived_at <= now]:
            _changed.wait_for(lambda: _entries.isdisjoint(earlier), MAX_WAIT_SECONDS)
