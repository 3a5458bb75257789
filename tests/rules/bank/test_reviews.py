from datetime import UTC, datetime, timedelta

from hypothesis import given
from hypothesis import strategies as st

from trivia.rules.bank.reviews import schedule

NOW = datetime(2025, 3, 7, 12, tzinfo=UTC)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 2), st.integers(0, 400)), max_size=8))
def test_a_better_answer_never_brings_a_question_back_sooner(history):
    memory, now = None, NOW
    for is_correct, clues_used, days_later in history:
        memory, _wait = schedule(memory, now, is_correct=is_correct, clues_used=clues_used)
        now += timedelta(days=days_later)
    missed, helped, known = (
        schedule(memory, now, is_correct=is_correct, clues_used=clues_used)[1]
        for is_correct, clues_used in ((False, 0), (True, 1), (True, 0))
    )
    assert timedelta(days=1) <= missed <= helped <= known
