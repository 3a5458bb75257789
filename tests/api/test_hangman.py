from datetime import datetime, timedelta

from tests.api.calling import Bot, at, columns, named_field
from tests.support import words
from tests.support.playing import get, run_tasks


def test_a_game_from_its_start_to_a_win(bot):
    game = bot.guess("A", answer="Bazaar")
    assert game == bot.hangman(f"GET {at(game)}")
    assert game == {
        **{name: game[name] for name in ("urlsafe_key", "message")},
        "user_name": "Owner",
        "word": "-a-aa-",
        "guessed": ["a"],
        "attempts": 6,
        "attempts_remaining": 6,
        "game_over": False,
        "won": False,
    }
    miss, repeat, *_, last = [bot.hangman(f"PUT {at(game)}", move=move) for move in "xxbzr"]
    assert ("wrong" in miss["message"], "already" in repeat["message"]) == (True, True)
    assert last == last | {
        "word": "Bazaar",
        "attempts_remaining": 5,
        "game_over": True,
        "won": True,
    }
    history = bot.hangman(f"GET {at(game)}/history")
    assert columns(history, "move", "is_correct", "word")[:3] == [
        ("a", True, "-a-aa-"),
        ("x", False, "-a-aa-"),
        ("b", True, "Ba-aa-"),
    ]
    assert (history["count"], "you win" in history["items"][-1]["message"]) == (5, True)
    bot.hangman(f"PUT {at(game)}", 409, move="q")
    bot.hangman(f"DELETE {at(game)}/cancel", 403)


def test_a_lost_game_shows_the_word_that_the_site_picked(bot, quartz):
    game = bot.guess("bc", attempts=2)
    assert game == game | {
        "word": "quartz",
        "attempts_remaining": 0,
        "game_over": True,
        "won": False,
    }


def test_bad_input_is_named_and_costs_nothing(bot):
    bad = [("answer", each) for each in ("", " ", "?!", "x" * 61)]
    for field, value in [*bad, ("attempts", 0), ("attempts", 27)]:
        body = {"user_name": "Owner", "answer": "cat", field: value}
        assert named_field(bot.hangman("POST game", 400, **body)) == field
    game = bot.guess("ж1", answer="Ёж 1")
    assert game["word"] == "-ж 1"
    for move in ("", "ab", "?", " ", None, "\0"):
        assert named_field(bot.hangman(f"PUT {at(game)}", 400, move=move)) == "move"
    assert bot.hangman("GET user/Owner/games") == {"items": [game], "count": 1}


def test_cancelling_deletes_the_game(bot):
    game = bot.guess("a", answer="cat")
    assert list(bot.hangman(f"DELETE {at(game)}/cancel")) == ["message"]
    bot.hangman(f"GET {at(game)}", 404)
    assert bot.hangman("GET scores/user/Owner") == {"items": [], "count": 0}


def test_the_api_and_the_pages_play_one_game(bot, owner, quartz):
    begun_by_api = bot.guess("qua")
    assert "you win" in words.guess(get(owner, f"/hangman/{begun_by_api['urlsafe_key']}/"), "rtz")
    page = words.hangman(owner, "quart")
    (begun_on_page,) = bot.hangman("GET user/Owner/games")["items"]
    bot.hangman(f"PUT {at(begun_on_page)}", move="z")
    assert "you win" in page.reload()
    for game in (begun_by_api, begun_on_page):
        assert columns(bot.hangman(f"GET {at(game)}/history"), "move") == list(zip("quartz"))
    assert columns(bot.hangman("GET users/rankings"), "won", "total_played") == [(2, 2)]


def test_scores_and_rankings(bot, anyone, quartz):
    def listed(path, *names, **options):
        return columns(anyone.hangman(f"GET {path}", **options), *names)

    assert anyone.hangman("GET scores") == {"items": [], "count": 0}
    bot.guess("xa", answer="a")
    for path in ("scores/high_scores", "users/rankings"):
        anyone.hangman(f"GET {path}", 404, site_words="true")
    bot.guess("a", answer="a"), Bot.named("Lost").guess("x", attempts=1)
    Bot.named("Once").guess("quartz")
    best = [("Owner", True, 0), ("Once", True, 0), ("Owner", True, 1), ("Lost", False, 1)]
    high_scores = ("scores/high_scores", "user_name", "won", "attempts_used")
    assert listed(*high_scores) == best
    assert listed(*high_scores, number_of_results=2) == best[:2]
    assert listed(*high_scores, number_of_results=3, limit=1) == best[:1]
    assert listed(*high_scores, site_words="true") == [best[1], best[3]]
    ranked = [("Once", 1, 1, 1), ("Owner", 2, 2, 1), ("Lost", 0, 1, 0)]
    rankings = ("users/rankings", "name", "won", "total_played", "win_ratio")
    assert (listed(*rankings), listed(*rankings, site_words="true")) == (ranked, ranked[::2])
    assert listed("scores", "user_name") == [("Once",), ("Lost",), ("Owner",), ("Owner",)]
    (score,) = anyone.hangman("GET scores/user/Lost")["items"]
    assert datetime.fromisoformat(score.pop("date")).tzinfo
    assert score == {"user_name": "Lost", "won": False, "attempts_used": 1, "attempts": 1}


def test_there_are_no_high_scores_or_rankings_before_the_first_finished_game(bot):
    bot.guess(answer="cat")
    for path in ("scores/high_scores", "users/rankings"):
        assert "No game" in bot.hangman(f"GET {path}", 404)["message"]


def test_the_average_comes_from_a_task(transactional_db, bot, anyone, clock):
    bot.guess(answer="cat", attempts=4)
    assert anyone.hangman("GET games/average_attempts") == {"message": ""}
    clock.shift(timedelta(minutes=1))
    run_tasks()
    assert "4.00" in anyone.hangman("GET games/average_attempts")["message"]
