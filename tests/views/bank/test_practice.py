from datetime import timedelta

import pytest

from tests.factories import QuestionFactory
from tests.support.playing import answer, choice, get, play, post, start
from trivia.models import Game, Question, Score, Turn, User


@pytest.mark.parametrize(("right", "verdict"), [(True, "Correct!"), (False, "Wrong.")])
def test_one_answer_is_judged_and_nothing_is_stored(visitor, right, verdict):
    question = QuestionFactory()
    page = get(visitor, "/practice/")
    assert question.explanation not in page.html
    result = answer(page, right)
    assert f"{verdict} The answer: {question.correct} {question.explanation}" in result
    assert result.reload().text == result.text
    for model in (User, Game, Turn, Score):
        assert not model.objects.exists()


def test_no_choice_says_so_and_keeps_the_question_as_it_was(visitor, questions):
    page = get(visitor, "/practice/")
    again = post(visitor, choice(page).action)
    assert "Pick one of the choices" in again
    assert [each.label for each in again.choices] == [each.label for each in page.choices]


def test_an_empty_bank_is_explained(visitor):
    assert "no question to practise on" in get(visitor, "/practice/")


def test_questions_drawn_for_my_unfinished_games_are_kept_back(owner, stranger, questions):
    start(owner, 12)
    assert "no question to practise on" in get(owner, "/practice/")
    assert get(stranger, "/practice/").choices
    spare = QuestionFactory()
    assert get(owner, "/practice/").heading == spare.text


def test_a_finished_games_questions_return(owner):
    question = QuestionFactory()
    play(owner, "R")
    assert get(owner, "/practice/").heading == question.text


def test_a_key_fetched_earlier_does_not_answer_a_question_now_in_my_game(owner):
    question = QuestionFactory()
    page = get(owner, "/practice/")
    start(owner)
    refused = answer(page)
    assert refused.status == 404
    assert question.correct not in refused.html


def test_a_key_cannot_be_made_from_an_id_or_from_another_key(owner, questions):
    report_key = play(owner, "R").link("Report").split("/")[3]
    key = choice(get(owner, "/practice/")).action.split("/")[2]
    for forged in (questions[0].pk, report_key, f"0{key}"):
        assert get(owner, f"/practice/{forged}/?choice=0").status == 404


def test_a_key_lasts_an_hour(visitor, questions, clock):
    page = get(visitor, "/practice/")
    clock.shift(timedelta(minutes=59))
    assert "Correct!" in answer(page)
    clock.shift(timedelta(minutes=2))
    assert "expired" in answer(page)


def test_a_question_retired_meanwhile_is_explained(visitor, questions):
    page = get(visitor, "/practice/")
    Question.objects.update(status=Question.Status.RETIRED)
    assert "left the bank" in answer(page)
