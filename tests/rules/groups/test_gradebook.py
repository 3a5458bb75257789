from fractions import Fraction
from math import floor

from hypothesis import given
from hypothesis import strategies as st

from trivia.rules.groups import gradebook

MARKS = st.integers(1, 24).flatmap(lambda of: st.tuples(st.integers(0, of), st.just(of)))


@given(st.lists(MARKS, min_size=1, max_size=4))
def test_an_average_is_the_exact_one_with_halves_rounded_up(marks):
    exact = sum(Fraction(100 * earned, of) for earned, of in marks) / len(marks)
    percents = [None, *(gradebook.percent_of(*mark) for mark in marks)]
    assert gradebook.average(percents) == floor(exact + Fraction(1, 2))


@given(st.lists(st.none() | st.integers(-5, 20)), st.none() | st.integers(1, 6))
def test_the_nights_that_count_are_the_best_and_add_up_to_the_total(points, best):
    counting = gradebook.counting_nights(points, best)
    played = [each for each in points if each is not None]
    dropped = [each for at, each in enumerate(points) if each is not None and at not in counting]
    assert len(counting) == min(len(played), best or len(played))
    assert sum(points[at] for at in counting) == gradebook.league_total(played, best)
    assert all(points[at] >= each for at in counting for each in dropped)
