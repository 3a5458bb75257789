"""Who is asked picture questions."""

import pytest

from tests.factories import CategoryFactory, QuestionFactory
from tests.support.playing import get, post, sign_in, start
from trivia.models import Game, ListedQuestion, Question, TimedGame, TriviaGame


@pytest.fixture(autouse=True)
def flags(db):
    QuestionFactory.create_batch(10, category=CategoryFactory(name="Words"))
    picture = {"picture": f"{'a' * 32}.webp", "picture_alt": "A flag"}
    questions = QuestionFactory.create_batch(30, category=CategoryFactory(name="Flags"), **picture)
    return {question.pk for question in questions}


def pool(model=TriviaGame):
    return set(model.objects.latest("pk").question_pool)


@pytest.mark.parametrize("page", ["/trivia/", "/timed/", "/accounts/"])
def test_a_player_switches_them_off_and_on_again(owner, flags, page):
    switch = get(owner, page)
    for _double_click in range(2):
        off = switch.press("Switch off")
        assert (off.url, "Picture questions are off." in off) == (page, True)
    assert "10 of 10 questions" in get(owner, "/trivia/")
    start(owner, 40)
    get(owner, "/timed/").press("Start")
    assert not (pool() | pool(TimedGame)) & flags
    off.press("Switch on")
    start(owner, 40)
    assert pool() > flags


@pytest.mark.parametrize("page", ["/trivia/", "/timed/"])
def test_a_category_of_pictures_says_why_it_cannot_be_played(owner, page):
    refused = get(owner, page).press("Switch off").press("Start", category="Flags")
    assert "picture questions, which you have switched off" in refused
    assert not Game.objects.exists()


def test_a_guests_choice_is_kept_by_their_account(visitor, owner):
    get(visitor, "/trivia/").press("Switch off")
    sign_in(visitor, owner.user.username)
    assert "Picture questions are off." in get(owner, "/trivia/")


def test_the_daily_challenge_has_none_while_there_are_others(owner, flags):
    post(owner, "/daily/")
    assert not ListedQuestion.objects.filter(question__in=flags).exists()


def test_the_api_asks_none_because_it_cannot_show_them(visitor, flags):
    def call(path, headers=None, **body):
        return visitor.post(f"/api/trivia/v1/{path}", body, "application/json", headers=headers)

    token = call("user", user_name="Ann").json()["token"]
    game = call("game", {"Authorization": f"Bearer {token}"}, user_name="Ann", rounds=40)
    assert (game.status_code, len(pool()), pool() & flags) == (201, 10, set())
    listed = visitor.get("/api/trivia/v1/categories").json()["items"]
    assert listed == [{"name": "Words", "questions": 10}]
    drawn = {visitor.get("/api/trivia/v1/question").json()["question"] for _ in range(10)}
    assert not Question.objects.filter(text__in=drawn, pk__in=flags).exists()
