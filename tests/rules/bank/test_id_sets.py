from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from trivia.rules.bank import id_sets


@given(st.sets(st.integers(0, 5000)), st.integers(0, 30), st.randoms(use_true_random=False))
def test_a_sample_is_as_many_distinct_members_as_there_are(ids, count, rng):
    drawn = id_sets.sample(id_sets.of(ids), count, rng)
    assert len(drawn) == len(set(drawn)) == min(count, len(ids))
    assert set(drawn) <= ids


def test_an_id_after_a_gap_is_no_likelier_than_its_neighbours():
    ids, rng = id_sets.of([1, 2, 3, 900]), Random(1)
    counts = Counter(id_sets.sample(ids, 1, rng)[0] for _ in range(4000))
    assert all(900 < count < 1100 for count in counts.values())
