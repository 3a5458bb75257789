"""The random generator that services hand to the rules."""

from random import SystemRandom

# Unseeded, so that no run of shuffles tells a player the next.
rng = SystemRandom()
