from dataclasses import replace
from datetime import timedelta

from django.test import Client

from tests.views.accounts.passwords import ask_for_link
from trivia.services.site import rate_limits


def test_an_address_gets_five_reset_mails_an_hour(visitor, owner, mailoutbox, clock):
    for email in ("owner@example.com", "nobody@example.com"):
        for _ in range(5):
            assert "on its way" in ask_for_link(visitor, email)
        refused = ask_for_link(visitor, email.upper())
        assert "Too many tries" in refused
        assert refused.fields["email"] == email.upper()
    assert len(mailoutbox) == 5
    clock.shift(timedelta(hours=1))
    ask_for_link(visitor, "owner@example.com")
    assert len(mailoutbox) == 6


def test_one_client_cannot_ask_for_ever_more_addresses(visitor, monkeypatch):
    limit = replace(rate_limits.RESETS_OF_CLIENT, max_count=1)
    monkeypatch.setattr(rate_limits, "RESETS_OF_CLIENT", limit)
    assert "on its way" in ask_for_link(visitor, "a@example.com")
    assert "Too many tries" in ask_for_link(visitor, "b@example.com")
    assert "on its way" in ask_for_link(Client(REMOTE_ADDR="192.0.2.1"), "b@example.com")
