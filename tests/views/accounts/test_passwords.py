import re
from unittest import mock

import pytest
from django.core import mail
from django.core.management import CommandError, call_command
from django.test import Client

from tests.api.calling import Bot
from tests.conftest import signed_in
from tests.factories import PASSWORD
from tests.support.playing import get, is_signed_in, sign_in
from tests.views.accounts.passwords import NEW, NEW_PASSWORD, ask_for_link, opens_the_account
from trivia.services.accounts import tokens


def change(client, old_password):
    form = get(client, "/accounts/").follow("Change password")
    return form.press("Change password", old_password=old_password, **NEW)


def test_a_change_replaces_the_password_and_signs_out_only_other_browsers(owner):
    elsewhere = signed_in(owner.user)
    change(owner, PASSWORD)
    assert (is_signed_in(owner), is_signed_in(elsewhere)) == (True, False)
    assert (opens_the_account(NEW_PASSWORD), opens_the_account(PASSWORD)) == (True, False)


def test_a_change_needs_the_old_password(owner):
    assert "entered incorrectly" in change(owner, "a guess")
    assert opens_the_account(PASSWORD)


def test_a_reset_mails_a_link_to_the_public_address_that_works_once(
    visitor, owner, mailoutbox, settings
):
    settings.TRIVIA_SITE_URL = "https://quiz.example.com"
    ask_for_link(visitor, "OWNER@example.com")
    (sent,) = mailoutbox
    path = re.search(r"https://quiz\.example\.com(/\S+)", sent.body)[1]
    assert sent.to == ["owner@example.com"]
    get(visitor, path).press("Set password", **NEW)
    assert opens_the_account(NEW_PASSWORD)
    assert "has been used" in get(Client(), path)


def test_a_reset_does_not_tell_whether_an_address_has_an_account(visitor, owner, mailoutbox):
    unknown = ask_for_link(visitor, "nobody@example.com")
    assert mailoutbox == []
    assert ask_for_link(visitor, "owner@example.com").text == unknown.text


def reset_by_mail(request):
    ask_for_link(Client(), "owner@example.com")
    path = re.search(r"/accounts/reset/\S+", mail.outbox[-1].body)[0]
    form = get(Client(), path)
    assert "revokes this account’s API tokens" in form
    form.press("Set password", **NEW)


def reset_by_admin(request):
    staff, owner = request.getfixturevalue("staff"), request.getfixturevalue("owner")
    path = f"/admin/trivia/user/{owner.user.pk}/password/"
    assert "revokes this account’s API tokens" in get(staff, path)
    staff.post(path, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})


def reset_by_command(request):
    with mock.patch("getpass.getpass", return_value=NEW_PASSWORD):
        call_command("changepassword", "oWNER")


@pytest.mark.parametrize("reset", [reset_by_mail, reset_by_admin, reset_by_command])
def test_a_reset_lifts_the_lockout_and_revokes_the_tokens(request, owner, stranger, reset):
    bot, others_bot = Bot(tokens.create(owner.user, "Bot")), Bot(tokens.create(stranger.user, "A"))
    for name in ("OWNER", "Stranger") * 5:
        sign_in(Client(), name, "a guess")
    assert not opens_the_account(PASSWORD)
    reset(request)
    assert opens_the_account(NEW_PASSWORD)
    bot.trivia("GET user/Owner/games", 401)
    others_bot.trivia("GET user/Stranger/games")
    assert "Too many tries" in sign_in(Client(), "Stranger")


def test_a_change_keeps_the_tokens(owner):
    bot = Bot(tokens.create(owner.user, "Bot"))
    change(owner, PASSWORD)
    bot.trivia("GET user/Owner/games")


def test_the_command_names_an_unknown_player(db):
    with pytest.raises(CommandError, match="no player named 'Nobody'"):
        call_command("changepassword", "Nobody")


def test_the_reset_link_of_an_account_that_is_gone_has_expired(visitor):
    assert "has expired" in visitor.get("/accounts/reset/OTk5OTk5/token/").text
