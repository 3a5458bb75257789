import pytest
from django.test import Client

from tests.factories import QuestionFactory
from tests.support.playing import answer, buy_clue, choice, play, post, start
from trivia.models import GameSummary, Score, TriviaGame, Turn


@pytest.mark.parametrize(
    ("moves", "points"), [("R", 5), ("cR", 3), ("ccR", 1), ("W", 0), ("ccW", 0)]
)
def test_an_answer_earns_five_three_one_or_nothing(owner, questions, moves, points):
    assert f"{points} of 5 points" in play(owner, moves)
    assert Score.objects.get().score == points


@pytest.mark.parametrize(("value", "points"), [(10, 6), (2, 1)])
def test_a_question_can_have_its_own_value(owner, value, points):
    QuestionFactory(value=value)
    play(owner, "ccR")
    assert Score.objects.get().score == points


@pytest.mark.parametrize(("right", "verdict"), [(True, "Correct! +5"), (False, "Wrong.")])
def test_the_verdict_answer_and_explanation_come_with_the_next_question(
    owner, questions, right, verdict
):
    page = answer(start(owner), right)
    asked, following = (turn.question for turn in Turn.objects.order_by("round"))
    assert verdict in page
    assert f"The answer: {asked.correct} {asked.explanation}" in page
    assert page.heading == following.text != asked.text


def test_a_move_redirects_to_a_page_that_back_cannot_show_stale(owner, questions):
    page = start(owner)
    button = choice(page)
    assert owner.post(button.action, button.data).url == page.url
    assert "no-store" in owner.get(page.url)["Cache-Control"]


@pytest.mark.parametrize("right", [True, False])
def test_going_back_and_answering_again_changes_nothing(owner, questions, right):
    first = start(owner)
    second = answer(first, right)
    assert answer(first).text == second.text
    assert TriviaGame.objects.get().current_score == 5 * right


def test_the_last_answer_sent_again_shows_the_result_and_counts_once(owner, questions):
    last = start(owner, 1)
    answer(last)
    assert answer(last).heading == "Game over"
    assert GameSummary.objects.get().score == Score.objects.get().score == 5


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"round": 1}, "Pick one of the choices"),
        ({"round": 1, "choice": 4}, "not one of the choices"),
        ({"round": 1, "choice": -1}, "not one of the choices"),
        ({"round": 1, "choice": "\0"}, "whole number"),
        ({"choice": 0}, "Round: This field is required"),
        ({"round": 2, "choice": 0}, "Question 1 of 5"),
        ({"round": 10**30, "choice": 0}, "Question 1 of 5"),
    ],
)
def test_an_answer_that_makes_no_sense_costs_nothing(owner, questions, data, message):
    page = post(owner, choice(start(owner)).action, **data)
    assert message in page
    assert "Correct! +5" in answer(page)


def test_a_get_makes_no_move(owner, questions):
    page = start(owner)
    for button in (choice(page), page.button("Clue")):
        owner.get(button.action, button.data)
    assert page.reload().text == page.text


def test_the_forms_carry_the_csrf_token_that_moves_need(questions):
    browser = Client(enforce_csrf_checks=True)
    page = start(browser, 1)
    assert post(browser, choice(page).action, round=1, choice=0).status == 403
    assert "Question 1 of 1" in answer(buy_clue(page)).press("Play again")
