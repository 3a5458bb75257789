"""Every page outside a round passes axe in both themes, and fits a phone."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from tests.factories import PASSWORD, UserFactory
from trivia.services.accounts import first_admin
from trivia.services.clues import play


@pytest.fixture
def player(browser, questions):
    """Has the widest name there is, one finished game and one unfinished."""
    user = UserFactory(username="W" * 40, email="player@example.com")
    then = timezone.now() - timedelta(hours=2)
    play.answer(user, play.start(user, then, rounds=1).key, then, round=1, choice=0)
    play.start(user, then, rounds=1)
    return user


def passes(tab, text):
    assert text in tab.text
    tab.check_axe_in_both_themes()


def mailed_path(mail, prefix):
    return re.search(rf"{prefix}\S+", mail.body).group()


def test_an_empty_site(open_tab):
    tab = open_tab("/", screen="phone")
    passes(tab, "Play now")
    for path, status, text in [
        ("/history/", 200, "No games here yet"),
        ("/leaderboards/", 200, "Nobody is here yet"),
        ("/practice/", 200, "Submit a question"),
        ("/party/", 200, "Pick a game"),
        ("/nowhere/", 404, "Nothing here"),
        (first_admin.link_path(), 200, "Create the first admin"),
    ]:
        tab.visit(path, status)
        passes(tab, text)


def test_a_players_pages(open_tab, player):
    tab = open_tab("/", screen="phone", user=player)
    passes(tab, "Pick up where you left off")
    for path, text in [
        ("/history/", "Accuracy by category"),
        ("/leaderboards/", player.username),
        ("/leaderboards/rankings/", player.username),
        ("/accounts/", "My account"),
        ("/accounts/password_change/", "Change password"),
        ("/accounts/delete/", "Delete my account"),
    ]:
        tab.visit(path)
        passes(tab, text)


def test_signing_up_and_in(open_tab, settings):
    tab = open_tab("/accounts/signup/", screen="phone")
    tab.fill(username="<script>", password1=PASSWORD, password2="another")
    tab.press("Sign up")
    passes(tab, "match")

    tab.follow("Sign in")
    tab.fill(username="nobody", password=PASSWORD)
    tab.press("Sign in")
    passes(tab, "do not match an account")

    settings.TRIVIA_SIGNUP = "closed"
    tab.visit("/accounts/signup/", 403)
    passes(tab, "Sign-up is closed")


def test_resetting_a_password(open_tab, player, mailoutbox):
    tab = open_tab("/accounts/password_reset/", screen="phone")
    passes(tab, "Reset your password")
    tab.fill(email=player.email)
    tab.press("Send the link")
    tab.visit(mailed_path(mailoutbox[0], "/accounts/reset/"))
    passes(tab, "Set password")


def test_unsubscribing(open_tab, player, mailoutbox):
    call_command("send_reminders")
    tab = open_tab(mailed_path(mailoutbox[0], "/accounts/unsubscribe/"), screen="phone", js=False)
    passes(tab, "Unsubscribe")
    tab.press("Unsubscribe")
    assert "Reminders are off" in tab.text


def test_practising_and_reporting(open_tab, questions):
    tab = open_tab("/practice/", screen="phone")
    passes(tab, "Practice: no points")
    tab.press(re.compile(r"^Right"))
    passes(tab, "Correct!")
    tab.follow("Report")
    passes(tab, "Report a question")


def test_submitting_a_question(open_tab):
    tab = open_tab("/questions/new/", screen="phone")
    tab.fill(question="Which?", correct="This", wrong1="That", wrong2="Both", wrong3="Neither")
    tab.press("Submit")
    passes(tab, "required")
    tab.fill(clue1="It is near.", clue2="It is very near.")
    tab.press("Submit")
    passes(tab, "Your questions")


def test_cancelling_a_game(open_tab, questions):
    tab = open_tab("/trivia/", screen="phone")
    tab.press("Start")
    tab.follow("Cancel game")
    passes(tab, "Cancel this game?")
    tab.press("Cancel game")
    assert "The game is cancelled." in tab.text
