"""What the site says and does when it has no mail server, or the server fails."""

import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django_q.models import OrmQ
from django_q.signing import SignedPackage

from tests.factories import PASSWORD
from tests.support.mail_server import Mailbox
from tests.support.playing import get, queued_tasks, run_tasks, start
from tests.views.accounts.passwords import NEW, NEW_PASSWORD, ask_for_link, opens_the_account


@pytest.fixture
def _no_server(settings):
    settings.EMAIL_BACKEND = "triviasite.backends.mail.LogBackend"


@pytest.fixture
def mailbox(transactional_db, settings):
    """The site's mail server, which is down until a test runs it."""
    mailbox = Mailbox()
    mailbox.receive_from(settings)
    return mailbox


def wait(clock, **time):
    clock.shift(timedelta(**time))
    run_tasks()


@pytest.mark.usefixtures("_no_server")
def test_without_a_server_a_reset_says_whom_to_ask_and_logs_the_link(visitor, owner, caplog):
    form = get(visitor, "/accounts/password_reset/")
    assert "This site sends no mail. Ask the site’s staff" in form
    known = form.press("Write the link to the log", email="owner@example.com")
    unknown = form.press("Write the link to the log", email="nobody@example.com")
    assert known.text == unknown.text
    assert "sends no mail" in known
    assert "on its way" not in known
    assert caplog.text.count("/accounts/reset/") == 1


@pytest.mark.usefixtures("_no_server")
def test_without_a_server_nothing_else_promises_mail(visitor, owner, questions, clock, capsys):
    for page in (get(visitor, "/accounts/signup/"), get(owner, "/accounts/")):
        assert "sends no mail" in page
    start(owner)
    clock.shift(timedelta(hours=2))
    call_command("send_reminders")
    assert "written to the log: 1" in capsys.readouterr().out


def test_an_outage_is_told_to_everyone_alike_and_the_link_follows(mailbox, visitor, owner, clock):
    unknown = ask_for_link(visitor, "nobody@example.com")
    assert ask_for_link(visitor, "owner@example.com").text == unknown.text
    assert "cannot send mail just now" in unknown
    task = SignedPackage.loads(OrmQ.objects.get().payload)
    assert task["args"] == ("password_reset", owner.user.pk, "owner@example.com", 1)
    wait(clock, minutes=2)
    with mailbox.running():
        wait(clock, minutes=6)
        wait(clock, days=1)
    (mail,) = mailbox.mails
    get(visitor, re.search(r"/accounts/reset/\S+", mail.get_content())[0]).press(
        "Set password", **NEW
    )
    assert opens_the_account(NEW_PASSWORD)


def test_a_refused_mail_does_not_show_and_is_tried_again(mailbox, visitor, owner, clock):
    mailbox.refused.add("owner@example.com")
    with mailbox.running():
        unknown = ask_for_link(visitor, "nobody@example.com")
        assert ask_for_link(visitor, "owner@example.com").text == unknown.text
        mailbox.refused.clear()
        wait(clock, minutes=2)
    assert len(mailbox.mails) == 1


def test_the_tries_come_to_an_end(mailbox, visitor, owner, clock, caplog):
    ask_for_link(visitor, "owner@example.com")
    for _ in range(5):
        assert queued_tasks() == ["trivia.tasks.send_mail"]
        wait(clock, hours=5)
    assert queued_tasks() == []
    assert "will not be tried again" in caplog.text


def test_an_address_given_up_meanwhile_gets_the_notice_but_no_link(mailbox, visitor, owner, clock):
    ask_for_link(visitor, "owner@example.com")
    get(owner, "/accounts/").press("Save", email="new@example.com", current_password=PASSWORD)
    with mailbox.running():
        wait(clock, minutes=2)
    (mail,) = mailbox.mails
    assert "was changed" in mail["Subject"]
