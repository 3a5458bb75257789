import pytest

from tests.support.playing import get
from tests.support.racing import at_once
from tests.views.quizzes.making import assign, sit, standing
from tests.views.rooms.playing import make_quiz
from tests.views.sittings import kinds
from tests.views.sittings.kinds import mark, pair, put_in_order, tick, type_in
from tests.views.sittings.test_result_link import close, link_on
from trivia.models import Game


def assigned(owner, *questions, **options):
    return assign(get(owner, make_quiz(owner.user, *questions).get_absolute_url()), **options)


def marking_page(manage):
    return manage.follow("Report").follow("Mark answers")


def test_an_assignment_with_every_kind(owner):
    every = (kinds.SLIDE, kinds.SEVERAL, kinds.TYPED, kinds.NUMBER, kinds.ORDER, kinds.MATCH)
    manage = assigned(owner, *every, kinds.POLL)

    page = sit(manage, "Ann").press("Continue")
    assert "Wrong" not in page
    page = tick(page, "Bat")
    assert "Partly right. +3. The answer: Whale Bat" in page
    page = type_in(page, "  claude  MONET.")
    page = type_in(page, "9,77")
    assert "Correct! +5. You answered: 9.77 m/s² The answer: 9.81 ± 0.05 m/s²" in page
    page = put_in_order(page, "Egg", "Pupa", "Moth", "Larva")
    page = pair(page, cow="calf", dog="puppy", cat="kitten").press("Tea")

    assert "Tea 1 Coffee 0" in page
    assert "19 of 25 points 3 of 5 correct" in page
    assert standing(manage) == [["1", "Ann", "19", "3"]]


def test_a_refused_answer_costs_nothing_and_stays_in_its_form(owner):
    page = sit(assigned(owner, kinds.ORDER, kinds.TYPED), "Ann")
    page = page.press("Answer", place=[0, 1, 1, 3])
    assert "a place of its own" in page
    assert page.html.count(" selected>") == 4

    page = type_in(put_in_order(page, "Egg", "Larva", "Pupa", "Moth"), "é" * 301)
    assert "up to 300 characters" in page
    assert page.fields["text"] == "é" * 301
    assert "broken character" in type_in(page, "a\0b")
    assert "10 of 10 points" in type_in(page, "Claude Monet")


def test_a_mark_rescores_everywhere_that_the_score_shows(owner, stranger):
    manage = assigned(owner, kinds.OPEN | {"clue1": "Look up."}, {})
    ann = type_in(sit(manage, "Ann", "c", client=stranger), "Blue")
    assert "Waiting to be marked" in ann
    ann = ann.press("Right 2")
    assert "5 of 10 points" in ann
    assert "1 answer is not marked yet" in ann
    bo = type_in(sit(manage, "Bo"), "blue!").press("Wrong 2")
    assert "until you mark them: Question 1" in manage.follow("Report")

    marking = mark(marking_page(manage), "Accept", "Blue")
    assert "Correct! +5" in type_in(sit(manage, "Cy"), "BLUE")
    assert standing(manage) == [
        ["1", "Ann", "8", "2"],
        ["2", "Bo", "5", "1"],
        ["2", "Cy", "5", "1"],
    ]
    assert "8 of 10 points 2 of 2 correct" in ann.reload()
    assert "8 points" in get(stranger, "/history/")
    close(manage)
    assert "5 of 10 points" in get(stranger, link_on(bo))

    mark(marking, "Reject", "Blue")
    assert "5 of 10 points 1 of 2 correct" in ann.reload()
    assert standing(manage)[0] == ["1", "Ann", "5", "1"]


def test_held_back_answers_stay_hidden_but_a_poll_shows_its_spread(owner):
    manage = assigned(owner, kinds.TYPED, kinds.POLL, holds_answers_back="yes")
    page = type_in(sit(manage, "Ann"), "Degas")
    assert "Monet" not in page.html
    page = page.press("Coffee")
    assert "Tea 0 Coffee 1" in page
    assert "Monet" not in page.html


def test_the_closest_number_is_only_for_rooms(owner):
    assert "0 of 5 points" in type_in(sit(assigned(owner, kinds.CLOSEST), "Ann"), "999")


def test_the_preview_plays_every_kind(owner):
    editor = get(owner, make_quiz(owner.user, kinds.NUMBER).get_absolute_url())
    url = editor.link("Preview")
    assert "Correct!" in get(owner, f"{url}?page=1&text=9.8")
    assert "is not a number" in get(owner, f"{url}?page=1&text=ten")


@pytest.mark.django_db(transaction=True)
def test_an_answer_that_arrives_during_a_mark_gets_it_too(owner):
    manage = assigned(owner, kinds.OPEN)
    type_in(sit(manage, "First"), "Blue")
    pages = [sit(manage, f"Pupil {n}") for n in range(6)]
    marking = marking_page(manage)

    presses = [lambda page=page: type_in(page, "blue") for page in pages]
    at_once([*presses[:3], lambda: marking.press("Accept"), *presses[3:]])
    assert list(Game.objects.values_list("score", flat=True)) == [5] * 7
