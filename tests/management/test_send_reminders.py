import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client

from tests.conftest import signed_in
from tests.factories import PASSWORD, QuestionFactory, UserFactory
from tests.support.mail_server import Mailbox
from tests.support.playing import answer, buy_clue, get, play, post, start
from trivia.models import User

SITE = "https://quiz.example.com"


@pytest.fixture
def mailbox(settings):
    settings.TRIVIA_SITE_URL = SITE
    with Mailbox().running() as mailbox:
        mailbox.receive_from(settings)
        yield mailbox


@pytest.fixture
def mails_after(mailbox, clock, questions):
    """Let that much time pass, run the command, and return the mails that it sent."""

    def run(**rest):
        clock.shift(timedelta(**rest))
        mailbox.mails.clear()
        call_command("send_reminders")
        return list(mailbox.mails)

    return run


def paths(mail):
    return re.findall(rf"{re.escape(SITE)}(/\S+)", mail.get_content())


def test_one_mail_tells_how_each_resting_game_stands(owner, mails_after):
    first, second, finished = buy_clue(answer(start(owner))), start(owner, 2), play(owner, "R")
    (mail,) = mails_after(minutes=61)
    body = " ".join(mail.get_content().split())
    assert mail["To"] == "owner@example.com"
    assert "Hello Owner," in body
    for page, score, left, clues in ((first, 5, 4, 1), (second, 0, 2, 0)):
        assert (
            f"Score: {score} Rounds left: {left} Question: {page.heading} Clues used: {clues} "
            f"Carry on: {SITE}{page.url}"
        ) in body
    assert finished.url not in body
    assert "Right " not in body


def test_names_and_questions_arrive_as_they_were_typed(mails_after):
    QuestionFactory(text="Is 1 < 2 & “π” > 3?", difficulty="hard")
    start(signed_in(UserFactory(username="Zoë O'Neil", email="z@example.com")), difficulty="hard")
    (mail,) = mails_after(minutes=61)
    assert "Zoë O'Neil" in mail.get_content()
    assert "Is 1 < 2 & “π” > 3?" in mail.get_content()


def test_the_link_resumes_the_game_after_signing_in_if_need_be(owner, visitor, mails_after):
    page = start(owner)
    link = paths(*mails_after(minutes=61))[0]
    assert get(owner, link).heading == page.heading
    resumed = get(visitor, link).press("Sign in", username="Owner", password=PASSWORD)
    assert resumed.heading == page.heading


@pytest.mark.parametrize("move", [answer, buy_clue])
def test_the_idle_time_runs_from_the_last_move(owner, mails_after, settings, move):
    settings.TRIVIA_REMINDER_IDLE_MINUTES = 20
    page = start(owner)
    assert mails_after(minutes=15) == []
    move(page)
    assert mails_after(minutes=15) == []
    assert len(mails_after(minutes=6)) == 1


def test_a_game_is_reminded_of_once_for_each_rest(owner, mails_after):
    page = start(owner)
    assert len(mails_after(hours=2)) == 1
    assert mails_after(days=3) == []
    answer(page)
    assert len(mails_after(hours=2)) == 1


def test_a_player_gets_at_most_one_mail_a_day(owner, mails_after):
    first = start(owner)
    assert len(mails_after(hours=2)) == 1
    second = start(owner)
    assert mails_after(hours=23) == []
    (mail,) = mails_after(hours=1)
    assert second.url in mail.get_content()
    assert first.url not in mail.get_content()


@pytest.mark.parametrize(
    "change", [{"email": ""}, {"wants_reminders": False}, {"is_active": False}]
)
def test_those_who_cannot_or_will_not_be_mailed_are_not(owner, visitor, mails_after, change):
    start(owner)
    start(visitor)
    vars(owner.user).update(change)
    owner.user.save()
    assert mails_after(hours=2) == []


def test_a_refused_mail_holds_up_no_other_and_is_tried_again(owner, mailbox, mails_after, capsys):
    start(owner)
    start(signed_in(UserFactory(email="ada@example.com")))
    mailbox.refused.add("owner@example.com")
    assert [mail["To"] for mail in mails_after(hours=2)] == ["ada@example.com"]
    assert "sent: 1, not sent: 1" in capsys.readouterr().out
    mailbox.refused.clear()
    assert [mail["To"] for mail in mails_after(hours=1)] == ["owner@example.com"]


def test_the_header_unsubscribes_in_one_click_with_no_cookie(owner, mails_after):
    page = start(owner)
    (mail,) = mails_after(hours=2)
    link = paths(mail)[-1]
    assert mail["List-Unsubscribe"].strip() == f"<{SITE}{link}>"
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    response = Client(enforce_csrf_checks=True).post(link, {"List-Unsubscribe": "One-Click"})
    assert response.status_code == 200
    answer(page)
    assert mails_after(days=2) == []


def test_one_click_is_not_offered_on_a_plain_http_address(owner, mails_after, settings):
    settings.TRIVIA_SITE_URL = "http://quiz.example.com"
    start(owner)
    (mail,) = mails_after(hours=2)
    assert mail["List-Unsubscribe"].strip().startswith("<http://quiz.example.com/")
    assert "List-Unsubscribe-Post" not in mail


def test_neither_a_mail_scanner_nor_an_altered_link_unsubscribes(owner, visitor, mails_after):
    start(owner)
    link = paths(*mails_after(hours=2))[-1]
    page = get(visitor, link)
    assert post(visitor, link[:-1] + "x/").status == 404
    assert User.objects.get().wants_reminders
    assert "Reminders are off" in page.press("Unsubscribe")
