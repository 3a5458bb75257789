from itertools import product
from random import Random

from hypothesis import given, seed
from hypothesis import strategies as st

from trivia.rules.rooms import avatars
from trivia.rules.rooms.avatars import BODIES, COLORS, Avatar

EVERY_AVATAR = set(product(range(BODIES), range(COLORS)))


@seed(1)
@given(st.randoms(), st.builds(Avatar, st.integers(), st.integers()))
def test_a_reroll_has_another_body_and_another_colour(rng, old):
    new = avatars.random(rng, unlike=old)
    assert new in EVERY_AVATAR
    assert new.body != old.body % BODIES
    assert new.color != old.color % COLORS


def test_every_avatar_can_be_dealt():
    rng = Random(1)
    assert {avatars.random(rng) for _ in range(5000)} == EVERY_AVATAR


def test_a_reroll_can_give_any_avatar_that_differs_in_both_parts():
    rng = Random(1)
    dealt = {avatars.random(rng, unlike=Avatar(3, 7)) for _ in range(5000)}
    assert dealt == {(body, color) for body, color in EVERY_AVATAR if body != 3 and color != 7}
