"""A dropped connection keeps the page, says so, and costs nothing."""

from contextlib import contextmanager
from datetime import timedelta

from tests.browser.games.test_clues import RIGHT, start
from tests.support.words import LISTS, add_answers, add_hangman_word


@contextmanager
def offline(tab):
    tab.context.set_offline(True)
    tab.page.wait_for_function("() => !navigator.onLine")
    yield
    tab.page.locator("#offline").wait_for()
    assert tab.shows_whole("#offline")
    tab.check_axe()


@contextmanager
def back_online(tab):
    """Waits for the page that the block, or the waiting page itself, then loads."""
    with tab.page.expect_navigation():
        tab.context.set_offline(False)
        yield
    tab.problems[:] = [each for each in tab.problems if "ERR_INTERNET_DISCONNECTED" not in each]


def test_an_answer_can_be_given_again(open_tab, questions):
    tab = start(open_tab, 2, screen="phone")
    with offline(tab):
        tab.button(RIGHT).click()
    with back_online(tab):
        tab.button(RIGHT).click()
    assert "Question 2 of 2 Score 5" in tab.text


def test_a_hangman_guess_can_be_made_again(open_tab):
    add_hangman_word("Otter", "Animals")
    tab = open_tab("/hangman/", screen="phone")
    tab.press("Start")
    with offline(tab):
        tab.button("X").click()
    with back_online(tab):
        tab.button("X").click()
        tab.page.locator("#key-X.is-wrong").wait_for()
        assert tab.page.locator("#offline").is_hidden()
        tab.page.reload()
    assert "Attempts left 5" in tab.text


def test_a_timed_question_that_runs_out_waits_for_the_network(open_tab, questions, clock):
    tab = open_tab("/timed/")
    tab.page.clock.install()
    tab.press("Start")
    clock.shift(timedelta(seconds=17))
    with offline(tab):
        tab.page.clock.run_for(17_000)
    with back_online(tab):
        pass
    assert "Time ran out." in tab.text


def test_a_round_of_stop_is_submitted_once_the_network_is_back(open_tab, clock):
    add_answers(**LISTS)
    tab = open_tab("/stop/")
    tab.page.clock.install()
    tab.press("Start")
    with offline(tab):
        tab.page.get_by_label("Animal").fill("Cat")
        tab.button("Submit").click()
        tab.page.clock.fast_forward(60_000)
    with back_online(tab):
        pass
    assert "15 points this round" in tab.text


def test_a_computer_with_no_network_plays_the_site_that_it_runs(open_tab, questions):
    tab = start(open_tab, 2)
    tab.page.evaluate("Object.defineProperty(navigator, 'onLine', {value: false})")
    tab.press(RIGHT)
    assert "Question 2 of 2 Score 5" in tab.text
