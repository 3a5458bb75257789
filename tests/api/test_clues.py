from datetime import datetime, timedelta

import pytest

from tests.api.calling import TRIVIA, Bot, at, choice, columns, named_field
from tests.factories import QuestionFactory
from tests.support import playing
from tests.support.racing import at_once
from trivia.models import Question, Turn

TOTALS = ("user_name", "score", "num_correct", "num_incorrect", "clues_used")


def test_a_game_from_its_start_to_its_end(bot):
    asked = QuestionFactory()
    game = bot.start(1)
    assert sorted(game["choices"]) == [asked.correct, *asked.wrong_answers]
    assert game == bot.trivia(f"GET {at(game)}")
    assert game == {
        **{name: game[name] for name in ("urlsafe_key", "message", "choices")},
        "user_name": "Owner",
        "rounds": 1,
        "round": 1,
        "rounds_remaining": 1,
        "clues": [],
        "current_score": 0,
        "game_over": False,
        "question": asked.text,
        "source": None,
        "last_turn": None,
    }
    bot.trivia(f"POST {at(game)}/clue")
    over = bot.answer(game)
    turn = {"round": 1, "question": asked.text, "is_correct": True, "clues_used": 1, "points": 3}
    turn |= {"given_answer": asked.correct, "correct_answer": asked.correct, "source": None}
    assert "Game over" in over["message"]
    assert over == game | {
        "rounds_remaining": 0,
        "current_score": 3,
        "game_over": True,
        "question": None,
        "choices": [],
        "last_turn": turn,
        "message": over["message"],
    }
    assert bot.trivia(f"GET {at(game)}/history") == {"items": [turn], "count": 1}
    bot.trivia(f"PUT {at(game)}", 409, ans="x")
    bot.trivia(f"POST {at(game)}/clue", 409)
    bot.trivia(f"DELETE {at(game)}/cancel", 403)
    assert bot.trivia(f"GET {at(game)}") == over


@pytest.mark.parametrize("begun_in", ["api", "browser"])
def test_the_api_and_the_pages_play_one_game(bot, owner, questions, begun_in):
    if begun_in == "api":
        game = bot.answer(bot.start())
        page = playing.answer(playing.get(owner, f"/trivia/{game['urlsafe_key']}/"), right=False)
    else:
        page = playing.answer(playing.start(owner, rounds=2))
        (game,) = bot.trivia("GET user/Owner/games")["items"]
        assert game["choices"] == [button.label for button in page.choices]
        bot.answer(game, right=False)
    assert "Game over" in page.reload()
    assert columns(bot.trivia(f"GET {at(game)}/history"), "round", "points") == [(1, 5), (2, 0)]
    assert columns(bot.trivia("GET user/Owner/summary"), *TOTALS) == [("Owner", 5, 1, 1, 0)]
    assert columns(bot.trivia("GET scores/high_scores"), *TOTALS) == [("Owner", 5, 1, 1, 0)]


def test_options_choose_the_questions(bot, questions):
    hard = QuestionFactory(category__name="Art & Música", difficulty="hard")
    assert bot.start(category="art & música")["question"] == hard.text
    over = bot.answer(bot.start(5, difficulty="hard"))
    assert (over["last_turn"]["question"], over["rounds_remaining"]) == (hard.text, 0)
    assert "ran out" in over["message"]


def test_a_bad_option_is_named(bot, questions):
    bad = [("rounds", each) for each in (0, 51, 1.5, "five", True, None)]
    bad += [("category", "Nothing"), ("difficulty", "brutal"), ("difficulty", "easy")]
    for field, value in bad:
        error = bot.trivia("POST game", 400, **{"user_name": "Owner", "rounds": 1, field: value})
        assert field in named_field(error)
    assert named_field(bot.trivia("POST game", 400, user_name="Owner")) == "rounds"
    assert bot.trivia("GET user/Owner/games")["count"] == 0


@pytest.mark.parametrize(
    ("correct", "ans", "points"),
    [("Co", "Co", 5), ("Co", "CO", 0), ("Tin", " tIN ", 5), ("Tin", "0", 0), ("Tin", "x" * 999, 0)],
    ids=lambda each: str(each)[:5],
)
def test_an_answer_is_matched_exactly_first_and_then_loosely(bot, correct, ans, points):
    QuestionFactory(correct=correct, wrong1="CO")
    assert bot.trivia(f"PUT {at(bot.start())}", ans=ans)["last_turn"]["points"] == points


def test_an_empty_answer_or_another_round_changes_nothing(bot, questions):
    game = bot.answer(bot.start(3))
    for ans in ("", "  ", None, 1):
        assert named_field(bot.trivia(f"PUT {at(game)}", 400, ans=ans)) == "ans"
    for round in (1, 0, 3, 10**30):
        bot.trivia(f"PUT {at(game)}", 409, ans=choice(game), round=round)
        bot.trivia(f"POST {at(game)}/clue", 409, round=round, clue=1)
    assert bot.trivia(f"GET {at(game)}") == game
    assert (game["round"], game["rounds_remaining"], game["current_score"]) == (2, 2, 5)


