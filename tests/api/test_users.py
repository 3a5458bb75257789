from datetime import timedelta

import pytest
from django.test import Client

from tests.api.calling import HANGMAN, TRIVIA, Bot, columns, named_field
from tests.factories import PASSWORD
from tests.support.playing import is_signed_in, sign_in
from tests.support.racing import at_once
from trivia.models import ApiToken, User
from trivia.services.site import rate_limits

ANN = {"user_name": "Ann", "email": "ann@example.com"}
both_games = pytest.mark.parametrize("prefix", [TRIVIA, HANGMAN])


@both_games
def test_a_new_user_has_one_account_for_both_games_and_the_pages(anyone, questions, prefix):
    welcome = anyone.call(prefix, "POST user", 201, **ANN, password=PASSWORD, is_staff=True)
    assert set(welcome) == {"message", "token"}
    assert welcome["token"] not in str(ApiToken.objects.values().get())
    ann, browser = Bot(welcome["token"], "Ann"), Client()
    assert ann.start()["user_name"] == ann.guess(answer="cat")["user_name"] == "Ann"
    sign_in(browser, "Ann")
    assert is_signed_in(browser)
    assert not User.objects.get().is_staff


def test_only_hangman_needs_an_email_address(anyone):
    for email in ({}, {"email": " "}, {"email": None}):
        assert named_field(anyone.hangman("POST user", 400, user_name="Ann", **email)) == "email"
    for name in ("Ann", "Bob"):
        anyone.trivia("POST user", 201, user_name=name)
    assert not User.objects.first().has_usable_password()


@both_games
def test_a_taken_or_bad_field_is_named(anyone, owner, prefix):
    for status, field, value in [
        (409, "user_name", " OWNER "),
        (409, "email", "Owner@Example.com"),
        *((400, "user_name", bad) for bad in ("", " ", "a/b", "x" * 41, "a\nb", "\0", "\ud800", 7)),
        (400, "email", "not an address"),
        (400, "password", "short"),
    ]:
        error = anyone.call(prefix, "POST user", status, **ANN | {field: value})
        assert named_field(error) == field
    assert named_field(anyone.call(prefix, "POST user", 400, email=ANN["email"])) == "user_name"
    assert User.objects.count() == 1


@both_games
def test_closed_sign_up_is_for_staff_only(anyone, bot, staff_bot, settings, prefix):
    settings.TRIVIA_SIGNUP = "closed"
    for outsider in (anyone, bot):
        outsider.call(prefix, "POST user", 403, **ANN)
    staff_bot.call(prefix, "POST user", 201, **ANN)


@pytest.mark.parametrize("name", ["Ann Lee", "李 小龙", "سارة", "Zoë?#100%+", "high_scores"])
def test_any_name_works_in_addresses(anyone, questions, name):
    bot = Bot(anyone.trivia("POST user", 201, user_name=name)["token"], name)
    bot.play("R"), bot.start(), bot.guess("a", answer="a"), bot.guess(answer="a")
    for spelling in (name, name.upper()):
        assert bot.trivia(f"GET scores/user/{spelling}")["score"] == 5
        lists = [bot.trivia(f"GET user/{spelling}/{x}") for x in ("games", "summary", "detail")]
        lists += [
            bot.hangman(f"GET {x}") for x in (f"user/{spelling}/games", f"scores/user/{name}")
        ]
        assert [columns(each, "user_name") for each in lists] == [[(name,)]] * 5


def test_a_whole_school_can_sign_up_from_one_address(anyone):
    for number in range(300):
        anyone.trivia("POST user", 201, user_name=f"Pupil {number}")
    assert User.objects.count() == 300


def test_new_users_are_limited_for_each_address_for_a_while(anyone, staff_bot, clock, monkeypatch):
    monkeypatch.setattr(
        rate_limits, "NEW_USERS", rate_limits.RateLimit("new-users", 1, timedelta(minutes=10))
    )
    anyone.trivia("POST user", 201, user_name="First")
    refusal = anyone.send(HANGMAN, "POST user", **ANN)
    assert refusal.status_code == 429
    assert refusal["Retry-After"] in refusal.json()["message"]
    staff_bot.trivia("POST user", 201, user_name="By staff")
    elsewhere = Bot()
    elsewhere.client.defaults["REMOTE_ADDR"] = "127.0.0.2"
    elsewhere.trivia("POST user", 201, user_name="From elsewhere")
    clock.shift(timedelta(seconds=int(refusal["Retry-After"])))
    anyone.hangman("POST user", 201, **ANN)


def sign_up_at_once(names):
    calls = [lambda name=name: Bot().send(TRIVIA, "POST user", user_name=name) for name in names]
    return sorted(response.status_code for response in at_once(calls))


def test_the_limit_holds_for_requests_that_arrive_together(transactional_db, monkeypatch):
    monkeypatch.setattr(
        rate_limits, "NEW_USERS", rate_limits.RateLimit("new-users", 2, timedelta(minutes=10))
    )
    assert sign_up_at_once("abcdefgh") == [201] * 2 + [429] * 6


def test_one_of_those_racing_for_a_name_gets_it(transactional_db):
    assert sign_up_at_once("aAaAaA") == [201] + [409] * 5
    assert ApiToken.objects.count() == 1


def test_a_wrong_token_is_refused_even_where_none_is_needed(questions):
    mistyped = Bot("mistyped", "Ann")
    mistyped.trivia("GET question", 401)
    mistyped.trivia("POST user", 401, user_name="Ann")
