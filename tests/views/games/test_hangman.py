import re
from datetime import timedelta

import pytest
from django.core.cache import cache

from tests.conftest import signed_in
from tests.factories import UserFactory
from tests.support.playing import get, post, queued_tasks, run_tasks
from tests.support.racing import at_once, press_at_once, tap
from tests.support.words import add_hangman_word, board, guess, hangman, set_word
from trivia.models import HangmanGame, HangmanPuzzle, HangmanScore, HangmanWord, User

WIN, LOSE = "quartz", "bcdefg"


@pytest.fixture(autouse=True)
def _word(db):
    add_hangman_word()


def player(name):
    return signed_in(UserFactory(username=name))


def test_hits_misses_and_repeats_lead_to_a_win_with_its_history(owner):
    page = hangman(owner)
    assert "Attempts left 6 ------" in page
    assert "".join(b.label for b in page.buttons if len(b.label) == 1).endswith("XYZ0123456789")
    assert "Attempts left 6 --a---" in page.press("A")
    assert "X is wrong. 5 attempts remain." in page.press("X")
    for repeat in "xÁ":
        page = guess(page, repeat)
        assert "already guessed" in page
        assert "Attempts left 5" in page
    page = guess(page, "qurtz")
    assert "you win" in page
    assert re.search("A --a---.*X --a---.*Q q-a---.*Z quartz", page.text)
    score = HangmanScore.objects.values_list("user", "won", "attempts_used", "attempts").get()
    assert score == (owner.user.pk, True, 1, 6)


def test_the_last_attempt_ends_the_game_and_shows_the_word(owner):
    page = hangman(owner, "b", attempts=2)
    assert "1 attempt remains" in page
    assert "game over. The word was “quartz”" in page.press("C")
    page.press("Q")
    assert HangmanGame.objects.get().guessed == "bc"
    assert not HangmanScore.objects.get().won


@pytest.mark.parametrize("move", ["", "ab", "?", "\0", "a" * 10_000], ids=len)
def test_a_bad_guess_is_explained_and_costs_nothing(owner, move):
    assert "exactly one letter or digit" in hangman(owner).press("Guess", move=move)
    assert HangmanGame.objects.get().guessed == ""


@pytest.mark.parametrize("attempts", ["0", "27", "", "1.5", "\0"])
def test_attempts_are_from_1_to_26(owner, attempts):
    assert "from 1 to 26" in hangman(owner, attempts=attempts)
    assert not HangmanGame.objects.exists()


def test_the_gallows_is_drawn_in_proportion(owner):
    def drawn(page):
        return sum(map(int, re.findall(r'stroke-dasharray="(\d+)', page.html))) / 600

    assert [drawn(hangman(owner, misses, attempts=4)) for misses in ("", "b", "bcde")] == [
        0,
        0.25,
        1,
    ]


def test_the_word_fits_the_options_and_is_not_a_recent_one(owner):
    add_hangman_word("okapi", "Animals", "hard")
    add_hangman_word("cat", "Animals", "easy")
    hangman(owner, category="Animals", difficulty="hard")
    hangman(owner, category="Animals")
    assert [game.word for game in HangmanGame.objects.order_by("pk")] == ["okapi", "cat"]
    assert "no words" in hangman(owner, category="Rocks", difficulty="hard")


@pytest.mark.parametrize(
    "chosen", [{"category": "", "difficulty": "normal"}, {"category": "Rocks"}]
)
def test_playing_again_keeps_the_options_that_were_chosen(visitor, chosen):
    page = hangman(visitor, "b", attempts=1, **chosen)
    assert chosen.items() <= page.button("Play again").data.items()
    assert "Attempts left 1 ------" in page.press("Play again")


@pytest.mark.parametrize(
    ("word", "letters"),
    [
        ("Crème brûlée", "crembul"),
        ("rock 'n' roll", "rocknl"),
        ("R2-D2", "r2d"),
        ("Москва", "мОСКВА"),
        ("<b>&", "b"),
    ],
)
def test_a_friend_wins_a_set_word_without_being_sent_it(owner, visitor, word, letters):
    link = set_word(owner, word, hint="Think")
    invitation = get(visitor, link.url)
    page = guess(invitation.press("Start"), letters[:-1])
    assert "Think" in page
    for seen in (link, invitation, page, get(visitor, "/"), get(visitor, "/history/")):
        assert word not in seen.url + seen.html + seen.text
    page = guess(page, letters[-1])
    assert "you win" in page
    assert word in page
    assert invitation.press("Start").url == page.url
    assert "Attempts used: 0 Won" in link.reload()


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("", "required"),
        ("?!", "one letter or digit"),
        ("a" * 10_000, "at most 60"),
        ("a\0", "Null"),
    ],
    ids=["empty", "signs", "long", "nul"],
)
def test_a_bad_word_is_explained_and_kept(owner, word, message):
    page = set_word(owner, word, hint="Mine")
    assert message in page
    assert (page.fields["word"], page.fields["hint"]) == (word, "Mine")
    assert not HangmanPuzzle.objects.exists()


