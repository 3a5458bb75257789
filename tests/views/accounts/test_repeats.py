"""A double click or a lost reply: the form arrives again, from a browser that saw no answer."""

import re

import pytest
from axes.models import AccessAttempt
from django.test import Client

from tests.factories import PASSWORD
from tests.support.playing import get, is_signed_in, play, post, sign_in, sign_up
from tests.support.racing import press_at_once, tap
from tests.views.accounts.passwords import NEW, NEW_PASSWORD, opens_the_account
from tests.views.accounts.test_personal_data import quiz_of
from trivia.models import User
from trivia.services.accounts import first_admin
from trivia.services.clues import assignments

ADA = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}


def lose_reply(form, label, **typed):
    assert tap(form.client, form.button(label), **typed)().status_code == 302


def press_twice(form, label, **typed):
    lose_reply(form, label, **typed)
    return form.press(label, **typed)


def test_a_visitor_signs_up_once_and_goes_on(visitor):
    form = get(visitor, "/accounts/signup/?next=/history/")
    page = press_twice(form, "Sign up", **ADA, email="ada@example.com")
    assert (page.url, User.objects.count()) == ("/history/", 1)
    assert "Welcome, Ada!" in page
    assert is_signed_in(visitor)


def test_a_guest_signs_up_once_and_keeps_their_games(visitor, questions):
    game = play(visitor, "R")
    assert "Welcome, Ada!" in press_twice(get(visitor, "/accounts/signup/"), "Sign up", **ADA)
    assert game.reload().heading == "Game over"


def test_games_played_before_trying_again_are_kept(visitor, questions):
    form = get(visitor, "/accounts/signup/")
    lose_reply(form, "Sign up", **ADA)
    play(visitor, "R")
    form.press("Sign up", **ADA)
    assert User.objects.get().score.score == 5


@pytest.mark.parametrize("is_guest", [False, True])
def test_sign_ups_that_overlap_all_end_signed_in(transactional_db, questions, is_guest):
    browser = Client()
    if is_guest:
        play(browser, "R")
    button = get(browser, "/accounts/signup/").button("Sign up")
    replies = press_at_once(browser, button, copies=4, **ADA)
    assert [reply.status_code for reply in replies] == [302] * 4
    assert all(is_signed_in(reply.client) for reply in replies)
    assert User.objects.get().games.count() == is_guest


@pytest.mark.parametrize("path", ["signup", "login"])
def test_a_second_press_with_the_new_cookies_is_not_an_expired_form(db, path):
    if path == "login":
        sign_up(Client(), "Ada")
    form = get(Client(enforce_csrf_checks=True), f"/accounts/{path}/?next=/history/")
    label = "Sign in" if path == "login" else "Sign up"
    for _ in range(2):
        assert form.press(label, **ADA, password=PASSWORD).url == "/history/"
    assert form.press(label, **ADA | {"username": "Bo"}).status == 403


def test_a_namesake_with_the_same_password_is_neither_let_in_nor_counted(visitor):
    sign_up(Client(), "Ada")
    assert "That name is taken" in sign_up(visitor, "Ada")
    assert "That name is taken" in post(visitor, "/accounts/signup/", **ADA)
    assert not is_signed_in(visitor)
    assert not AccessAttempt.objects.exists()


def test_a_repeat_counts_wrong_passwords_and_obeys_the_lockout(visitor):
    form = get(visitor, "/accounts/signup/")
    lose_reply(form, "Sign up", **ADA)
    for _ in range(5):
        form.press("Sign up", username="Ada", password1="a wrong guess", password2="a wrong guess")
    assert "a wrong guess" not in AccessAttempt.objects.get().post_data
    assert "Too many tries" in form.press("Sign up", **ADA)
    assert not is_signed_in(visitor)


def test_the_first_admin_reaches_the_admin(visitor):
    page = press_twice(get(visitor, first_admin.link_path()), "Create admin", **ADA)
    assert (page.url, page.status) == ("/", 200)


def test_a_guest_signs_in_and_their_points_count_once(visitor, owner, questions):
    play(visitor, "R")
    press_twice(get(visitor, "/accounts/login/"), "Sign in", username="Owner", password=PASSWORD)
    assert is_signed_in(visitor)
    assert User.objects.get().score.score == 5


def test_a_guests_sign_ins_that_overlap_all_end_signed_in(transactional_db, owner, questions):
    browser = Client()
    play(browser, "R")
    button = get(browser, "/accounts/login/").button("Sign in")
    replies = press_at_once(browser, button, copies=4, username="Owner", password=PASSWORD)
    assert [reply.status_code for reply in replies] == [302] * 4
    assert all(is_signed_in(reply.client) for reply in replies)
    assert User.objects.get().score.score == 5


def test_password_changes_that_overlap_all_end_signed_in(transactional_db, owner):
    button = get(owner, "/accounts/password_change/").button("Change password")
    replies = press_at_once(owner, button, copies=4, old_password=PASSWORD, **NEW)
    assert [reply.get("Location") for reply in replies] == ["/accounts/"] * 4
    assert all(is_signed_in(reply.client) for reply in replies)


@pytest.mark.parametrize("area", ["accounts", "admin"])
def test_a_changed_password_is_confirmed_and_the_player_stays_signed_in(owner, area):
    form = get(owner, f"/{area}/password_change/")
    lose_reply(form, "Change password", old_password=PASSWORD, **NEW)
    for _ in range(2):
        assert "is changed" in form.press("Change password", old_password=PASSWORD, **NEW)
    assert is_signed_in(owner)
    assert opens_the_account(NEW_PASSWORD)


def test_a_reset_mails_one_link_and_confirms_the_password(visitor, owner, mailoutbox):
    form = get(visitor, "/accounts/password_reset/")
    assert "on its way" in press_twice(form, "Send the link", email="owner@example.com")
    (mail,) = mailoutbox
    form = get(visitor, re.search(r"/accounts/reset/\S+", mail.body)[0])
    assert "password is set" in press_twice(form, "Set password", **NEW)
    other = dict.fromkeys(NEW, "yet another secret")
    assert "has been used" in form.press("Set password", **other)
    assert opens_the_account(NEW_PASSWORD)


def test_a_deleted_account_is_confirmed(owner):
    page = press_twice(get(owner, "/accounts/delete/"), "Delete my account", password=PASSWORD)
    assert page.url == "/"
    assert "are deleted" in page


def test_deletions_that_overlap_are_all_confirmed(transactional_db, owner, questions):
    play(owner, "R")
    quiz = quiz_of(owner.user)
    assignments.create(quiz, closes_at=None, holds_answers_back=False)
    button = get(owner, "/accounts/delete/").button("Delete my account")
    replies = press_at_once(owner, button, copies=4, password=PASSWORD)
    assert [reply.get("Location") for reply in replies] == ["/"] * 4
    assert all("are deleted" in get(reply.client, "/") for reply in replies)
    assert not User.objects.exists()


def test_an_ended_session_or_another_account_deletes_nothing(owner, stranger):
    form = get(owner, "/accounts/delete/")
    owner.logout()
    assert form.press("Delete my account", password=PASSWORD).heading == "Sign in"
    sign_in(owner, "Stranger")
    assert "another account" in form.press("Delete my account", password=PASSWORD)
    assert User.objects.count() == 2
