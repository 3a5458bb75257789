import re

import pytest

from tests.factories import QuestionFactory
from trivia.models import Score, TriviaGame

RIGHT, WRONG = re.compile(r"^Right"), re.compile(r"^Wrong")


def start(open_tab, rounds, **options):
    tab = open_tab(f"/trivia/?rounds={rounds}", **options)
    tab.press("Start")
    return tab


@pytest.mark.parametrize("js", [True, False], ids=["js", "no-js"])
@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("screen", ["phone", "desktop"])
def test_a_guest_plays_to_the_end(open_tab, questions, screen, theme, js):
    tab = open_tab("/trivia/", screen=screen, theme=theme, js=js)
    tab.check_axe()
    tab.fill(rounds=2)
    tab.press("Start")
    assert "Question 1 of 2" in tab.text
    tab.check_axe()

    tab.press("Clue")
    assert "A hint at fact" in tab.text
    tab.check_axe()

    tab.press(RIGHT)
    assert "Correct! +3" in tab.text
    tab.check_axe()

    tab.press(WRONG)
    assert "Wrong." in tab.text
    assert "Game over 3 of 10 points" in tab.text
    tab.check_axe()
    assert Score.objects.get().score == 3


def test_keys_1_to_6_pick_the_choices(open_tab):
    QuestionFactory.create_batch(6, wrong4="Wrong d", wrong5="Wrong e")
    tab = start(open_tab, 6)
    meant = []
    for number in range(1, 7):
        meant.append(tab.page.locator(".choice").nth(number - 1).inner_text())
        # The clock moves on, so that the key does not count as a double press.
        tab.context.clock.set_fixed_time(1_800_000_000 + number)
        with tab.navigating():
            tab.page.keyboard.press(str(number))
    turns = TriviaGame.objects.get().turns.order_by("round")
    assert [turn.given_answer for turn in turns] == meant


def test_other_keys_pick_nothing(open_tab, questions):
    tab = start(open_tab, 1)
    for key in ("0", "5", "Control+1", "Alt+2"):
        tab.page.keyboard.press(key)
    tab.press("Clue")
    assert "Question 1 of 1" in tab.text


def test_the_keyboard_alone_plays_without_javascript(open_tab, questions):
    tab = start(open_tab, 2, js=False)
    for _round in range(2):
        for _stop in range(20):
            tab.page.keyboard.press("Tab")
            if tab.page.locator(".choice:focus", has_text=RIGHT).count():
                break
        with tab.navigating():
            tab.page.keyboard.press("Enter")
        tab.page.locator("[role=status]:focus", has_text="Correct! +5").wait_for()
    assert "Game over 10 of 10 points" in tab.text


@pytest.mark.parametrize("js", [True, False], ids=["js", "no-js"])
def test_a_phone_shows_the_verdict_and_the_next_question_together(open_tab, js):
    QuestionFactory.create_batch(
        2,
        text="Which river flows through more capital cities than any other in the world?",
        explanation="It passes Vienna, Bratislava, Budapest and Belgrade on its way to the sea.",
    )
    tab = start(open_tab, 2, screen="phone", js=js)
    tab.press(WRONG)
    for part in (".verdict", ".question", ".choices"):
        assert tab.shows_whole(part), part


@pytest.mark.parametrize("js", [True, False], ids=["js", "no-js"])
def test_back_and_reload_show_the_present_round(open_tab, questions, js):
    tab = start(open_tab, 2, js=js)
    tab.press(RIGHT)
    for move in (tab.page.reload, tab.page.go_back):
        with tab.navigating():
            move()
        assert "Question 2 of 2 Score 5" in tab.text


def test_a_stale_page_sent_again_scores_nothing_more(open_tab, questions):
    tab = start(open_tab, 2)
    other = tab.context.new_page()
    other.goto(tab.page.url)
    with other.expect_navigation():
        other.get_by_role("button", name=RIGHT).click()

    assert "Question 1 of 2 Score 0" in tab.text
    tab.press(RIGHT)
    assert "Question 2 of 2 Score 5" in tab.text


def test_the_longest_question_fits_a_phone(open_tab):
    QuestionFactory.create_batch(
        2,
        text="ما هي عاصمة مصر؟ " * 40 + "W" * 320,
        correct="Right" + "W" * 295,
        clue1="W" * 200,
        category__name="W" * 40,
    )
    tab = start(open_tab, 2, screen="phone")
    for name in ("Clue", RIGHT, RIGHT):
        tab.press(name)
    assert "Game over 8 of 10 points" in tab.text


def test_a_long_explanation_leaves_the_next_question_in_view(open_tab):
    QuestionFactory.create_batch(2, explanation="It is a long story. " * 60)
    tab = start(open_tab, 2, screen="phone")
    tab.press(WRONG)
    assert tab.shows_whole(".question")
    tab.check_axe()
