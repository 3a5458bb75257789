"""Imported questions often have no clues, and some only two choices."""

import pytest
from django.test import Client

from tests.management.transfer.importing import run
from tests.support.playing import answer, buy_clue, get, start
from tests.support.question_files import HEADER, numbered
from trivia.services import bank
from trivia.services.accounts import tokens

pytestmark = pytest.mark.django_db


@pytest.fixture
def pairs(write):
    run(write(HEADER + "".join(f"Pair {n}?,Right,Wrong,,,,\n" for n in range(12))))


def test_without_clues_a_wrong_choice_is_struck_out(owner, write):
    run(write(numbered(1)))
    page = buy_clue(start(owner, 1))
    assert [each.label[:5] for each in page.choices if each.disabled] == ["Wrong"]
    assert "Correct! +3" in answer(page)


@pytest.mark.parametrize("url", ["/trivia/", "/daily/"])
def test_two_choices_play_to_the_end_and_a_clue_takes_nothing(owner, pairs, url):
    page = get(owner, url).press("Start")
    assert len(page.choices) == 2
    while page.choices:
        page = buy_clue(page)
        assert [each.disabled for each in page.choices] == [False, False]
        page = answer(page)
        assert "Correct! +5" in page


def test_two_choices_in_practice(visitor, pairs):
    assert "Correct!" in answer(get(visitor, "/practice/"))


def test_two_choices_in_the_api(owner, pairs):
    api = Client(headers={"Authorization": f"Bearer {tokens.create(owner.user, 'test')}"})

    def call(method, path, **body):
        return method(f"/api/{path}", body, content_type="application/json").json()

    game = call(api.post, "trivia/v1/game", user_name="Owner", rounds=1)
    assert sorted(game["choices"]) == ["Right", "Wrong"]
    path = f"trivia/v1/game/{game['urlsafe_key']}"
    assert call(api.post, f"{path}/clue")["clues_used"] == 0
    assert call(api.put, path, ans="Right")["current_score"] == 5


def test_the_timed_quiz_takes_only_four_choices(owner, pairs, write):
    rows = "".join(f"Four {n}?,Right,Wrong a,Wrong b,Wrong c\n" for n in range(12))
    run(write("question,correct,wrong1,wrong2,wrong3\n" + rows))
    page = get(owner, "/timed/").press("Start")
    for _ in range(8):
        assert page.heading.startswith("Four")
        page = answer(page).press("Next question")
    assert bank.index().count(quick=True) == 12
