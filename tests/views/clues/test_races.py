import pytest
from django.test import Client

from tests.factories import PASSWORD
from tests.support.playing import choice, get, start
from tests.support.racing import at_once, press_at_once, tap
from trivia.models import Game, GameSummary, Score, Turn, User
from trivia.services.accounts import first_admin

pytestmark = pytest.mark.django_db(transaction=True)


def destinations(responses):
    return {response.get("Location") for response in responses}


def test_twenty_copies_of_an_answer_score_once(owner, questions):
    page = start(owner)
    assert destinations(press_at_once(owner, choice(page))) == {page.url}
    assert Game.objects.get().score == 5
    assert [turn.is_finished for turn in Turn.objects.order_by("round")] == [True, False]


def test_twenty_copies_of_the_last_answer_write_one_summary(owner, questions):
    page = start(owner, 1)
    assert destinations(press_at_once(owner, choice(page))) == {page.url}
    assert GameSummary.objects.get().score == Score.objects.get().score == 5


def test_twenty_copies_of_a_request_for_a_clue_buy_one(owner, questions):
    page = start(owner)
    assert destinations(press_at_once(owner, page.button("Clue"))) == {page.url}
    assert Turn.objects.get().clues_used == 1


def test_a_start_tapped_many_times_makes_one_game(owner, questions):
    responses = press_at_once(owner, get(owner, "/trivia/").button("Start"), copies=5)
    assert destinations(responses) == {Game.objects.get().get_absolute_url()}


def test_games_that_finish_together_all_reach_the_score(owner, questions):
    at_once([tap(owner, choice(start(owner, 1))) for _ in range(5)])
    assert Score.objects.get().score == 25


def race_for_an_account(url, label, names):
    """Each person has a form of their own: one form that is sent twice would be a repeat."""
    buttons = {name: get(Client(), url).button(label) for name in names}
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    responses = at_once(
        [tap(Client(), button, username=name, **passwords) for name, button in buttons.items()]
    )
    return sorted(response.status_code for response in responses)


def test_of_those_who_race_for_a_name_one_gets_it():
    names = ["Émile", "émile", "ÉMILE"]
    assert race_for_an_account("/accounts/signup/", "Sign up", names) == [200, 200, 302]
    assert User.objects.count() == 1


def test_of_those_who_race_for_the_first_admin_link_one_gets_it():
    assert race_for_an_account(first_admin.link_path(), "Create admin", "abc") == [
        302,
        404,
        404,
    ]
    assert User.objects.count() == 1
