import re
from datetime import timedelta

import pytest
from django.test import Client

from tests.factories import PASSWORD
from tests.support.playing import get, sign_in
from tests.views.quizzes.making import assign, new_quiz, sit
from trivia import tasks
from trivia.models import Game, User


def link_on(page):
    return re.search(r'value="http://testserver(/assignments/result/[^"]+)"', page.html)[1]


def close(manage):
    manage.follow("Close now").press("Close now")


@pytest.fixture
def manage(owner):
    return assign(new_quiz(owner, 3), holds_answers_back="yes")


def test_the_link_shows_nothing_until_closing_and_then_only_its_own_result(manage, visitor):
    ann, bob = link_on(sit(manage, "Ann", "R cR W")), link_on(sit(manage, "Bob", "WWW"))
    waiting = get(visitor, ann)
    assert "show here once the assignment closes" in waiting
    assert waiting.text.replace("Ann", "Bob") == get(visitor, bob).text
    assert not re.search("Secret|Right|Because", waiting.html)
    close(manage)
    result = get(visitor, ann)
    assert "8 of 15 points 2 of 3 correct Handed in as Ann" in result
    assert "Your answer Wrong 3 (wrong) Right answer Right 3 Points 0 Because 3" in result
    assert "Bob" not in result


def test_the_link_is_read_only_and_leads_to_neither_game_nor_assignment(manage, visitor):
    handed_in = sit(manage, "Ann", "RRR")
    close(manage)
    page = get(visitor, link_on(handed_in))
    assert visitor.post(page.url).status_code == 405
    assert "sessionid" not in visitor.cookies
    for private in (handed_in, manage):
        assert private.url.split("/")[2] not in page.url + page.html


def test_a_link_cannot_be_made_from_another(manage, visitor):
    ann, bob = (link_on(sit(manage, name, "RRR")).split("/") for name in ("Ann", "Bob"))
    for seat, signature in ((bob[3], ann[4]), (ann[3], ann[4][:-1]), ("9" * 30, ann[4])):
        page = get(visitor, f"/assignments/result/{seat}/{signature}/")
        assert (page.status, "cut short" in page) == (404, True)


def test_the_link_outlives_the_guest_and_lasts_as_long_as_the_report(manage, clock, owner):
    link = link_on(sit(manage, "Ann", "RRW"))
    close(manage)
    clock.shift(timedelta(days=400))
    tasks.clean_up()
    assert not User.objects.filter(is_guest=True).exists()
    assert not Game.objects.exists()
    assert "10 of 15 points" in get(Client(), link)
    sign_in(owner, "Owner")
    manage.follow("Report").follow("Delete").press("Delete report")
    assert get(Client(), link).status == 404


def test_the_link_outlives_someone_else_signing_in_on_that_browser(manage, stranger, visitor):
    sit(manage, "Bob", "WWW", stranger)
    link = link_on(sit(manage, "Ann", "RRR", visitor))
    form = get(visitor, "/accounts/login/")
    page = form.press("Sign in", username="Stranger", password=PASSWORD, guest_games="keep")
    assert page.url == "/"
    close(manage)
    assert "15 of 15 points 3 of 3 correct Handed in as Ann" in get(visitor, link)


def test_the_link_of_an_attempt_cut_short_shows_the_whole_quiz(manage, visitor):
    page = sit(manage, "Ann", "R")
    close(manage)
    result = get(visitor, link_on(page.reload()))
    assert "5 of 15 points 1 of 3 correct It ended after you had answered 1 of 3" in result
    assert "Right answer Right 3" in result


def test_a_player_gets_no_advice_on_starting_the_site(manage):
    page = sit(manage, "Ann", "RRR", client=Client(headers={"Host": "localhost"}))
    assert 'value="http://localhost/assignments/result/' in page.html
    assert "--host" not in page