def test_a_broken_link_says_so_and_makes_no_guest(visitor):
    page = post(visitor, "/hangman/from/nothing/")
    assert (page.status, "cut short" in page, User.objects.exists()) == (404, True, False)


def test_until_the_end_the_word_is_in_no_reply(owner):
    page = hangman(owner, "quartb")
    for url in (page.url, f"{page.url}cancel/", "/", "/history/", "/hangman/", "/accounts/data/"):
        reply = owner.get(url)
        assert reply.status_code == 200
        assert "quartz" not in f"{url}{reply.headers}{reply.cookies}{reply.getvalue()}".lower()


def test_a_game_is_its_players_alone(owner, stranger, visitor):
    url = hangman(owner).url
    for other in (stranger, visitor):
        assert get(other, url).status == 404
        assert {post(other, url + step, move="a").status for step in ("guess/", "cancel/")} == {404}


def test_only_an_unfinished_game_is_resumed_or_cancelled(owner):
    finished, running = hangman(owner, WIN), hangman(owner, "a")
    assert running.url in [href for _, href in get(owner, "/history/").links]
    assert "cannot be cancelled" in post(owner, f"{finished.url}cancel/")
    post(owner, running.link("Cancel game"))
    assert (running.reload().status, finished.reload().status) == (404, 200)


def test_one_of_one_is_ahead_of_two_of_two_and_two_of_three(visitor):
    for name, games in (("Ann", [WIN, "b", WIN]), ("Bob", [WIN, WIN]), ("Cy", [WIN])):
        client = player(name)
        for letters in games:
            hangman(client, letters, attempts=1)
    rows = board(visitor, "hangman-rankings")
    assert [(row[1], *row[3:]) for row in rows] == [
        ("Cy", "1", "1"),
        ("Bob", "2", "2"),
        ("Ann", "2", "3"),
    ]


def test_high_scores_list_wins_then_fewer_attempts_then_the_earlier(visitor):
    hangman(player("Lost"), "b", attempts=1)
    for name, letters in (("Slow", f"bc{WIN}"), ("Zed", WIN), ("Amy", WIN)):
        hangman(client := player(name), letters)
    hangman(client, LOSE)
    assert [row[1] for row in board(visitor, "hangman-high-scores")] == [
        "Zed",
        "Amy",
        "Slow",
        "Lost",
    ]


def test_set_words_and_extra_attempts_are_scored_but_on_no_board(owner, stranger):
    hangman(owner, WIN, attempts=7)
    guess(get(owner, set_word(stranger, "a").url).press("Start"), "a")
    assert HangmanScore.objects.filter(won=True).count() == 2
    assert board(owner, "hangman-rankings") == board(owner, "hangman-high-scores") == []


@pytest.mark.django_db(transaction=True)
def test_the_average_follows_starts_moves_and_cancelling(owner, clock, request):
    request.addfinalizer(cache.clear)

    def start_page():
        assert "trivia.tasks.cache_average_attempts" in queued_tasks()
        clock.shift(timedelta(minutes=1))
        run_tasks()
        return get(owner, "/hangman/")

    hangman(owner, WIN)
    assert "average" not in start_page()
    first, second = hangman(owner), hangman(owner)
    assert "average" not in get(owner, "/hangman/")
    assert "remaining is 6.00." in start_page()
    guess(first, "bcd")
    assert "The average number of attempts remaining is 4.50." in start_page()
    post(owner, second.link("Cancel game"))
    assert "remaining is 3.00." in start_page()


@pytest.mark.django_db(transaction=True)
def test_requests_sent_many_times_count_once(owner):
    press_at_once(owner, get(owner, "/hangman/").button("Start"), copies=5)
    page = get(owner, HangmanGame.objects.get().get_absolute_url())
    press_at_once(owner, page.button("B"), copies=5)
    at_once([tap(owner, page.button(letter)) for letter in "QUARTZ" * 2])
    assert HangmanScore.objects.values_list("won", "attempts_used").get() == (True, 1)
    assert board(owner, "hangman-rankings")[0][3:] == ["1", "1"]


def test_a_final_letter_is_revealed_by_its_usual_form(owner):
    HangmanWord.objects.all().delete()
    add_hangman_word("שלום")
    assert "you win" in hangman(owner, "שלומ")
    assert HangmanGame.objects.get().attempts_used == 0


def test_a_game_begun_when_final_letters_were_separate_goes_on_as_it_was(owner):
    HangmanWord.objects.all().delete()
    add_hangman_word("שלום")
    page = hangman(owner)
    HangmanGame.objects.update(pairs_final_letters=False, guessed="שלומ", attempts_used=1)
    assert "Attempts left 5" in page.reload()
    assert "you win" in guess(page, "ם")
