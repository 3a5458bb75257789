"""Nicknames for a room whose host would rather not let players choose."""

from collections.abc import Callable, Collection, Container
from random import Random

from trivia.rules.nicknames import key

QUALITIES = (
    "Amber Bold Brave Bright Calm Cheerful Clever Cosmic Curious Daring Eager Epic Fearless Gentle "
    "Golden Happy Jolly Keen Kind Lively Lucky Merry Mighty Nimble Noble Plucky Quiet Rapid Silver "
    "Snowy Speedy Sunny Swift Velvet Wise Witty"
)
ANIMALS = (
    "Alpaca Badger Bison Cheetah Dolphin Dragon Eagle Falcon Ferret Fox Gecko Giraffe Heron Ibex "
    "Jaguar Koala Lemur Leopard Llama Lynx Meerkat Narwhal Ocelot Otter Owl Panda Penguin Puffin "
    "Quokka Raven Seal Tiger Toucan Turtle Wombat Zebra"
)
NAMES_TRIED_AT_ONCE = 10


def generate(taken_among: Callable[[Collection[str]], Container[str | None]], rng: Random) -> str:
    """Return an unused nickname. `taken_among(keys)` says which nickname keys are in use.

    Each time a whole batch of names is taken, the next batch gets a number one digit longer.
    """
    digits = 0
    while True:
        names = [_name(digits, rng) for _ in range(NAMES_TRIED_AT_ONCE)]
        taken = taken_among([key(name) for name in names])
        if free := [name for name in names if key(name) not in taken]:
            return free[0]
        digits += 1


def generate_for_team(taken: Container[str | None], rng: Random) -> str:
    """Return a name such as "Team Otter", or "Team Plucky Otter" once those have run out."""
    if free := [each for each in ANIMALS.split() if key(f"Team {each}") not in taken]:
        return f"Team {rng.choice(free)}"
    return "Team " + generate(lambda keys: {k for k in keys if f"team{k}" in taken}, rng)


def _name(digits: int, rng: Random) -> str:
    name = f"{rng.choice(QUALITIES.split())} {rng.choice(ANIMALS.split())}"
    return f"{name} {rng.randrange(2, 10**digits)}" if digits else name
