from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trivia.rules import groups
from trivia.rules.quizzes import assignments


@given(
    st.lists(st.booleans(), max_size=12),
    st.none() | st.integers(1, 12),
    st.booleans(),
    st.integers(),
)
def test_a_deal_has_so_many_questions_and_keeps_each_slide_with_its_own(
    are_answered, drawn, is_shuffled, seed
):
    rounds = assignments.deal(are_answered, drawn, is_shuffled, Random(seed))
    count = sum(are_answered)
    assert len(set(rounds)) == len(rounds)
    assert sum(are_answered[round - 1] for round in rounds) == min(drawn or count, count)
    assert is_shuffled or rounds == sorted(rounds)
    for round, following in pairwise(rounds):
        assert are_answered[round - 1] or following == round + 1


@pytest.mark.parametrize(
    ("points", "best", "last"),
    [([None], 0, 0), ([5, None], 0, 0), ([5, 9, 2], 1, 2), ([5, 5], 1, 1), ([9, 2, None], 0, 1)],
)
def test_the_attempt_that_counts(points, best, last):
    assert assignments.attempt_that_counts(points, counts_last=False) == best
    assert assignments.attempt_that_counts(points, counts_last=True) == last


def test_a_code_is_read_however_it_is_typed():
    code = groups.new_code()
    assert groups.parse_code(f" {groups.format_code(code).lower().replace('-', ' – ')} ") == code
