"""The guest in a browser may be someone other than the person who signs in or up."""

import pytest

from tests.factories import PASSWORD
from tests.support.playing import answer, get, is_signed_in, play, sign_in
from tests.views.accounts.test_personal_data import quiz_of
from trivia.models import Seat, User
from trivia.services.clues import assignments

FORMS = {
    "login": ("Sign in", {"username": "Ada", "password": PASSWORD}),
    "signup": ("Sign up", {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}),
}


@pytest.fixture
def homework(stranger, visitor):
    """The link of an assignment that a guest has handed in, in the visitor's browser."""
    made = assignments.create(quiz_of(stranger.user), closes_at=None, holds_answers_back=False)
    link = f"/assignments/{made.key}/"
    answer(get(visitor, link).press("Start", nickname="<b>Bo</b>"))
    return link


@pytest.fixture(params=FORMS)
def enter(request, visitor):
    """Signs Ada in, or up, in the visitor's browser."""
    if request.param == "login":
        User.objects.create_user("Ada", password=PASSWORD)
    label, typed = FORMS[request.param]
    path = f"/accounts/{request.param}/"
    return lambda **choice: get(visitor, path).press(label, **typed, **choice)


def test_nothing_happens_until_they_say_whose_the_assignment_is(homework, visitor, enter):
    page = enter()
    assert "sat “Quiz of Stranger” as <b>Bo</b>. Was that you?" in page
    assert "Say whether that was you" in page
    assert page.fields["username"] == "Ada"
    assert not is_signed_in(visitor)
    assert Seat.objects.get().game.user.is_guest


def test_someone_elses_assignment_stays_theirs_and_costs_no_attempt(homework, visitor, enter):
    enter(guest_games="leave")
    assert is_signed_in(visitor)
    get(visitor, homework).press("Start", nickname="Ada")
    players = {seat.nickname: str(seat.game.user) for seat in Seat.objects.all()}
    assert players == {"<b>Bo</b>": "Guest", "Ada": "Ada"}


def test_their_own_assignment_comes_with_them(homework, enter):
    enter(guest_games="keep")
    assert Seat.objects.get().game.user.username == "Ada"


def test_a_form_opened_before_the_assignment_asks_too(homework, visitor, owner):
    assert "Was that you?" in sign_in(visitor, "Owner")
    assert not owner.user.games.exists()


@pytest.mark.parametrize(("choice", "kept"), [({}, 1), ({"guest_games": "leave"}, 0)])
def test_other_games_come_along_unless_they_say_no(visitor, questions, enter, choice, kept):
    play(visitor, "R")
    enter(**choice)
    assert User.objects.get(username="Ada").games.count() == kept


def test_a_visitor_is_asked_nothing(visitor):
    assert "Was that you?" not in get(visitor, "/accounts/login/")
