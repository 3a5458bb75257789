"""A player's avatar, made of the two parts that the price protocol names."""

from random import Random
from typing import NamedTuple

BODIES = 20  # The creatures in static/icons/avatars.svg.
COLORS = 10  # The colours in static/css/rooms/avatars.css.


class Avatar(NamedTuple):
    body: int
    color: int


def random(rng: Random, unlike: Avatar | None = None) -> Avatar:
    """Any avatar, or one that shares neither its body nor its colour with `unlike`."""
    if unlike is None:
        return Avatar(rng.randrange(BODIES), rng.randrange(COLORS))
    return Avatar(
        (unlike.body + rng.randrange(1, BODIES)) % BODIES,
        (unlike.color + rng.randrange(1, COLORS)) % COLORS,
    )
