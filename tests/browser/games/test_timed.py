import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from tests.factories import QuestionFactory

RIGHT = re.compile(r"^Right")


@pytest.fixture
def wait():
    """The server's time stands still, except for `wait(seconds)`."""
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield lambda seconds: clock.shift(timedelta(seconds=seconds))


def test_a_phone_counts_down_and_ends_the_game_when_time_runs_out(open_tab, wait):
    QuestionFactory.create_batch(10, text="Which river flows through the most capital cities?")
    tab = open_tab("/timed/", screen="phone", theme="dark")
    tab.check_axe()
    tab.press("Start")
    tab.page.locator(".question:focus").wait_for()
    tab.press("Joker")
    tab.page.locator("[role=status]:focus", has_text="Ruled out: Wrong").wait_for()
    assert tab.page.locator(".choice:disabled").count() == 2
    for part in (".point-table", ".countdown", ".choices", ".helpers"):
        assert tab.shows_whole(part), part
    wait(0.5)
    tab.press(RIGHT)
    assert "Correct! +190 Total: 190" in tab.text
    tab.check_axe()

    tab.page.clock.install()
    tab.press("Next question")
    tab.page.clock.fast_forward(10_000)
    tab.page.locator(".countdown.is-urgent").wait_for()
    shown = "['[role=timer] b', '#worth'].map((part) => +document.querySelector(part).textContent)"
    seconds, worth = tab.page.evaluate(shown)
    assert worth == 50 + 10 * seconds <= 100
    wait(16.5)
    with tab.navigating():
        tab.page.clock.run_for(7_000)
    assert "Game over Time ran out." in tab.text
    tab.check_axe()


def test_a_game_is_won_and_another_times_out_without_javascript(open_tab, questions, wait):
    tab = open_tab("/timed/", js=False)
    tab.press("Start")
    tab.check_axe()
    for _ in range(9):
        tab.press(RIGHT)
        tab.press("Next question")
    tab.press(RIGHT)
    assert "You win!" in tab.text
    tab.check_axe()

    tab.press("New game")
    wait(16)
    tab.visit(tab.page.url)
    wait(1)
    tab.page.get_by_text("Time ran out.").wait_for()
