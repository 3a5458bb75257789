import json
from datetime import datetime

import pytest
import time_machine
from django.core.management import call_command
from django.test import Client

from tests.api.calling import Bot
from tests.releases import RELEASES, figures
from tests.releases.sample_site.accounts import real_hashing
from tests.support import prices, words
from tests.support.playing import answer, get, is_signed_in, post, sign_in
from trivia.models import Assignment, Game, Grade, Room, SeatAnswer, Turn, User

FIRST = RELEASES[0]
MOVES = {
    "hangman": lambda page: "you win" in words.guess(page, "uartz"),
    "price": lambda page: "Game over" in prices.solve(page),
    "stop": lambda page: "Cat" in page.press("Submit"),
}


def answer_scores(page):
    game = Game.objects.filter(key=page.url.split("/")[2])
    before = game.get().score
    answer(page)
    return game.get().score > before


def hand_in_homework(code):
    """The member has one question left, and answered the other correctly."""
    grade = Grade.objects.get(member__code=code, is_under_way=True, sitting__assignment__drawn=2)
    own_page = post(Client(), "/join/", pin=code)
    answer(get(own_page.client, f"/assignments/{grade.sitting.key}/"))
    grade = Grade.objects.get(member__code=code, sitting=grade.sitting)
    assert (grade.is_unfinished, grade.percent) == (False, 100)


def check_responses():
    """Release 0.1.0 stored no responses, so a migration works them out."""
    for turn in Turn.objects.filter(is_finished=True):
        given = "" if turn.response is None else turn.card.kind.describe(turn.response)
        assert (given, turn.credit) == (turn.given_answer, turn.is_correct)
    for stored in SeatAnswer.objects.all():
        listed = stored.sitting.question_list.questions.get(round=stored.round).card
        assert (stored.response, stored.credit) == (stored.choice, stored.choice == listed.answer)
        if stored.seat.game:
            turn = stored.seat.game.turns.get(round=stored.round)
            assert stored.clues_used == turn.clues_used
            assert stored.seat.possible_points == 15
            assert stored.seat.is_handed_in == stored.seat.game.game_over
            assert stored.seat.handed_in_at == stored.seat.game.finished_at
            assert (turn.response, turn.given_answer) == (
                stored.response,
                listed.choices[stored.choice],
            )


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
@pytest.mark.slow
def test_a_releases_backup_opens_whole_and_play_goes_on(transactional_db, release):
    notes = json.loads((release / "backup.json").read_text(encoding="utf-8"))
    call_command("restore", str(release / "backup.zip"))

    with time_machine.travel(datetime.fromisoformat(notes["now"]), tick=False), real_hashing:
        browsers = {name: Client() for name in notes["figures"]["data"]}
        for name, browser in browsers.items():
            sign_in(browser, name, notes["password"])
            assert is_signed_in(browser)
        if release == FIRST:
            check_responses()
        found = figures.read(browsers, notes)
        assert figures.as_recorded(found, notes["figures"]) == notes["figures"]
        host = browsers["Host 1"]
        assert User.objects.get(username="Host 1").get_all_permissions() == {
            "trivia.change_question"
        }
        assert "Player 1" in get(host, "/leaderboards/")
        assert "Picture 1" in get(host, "/quizzes/").follow("Quiz 1").follow("Edit").html
        assert b"".join(host.get(notes["picture"]).streaming_content).startswith(b"RIFF")

        for game in notes["games"]:
            stored = Game.objects.get(key=game["key"])
            assert (stored.game_over, stored.score) == (game["over"], game["score"])
            page = get(browsers[game["player"]], game["url"])
            assert page.status == 200
            assert game["over"] or MOVES.get(game["kind"], answer_scores)(page), (game, page)
        assert Bot(notes["token"]).trivia("GET user/Player 2/games")["items"]

        phone = get(Client(), "/join/").press("Join", pin=notes["pin"], nickname="Seat 3")
        assert "Question 1?" in phone
        answer(phone)
        room = Room.objects.get(pin=notes["pin"])
        assert room.answers.count() == 2
        assert "Seat 1" in get(host, f"/results/{room.key}/")
        assert "Player 2" in get(host, f"/results/{Assignment.objects.get(group=None).key}/")
        if release == FIRST:
            check_responses()  # The turns that were open in the backup have been answered since.
        else:
            hand_in_homework(notes["unfinished_code"])


def test_the_first_backup_has_each_of_its_games_finished_and_unfinished():
    notes = json.loads((FIRST / "backup.json").read_text(encoding="utf-8"))
    kinds = ["clues", "timed", "daily", "challenge", "assignment", "hangman", "stop", "price"]
    assert {(game["kind"], game["over"]) for game in notes["games"]} == {
        (kind, over) for kind in kinds for over in (True, False)
    }
