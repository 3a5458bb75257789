import re

import pytest

from tests.factories import QuestionFactory
from tests.support.playing import answer, buy_clue, get, play, post, start
from trivia.models import Question, TriviaGame, Turn
from trivia.services.bank import questions as question_service


def labels(page):
    return [button.label for button in page.choices]


def test_the_choices_keep_their_order_through_reloads_and_clues(owner, questions):
    page = start(owner)
    assert labels(page) == labels(page.reload()) == labels(buy_clue(page))


def test_each_turn_is_shuffled_anew(owner):
    QuestionFactory()
    assert len({tuple(labels(start(owner))) for _ in range(8)}) > 1


def test_true_comes_before_false_whichever_is_right(owner):
    QuestionFactory(correct="False", wrong1="True", wrong2="", wrong3="")
    page = start(owner)
    assert labels(page) == ["True", "False"]
    assert "Correct!" in page.press("False")


def test_the_page_is_the_same_whichever_choice_is_right(owner, questions):
    page = start(owner)
    turn, pages = Turn.objects.get(), set()
    for position in range(4):
        Turn.objects.update(shown=turn.shown | {"answer": position})
        pages.add(re.sub(r'(csrfmiddlewaretoken" value=")\w+', r"\1", page.reload().html))
    assert len(pages) == 1


def test_the_page_holds_no_clue_explanation_or_later_question(owner, questions):
    page = start(owner)
    assert [button.data["choice"] for button in page.choices] == ["0", "1", "2", "3"]
    assert page.html.count("Right ") == 1
    for question in questions:
        assert (question.text in page.html) == (question.text == page.heading)
        for secret in (question.clue1, question.clue2, question.explanation):
            assert secret not in page.html


@pytest.mark.parametrize("who", ["stranger", "staff", "visitor"])
def test_anyone_else_gets_404_for_a_game_and_its_moves(request, owner, questions, who):
    other = request.getfixturevalue(who)
    running = start(owner)
    for url in (running.url, play(owner, "R").url, "/trivia/no-such-game/"):
        assert get(other, url).status == 404
        for move in ("answer/", "clue/", "cancel/"):
            assert get(other, url + move).status == 404
            assert post(other, url + move).status == 404
            assert post(other, url + move, round=1, choice=0, clue=1).status == 404
    assert running.reload().text == running.text


def test_markup_in_a_question_stays_text(owner):
    markup = "<script>alert(1)</script>"
    fields = ("text", "clue1", "explanation", "source", "category__name")
    QuestionFactory(correct=f"Right {markup}", **dict.fromkeys(fields, markup))
    page = buy_clue(start(owner))
    for shown in (page, answer(page), get(owner, "/history/"), get(owner, "/practice/")):
        assert markup in shown
        assert markup not in shown.html


def test_editing_a_question_changes_neither_a_running_turn_nor_history(owner):
    question = QuestionFactory()
    page = start(owner, 1)
    fields = ("text", "correct", "clue1", "explanation")
    question_service.update(Question.objects.all(), value=9, **dict.fromkeys(fields, "Edited"))
    assert page.reload().text == page.text
    result = answer(buy_clue(page))
    assert "Correct! +3" in result
    assert f"The answer: {question.correct}" in result
    assert "Edited" not in result


def retire(questions):
    question_service.update(questions, status=Question.Status.RETIRED)


@pytest.fixture(params=[retire, lambda questions: questions.delete()], ids=["retired", "deleted"])
def withdraw(request):
    return request.param


def test_a_question_withdrawn_while_it_shows_can_still_be_answered(owner, questions, withdraw):
    page = start(owner, 2)
    withdraw(Question.objects.filter(text=page.heading))
    result = answer(answer(page.reload()))
    assert "10 of 10 points" in result
    assert page.heading in result


def test_a_question_withdrawn_before_its_round_is_replaced(owner, questions, withdraw):
    page = start(owner, 3)
    later = TriviaGame.objects.get().question_pool[1:]
    withdraw(Question.objects.filter(pk__in=later))
    assert "15 of 15 points" in answer(answer(answer(page)))
    assert len(set(Turn.objects.values_list("question", flat=True)) - {*later}) == 3


def test_with_no_replacement_the_game_ends_and_says_why(owner, questions, withdraw):
    page = start(owner)
    withdraw(Question.objects.all())
    assert "ran out after 1 of 5." in answer(page)