def test_copies_of_a_move_that_arrive_together_count_once(transactional_db, bot, questions):
    game = bot.start(1)

    def copies(route, **body):
        calls = [lambda: Bot(bot.token).send(TRIVIA, route, round=1, **body).status_code] * 6
        return sorted(at_once(calls))

    assert copies(f"POST {at(game)}/clue", clue=1) == [200] * 6
    assert copies(f"PUT {at(game)}", ans=choice(game)) == [200] + [409] * 5
    assert bot.trivia("GET scores/user/Owner")["score"] == 3


def test_clues_come_in_order_and_are_repeated_for_nothing(bot):
    asked = QuestionFactory()
    game = bot.start()
    route = f"POST {at(game)}/clue"
    assert named_field(bot.trivia(route, 400, clue=3)) == "clue"
    bot.trivia(route, 409, clue=2)
    for _ in range(2):
        assert bot.trivia(route, round=1, clue=1) == {"message": asked.clue1, "clues_used": 1}
    assert bot.trivia(route) == {"message": asked.clue2, "clues_used": 2}
    assert bot.trivia(route, clue=1) == {"message": asked.clue1, "clues_used": 2}
    none_left = bot.trivia(route)
    assert ("used up" in none_left["message"], none_left["clues_used"]) == (True, 2)
    assert bot.trivia(f"GET {at(game)}")["clues"] == [asked.clue1, asked.clue2]
    assert bot.answer(game)["current_score"] == 1


def test_a_missing_clue_rules_out_a_wrong_choice(bot):
    QuestionFactory(clue1="", clue2="")
    assert "It is not “Wrong" in bot.trivia(f"POST {at(bot.start())}/clue")["message"]


def test_cancelling_deletes_the_game_and_leaves_the_score(bot, questions):
    game = bot.answer(bot.start())
    assert list(bot.trivia(f"DELETE {at(game)}/cancel")) == ["message"]
    bot.trivia(f"GET {at(game)}", 404)
    assert not Turn.objects.exists()
    assert bot.trivia("GET scores/user/Owner") == dict.fromkeys(TOTALS, 0) | {"user_name": "Owner"}


def test_cancelling_the_daily_challenge_uses_it_up(bot, owner, questions):
    start_page = playing.get(owner, "/daily/")
    label = start_page.buttons[-1].label
    start_page.press(label)
    (game,) = bot.trivia("GET user/Owner/games")["items"]
    bot.trivia(f"DELETE {at(game)}/cancel")
    start_page.press(label)
    assert bot.trivia("GET user/Owner/games")["count"] == 0


def test_a_players_lists(bot, anyone, questions):
    first, second, unfinished = bot.play("R"), bot.play("cR W"), bot.answer(bot.start())
    Question.objects.update(text="Edited")
    assert bot.trivia("GET user/Owner/games") == {"items": [unfinished], "count": 1}
    summaries = anyone.trivia("GET user/Owner/summary")
    assert columns(summaries, "urlsafe_key", *TOTALS) == [
        (second["urlsafe_key"], "Owner", 3, 1, 1, 1),
        (first["urlsafe_key"], "Owner", 5, 1, 0, 0),
    ]
    newest = summaries["items"][0]
    assert set(newest) == {"urlsafe_key", "date", *TOTALS}
    assert datetime.fromisoformat(newest["date"]).tzinfo
    turns = bot.trivia(f"GET {at(second)}/history")["items"]
    assert bot.trivia("GET user/Owner/detail")["items"][0] == newest | {"turns": turns}


def test_high_scores_and_rankings(bot, anyone, visitor, questions):
    assert anyone.trivia("GET scores/high_scores") == {"items": [], "count": 0}
    bot.play("R cR ccR W"), playing.play(visitor, "R"), Bot.named("Idle").start()
    for name, moves in (("Zed", "R"), ("Amy", "R"), ("Wild", "R R W W W W W W")):
        Bot.named(name).play(moves)
    high_scores = columns(anyone.trivia("GET scores/high_scores"), "user_name", "score")
    assert high_scores == [("Wild", 10), ("Owner", 9), ("Amy", 5), ("Zed", 5)]
    expected = [(1, "Owner", 64.5), (2, "Amy", 50), (2, "Zed", 50), (4, "Wild", 25)]
    for offset in range(5):
        rankings = anyone.trivia("GET users/rankings", offset=offset)
        assert columns(rankings, "rank", "user_name", "rating") == expected[offset:]


def test_the_average_is_empty_until_a_task_has_run(transactional_db, bot, anyone, questions, clock):
    bot.play("R W")
    assert anyone.trivia("GET games/average_correct") == {"message": ""}
    clock.shift(timedelta(minutes=1))
    playing.run_tasks()
    assert "50.0%" in anyone.trivia("GET games/average_correct")["message"]
