import pytest

from tests.factories import QuestionFactory
from tests.support.playing import answer, get, is_signed_in, play, sign_in, sign_up, start
from trivia.models import Score, User


def test_no_get_makes_a_guest_or_a_session(visitor, questions, settings):
    pages = "/ /trivia/ /practice/ /history/ /leaderboards/ /questions/new/ /accounts/signup/"
    for url in pages.split():
        assert visitor.get(url).status_code == 200
    assert not User.objects.exists()
    assert settings.SESSION_COOKIE_NAME not in visitor.cookies


def test_the_first_game_makes_the_guest_and_later_ones_reuse_it(visitor, questions):
    play(visitor, "R")
    play(visitor, "cR")
    guest = User.objects.get()
    assert (guest.is_guest, guest.score.score) == (True, 8)


@pytest.mark.parametrize("path", ["", "data/", "delete/", "password_change/"])
def test_account_pages_send_visitors_and_guests_to_sign_in(visitor, questions, path):
    assert get(visitor, f"/accounts/{path}").heading == "Sign in"
    start(visitor)
    assert get(visitor, f"/accounts/{path}").heading == "Sign in"


def test_signing_up_keeps_the_games_and_points(visitor, questions):
    finished, running = play(visitor, "R"), start(visitor, 1)
    assert get(visitor, "/accounts/signup/").fields["username"] == ""
    sign_up(visitor, "Ada")
    assert is_signed_in(visitor)
    assert "Ada You 5" in get(visitor, "/leaderboards/high-scores/")
    assert finished.reload().heading == "Game over"
    answer(running.reload())
    assert User.objects.get().score.score == 10


def test_a_refused_sign_up_leaves_the_guest_as_they_were(visitor, owner, questions):
    running = start(visitor)
    assert "taken" in sign_up(visitor, "owner")
    assert running.reload().status == 200
    assert not is_signed_in(visitor)


def test_signing_in_adds_the_guests_games_points_and_questions(visitor, owner, questions):
    play(owner, "R")
    finished, running = play(visitor, "cR"), start(visitor, 1)
    submitted = QuestionFactory(author=User.objects.get(is_guest=True), status="pending")
    sign_in(visitor, "Owner")
    assert "Owner You 8" in get(visitor, "/leaderboards/high-scores/")
    assert get(owner, finished.url).heading == "Game over"
    answer(running.reload())
    assert Score.objects.get().score == 13
    assert User.objects.get().questions.get() == submitted


def test_a_failed_sign_in_hands_nothing_over(visitor, owner, questions):
    running = start(visitor)
    sign_in(visitor, "Owner", "a guess")
    assert running.reload().status == 200
    assert not owner.user.games.exists()


def test_signing_in_from_another_account_takes_nothing_from_it(stranger, owner, questions):
    play(stranger, "R")
    sign_in(stranger, "Owner")
    assert Score.objects.get().user == stranger.user
