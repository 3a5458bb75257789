"""Leaderboards for those who are signed in, and players who stay off them."""

import pytest
from django.test import Client

from tests.admin.site.privacy import save
from tests.api.calling import Bot
from tests.support.playing import answer, get, play, start

pytestmark = pytest.mark.django_db

BOARDS = ("scores/high_scores", "users/rankings")
OWN_SCORES = ("scores/user/Owner", "user/Owner/summary")
HANGMAN_BOARDS = ("scores", "scores/high_scores", "users/rankings")


@pytest.fixture
def bot(owner, questions):
    """The owner's, who has played clue trivia, the daily challenge and Hangman."""
    play(owner, "R R W")
    page = get(owner, "/daily/").press("Start")
    for _ in range(10):
        page = answer(page)
    bot = Bot.of(owner.user)
    game = bot.hangman("POST game", 201, user_name="Owner", answer="a")
    bot.hangman(f"PUT game/{game['urlsafe_key']}", move="a")
    return bot


def test_the_admin_can_keep_the_leaderboards_to_accounts(staff, stranger, visitor, bot):
    guest = start(Client()).client
    assert "Owner" in get(visitor, "/daily/")
    save(staff, leaderboards_need_account="on")
    for url in ("/leaderboards/", "/leaderboards/daily/", "/daily/"):
        shown = ["Owner" in get(client, url) for client in (visitor, guest, stranger)]
        assert shown == [False, False, True]
    assert "Sign in to see the leaderboards." in get(visitor, "/leaderboards/")
    for caller, status in ((Bot(), 401), (Bot.of(stranger.user), 200)):
        for route in BOARDS + OWN_SCORES:
            caller.trivia(f"GET {route}", status)
        for route in (*HANGMAN_BOARDS, "scores/user/Owner"):
            caller.hangman(f"GET {route}", status)


def test_a_player_can_stay_off_the_leaderboards_and_come_back(owner, stranger, visitor, bot):
    earlier = get(owner, "/accounts/")
    earlier.press("Hide me")
    earlier.press("Hide me")
    earlier.press("Save")
    play(owner, "R")
    assert not any("Owner" in get(visitor, url) for url in ("/leaderboards/", "/daily/"))
    assert "You stay off the leaderboards" in get(owner, "/leaderboards/")
    assert all(Bot().trivia(f"GET {route}")["items"] == [] for route in BOARDS)
    assert not any(
        b"Owner" in Bot().send("/api/hangman/v1/", f"GET {route}").content
        for route in HANGMAN_BOARDS
    )
    for caller, status in ((Bot(), 403), (Bot.of(stranger.user), 403), (bot, 200)):
        caller.hangman("GET scores/user/Owner", status)
        for route in OWN_SCORES:
            caller.trivia(f"GET {route}", status)

    get(owner, "/leaderboards/").press("Show me")
    (row,) = Bot().trivia("GET scores/high_scores")["items"]
    assert row["num_correct"] == 13
    assert "Owner" in get(visitor, "/daily/")
