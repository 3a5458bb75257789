from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trivia.rules import generated_names, nicknames
from trivia.rules.errors import NotAllowed
from trivia.rules.rooms import Phase, Window, points_for

OPEN = Window(round=1, seconds=30, opens_at=100)


@pytest.mark.parametrize(
    ("taken", "seconds", "points"),
    [(2, 30, 967), (0.49, 5, 1000), (0.5, 5, 950), (30, 30, 500), (999, None, 1000)],
)
def test_points(taken, seconds, points):
    assert points_for(taken, seconds) == points


@given(st.integers(5, 240), st.floats(0, 1), st.floats(0, 1))
def test_a_quicker_answer_never_earns_less(seconds, one, other):
    quick, slow = sorted([one * seconds, other * seconds])
    assert 500 <= points_for(slow, seconds) <= points_for(quick, seconds) <= 1000


def test_a_question_is_read_then_open_then_closed():
    phases = [OPEN.phase_at(now) for now in (99, 100, 130, 130.01)]
    assert phases == [Phase.READING, Phase.QUESTION, Phase.QUESTION, Phase.REVEAL]


def test_a_question_that_is_paused_or_has_no_limit_stays_open():
    assert OPEN.paused(110).phase_at(1e6) == Window(1, None, 100).phase_at(1e6) == Phase.QUESTION


@pytest.mark.parametrize(
    ("window", "arrived_at", "reason"),
    [
        (OPEN, 99, "not open"),
        (OPEN, 131, "Too late"),
        (OPEN.closed(110), 111, "Too late"),
        (OPEN.closed(500), 131, "Too late"),
        (OPEN.paused(110), 111, "paused"),
        (OPEN.paused(110).resumed(120), 115, "paused"),
    ],
)
def test_an_answer_out_of_time_is_refused(window, arrived_at, reason):
    with pytest.raises(NotAllowed, match=reason):
        window.time_taken(arrived_at)


@given(st.integers(0, 15), st.integers(1, 5000), st.integers(0, 15))
def test_a_pause_is_cut_out_of_the_clock(before, length, after):
    paused_at = 100 + before
    window = OPEN.paused(paused_at).paused(paused_at + 1).resumed(paused_at + length).resumed(9999)
    assert window.time_taken(paused_at + length + after) == before + after
    assert window.time_taken(paused_at) == before


def test_generated_names_stay_valid_and_distinct_when_the_pairs_run_out():
    taken, rng = set(), Random(1)
    for _ in range(1500):
        name = generated_names.generate(taken.intersection, rng)
        taken.add(nicknames.key(nicknames.check(name)))
    assert len(taken) == 1500
