"""Nicknames for a room whose host would rather not let players choose."""

from collections.abc import Callable, Collection, Container
from random import Random

from trivia.rules.errors import gettext_noop
from trivia.rules.nicknames import key

# Translators: Words for nicknames, with spaces between them. Pick your own kind and harmless ones.
# Every quality must agree with every animal, and the longest two must fit in 20 letters.
QUALITIES = gettext_noop(
    "Amber Bold Brave Bright Calm Cheerful Clever Cosmic Curious Daring Eager Epic Fearless Gentle "
    "Golden Happy Jolly Keen Kind Lively Lucky Merry Mighty Nimble Noble Plucky Quiet Rapid Silver "
    "Snowy Speedy Sunny Swift Velvet Wise Witty"
)
ANIMALS = gettext_noop(
    "Alpaca Badger Bison Cheetah Dolphin Dragon Eagle Falcon Ferret Fox Gecko Giraffe Heron Ibex "
    "Jaguar Koala Lemur Leopard Llama Lynx Meerkat Narwhal Ocelot Otter Owl Panda Penguin Puffin "
    "Quokka Raven Seal Tiger Toucan Turtle Wombat Zebra"
)
_PLAYER = gettext_noop("%(quality)s %(animal)s")
_TEAM = gettext_noop("Team %(name)s")
NAMES_TRIED_AT_ONCE = 10

Translate = Callable[[str], str]


def generate(
    taken_among: Callable[[Collection[str]], Container[str | None]],
    rng: Random,
    translate: Translate = str,
) -> str:
    """Return an unused nickname. `taken_among(keys)` says which nickname keys are in use.

    Each time a whole batch of names is taken, the next batch gets a number one digit longer.
    """
    digits = 0
    while True:
        names = [_name(digits, rng, translate) for _ in range(NAMES_TRIED_AT_ONCE)]
        taken = taken_among([key(name) for name in names])
        if free := [name for name in names if key(name) not in taken]:
            return free[0]
        digits += 1


def generate_for_team(taken: Container[str | None], rng: Random, translate: Translate = str) -> str:
    """Return a name such as "Team Otter", or "Team Plucky Otter" once those have run out."""
    pattern = translate(_TEAM)

    def is_taken(name: str) -> bool:
        return key(pattern % {"name": name}) in taken

    if free := [each for each in translate(ANIMALS).split() if not is_taken(each)]:
        return pattern % {"name": rng.choice(free)}
    return pattern % {"name": generate(lambda keys: set(filter(is_taken, keys)), rng, translate)}


def _name(digits: int, rng: Random, translate: Translate) -> str:
    quality, animal = (rng.choice(translate(words).split()) for words in (QUALITIES, ANIMALS))
    name = translate(_PLAYER) % {"quality": quality, "animal": animal}
    return f"{name} {rng.randrange(2, 10**digits)}" if digits else name
