from tests.factories import QuestionFactory
from tests.support.playing import answer, buy_clue, start
from trivia.models import Turn


def struck(page):
    return [button.label for button in page.choices if button.disabled]


def test_clues_show_one_at_a_time(owner):
    question = QuestionFactory()
    page = buy_clue(start(owner))
    assert question.clue1 in page
    assert question.clue2 not in page.html
    page = buy_clue(page).reload()
    assert f"{question.clue1} {question.clue2}" in page


def test_a_third_request_says_they_are_used_up_and_costs_nothing(owner, questions):
    page = buy_clue(buy_clue(buy_clue(start(owner))))
    assert "clues are used up" in page
    assert Turn.objects.get().clues_used == 2


def test_a_double_tap_buys_one(owner, questions):
    page = start(owner)
    buy_clue(page)
    assert "Correct! +3" in answer(buy_clue(page))


def test_a_request_from_an_earlier_round_buys_nothing(owner, questions):
    first = start(owner)
    answer(first)
    assert "Correct! +5" in answer(buy_clue(first))


def test_a_missing_clue_strikes_out_a_wrong_choice(owner):
    question = QuestionFactory(clue1="", clue2="")
    page = start(owner)
    for count in range(3):
        assert len(struck(page)) == count
        page = buy_clue(page)
    assert set(struck(page)) < set(question.wrong_answers)
    assert "Correct! +1" in answer(page)


def test_a_choice_that_was_struck_out_cannot_be_given(owner):
    QuestionFactory(clue1="")
    page = buy_clue(start(owner))
    assert "ruled out" in page.press(struck(page)[0])
    assert not Turn.objects.get().is_finished


def test_the_last_wrong_choice_is_never_struck_out(owner):
    QuestionFactory(clue1="", clue2="", wrong3="")
    page = buy_clue(buy_clue(start(owner)))
    assert len(struck(page)) == 1
    assert "Correct! +3" in answer(page)


def test_with_nothing_to_give_it_says_so_and_costs_nothing(owner):
    QuestionFactory(clue1="", clue2="", wrong2="", wrong3="")
    page = buy_clue(start(owner))
    assert "no clues" in page
    assert "Correct! +5" in answer(page)
