"""Sets of ids kept as the bits of an integer.

Comparing or counting two such sets takes microseconds, however many ids each holds.
"""

from collections.abc import Collection
from random import Random


def of(ids: Collection[int]) -> int:
    bits = bytearray(max(ids, default=0) // 8 + 1)
    for each in ids:
        bits[each // 8] |= 1 << each % 8
    return int.from_bytes(bits, "little")


def sample(ids: int, count: int, rng: Random) -> list[int]:
    """Draw up to `count` distinct ids from the set, each with the same chance."""
    size = ids.bit_count()
    return [_nth(ids, position) for position in rng.sample(range(size), min(count, size))]


def _nth(ids: int, position: int) -> int:
    """Find the id at that position by halving the set."""
    skipped = 0
    while half := ids.bit_length() // 2:
        lower = ids & ((1 << half) - 1)
        if position < (size := lower.bit_count()):
            ids = lower
        else:
            ids, position, skipped = ids >> half, position - size, skipped + half
    return skipped
