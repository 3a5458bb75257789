"""The word games in the rest of the site: accounts, mail, commands and query counts."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.conftest import signed_in
from tests.factories import PASSWORD, UserFactory
from tests.support.playing import get, my_data, post, sign_in, sign_up
from tests.support.words import (
    LISTS,
    add_answers,
    add_hangman_word,
    board,
    check,
    guess,
    hangman,
    play_round,
    set_word,
    start_round,
    submit,
    suggest,
)
from trivia import models
from trivia.services.stop import scores, suggestions


@pytest.fixture(autouse=True)
def _words(db):
    add_hangman_word()
    add_answers(**LISTS)


def do_everything(client, word="Capybara"):
    """Wins one of two ranked games, and earns 25 points. Returns the page of a set word."""
    hangman(client, "bquartz")
    hangman(client, "b", attempts=1)
    play_round(client, Animal="Cat", Food="Cardboard")
    suggest(client, word)
    suggestions.decide(models.Suggestion.objects.get(word=word), approve=True)
    return set_word(client, "secret")


def test_the_reminder_tells_of_hangman_without_the_word(owner, clock, mailoutbox, settings):
    settings.TRIVIA_SITE_URL = "https://quiz.example.com"
    running = hangman(owner, "ab")
    hangman(owner, "quartz")
    start_round(owner)
    clock.shift(timedelta(hours=2))
    call_command("send_reminders")
    (mail,) = mailoutbox
    assert "Hangman\nWord: --a---\nAttempts remaining: 5\n" in mail.body
    assert running.url in mail.body
    assert "quartz" not in mail.body
    assert "Stop!" not in mail.body


def test_a_guest_reaches_the_boards_by_signing_up(visitor):
    do_everything(visitor)
    assert board(visitor, "stop") == board(visitor, "hangman-rankings") == []
    sign_up(visitor, "Ada")
    assert board(visitor, "stop") == [["1", "Ada You", "25", "1"]]
    assert board(visitor, "hangman-rankings")[0][3:] == ["1", "2"]


def test_signing_in_adds_all_that_the_guest_did(visitor, owner):
    hangman(owner, "quartz")
    play_round(owner, Country="Chile")
    puzzle, game, round = do_everything(visitor), hangman(visitor, "a"), start_round(visitor)
    sign_in(visitor, "Owner")
    assert board(owner, "hangman-rankings")[0][3:] == ["2", "3"]
    assert "Send this link" in get(owner, puzzle.url)
    assert "Capybara" in get(owner, "/stop/suggest/")
    assert "--a---" in get(owner, game.url)
    assert "10 points this round Your cumulative score: 50" in submit(round, Animal="Cat")


def test_the_download_holds_my_games_words_and_suggestions(owner, stranger):
    do_everything(owner)
    do_everything(stranger, "Coyote")
    data = my_data(owner)
    assert [each["word"] for each in data["hangman_words_set"]] == ["secret"]
    assert [each["word"] for each in data["stop_suggestions"]] == ["Capybara"]
    assert len(data["games"]) == 3
    assert all(word in str(data) for word in ("quartz", "Cardboard"))


def test_deleting_an_account_leaves_only_what_others_use(owner, stranger):
    friends_game = get(stranger, do_everything(owner).url).press("Start")
    suggest(owner, "Coyote")
    post(owner, "/accounts/delete/", password=PASSWORD)
    for name in ("HangmanScore", "HangmanPuzzle", "Round", "Submission", "StopScore", "Standing"):
        assert not getattr(models, name).objects.exists()
    assert suggestions.decide(models.Suggestion.objects.get(word="Coyote", user=None), approve=True)
    assert "you win" in guess(friends_game, "secrt")
    assert "15 points this round" in play_round(stranger, Animal="Capybara")


def test_rebuilding_gives_the_same_boards(owner, stranger, visitor):
    def stored():
        standings = models.Standing.objects.order_by("user", "board")
        return [
            *standings.values("user", "board", "value", "figures"),
            *models.StopScore.objects.order_by("user").values(),
        ]

    guess(get(stranger, do_everything(owner).url).press("Start"), "secrt")
    scores.overrule(models.Submission.objects.get(word="Cardboard"), is_valid=True)
    do_everything(visitor, "Coyote")
    start_round(stranger)
    before = stored()
    models.StopScore.objects.update(score=999)
    models.Standing.objects.update(value=0, figures={})
    call_command("rebuild_standings")
    assert stored() == before


def query_counts(client, number):
    counts = {}

    def count(name, action, *args, **kwargs):
        with CaptureQueriesContext(connection) as queries:
            page = action(*args, **kwargs)
        assert page.status == 200
        counts[name] = len(queries)
        return page

    page = count("game", count("hangman", get, client, "/hangman/").press, "Start")
    page = count("miss", count("hit", page.press, "Q").press, "B")
    count("win", guess(page, "uart").press, "Z")
    puzzle = set_word(client, "a")
    guess(get(signed_in(UserFactory()), puzzle.url).press("Start"), "a")
    count("puzzle", puzzle.reload)

    page = count("round", count("stop", get, client, "/stop/").press, "Start")
    count("result", submit, count("check", check, page, Animal="Cat"), Food="Cardboard")
    count("suggest", suggest, client, f"Creature {number}")
    for url in ("/", "/history/", "/leaderboards/stop/", "/leaderboards/hangman-rankings/"):
        count(url, get, client, url)
    return counts


def test_no_page_or_move_takes_more_queries_as_history_grows(owner):
    counts = [query_counts(owner, number) for number in range(4)]
    assert counts[-1] == counts[1]  # The first fills what is cached.
