from datetime import timedelta

import pytest
from django.test import Client

from tests.factories import PASSWORD, UserFactory
from tests.support.playing import get, is_signed_in, sign_in


def gets_in(name, address="192.0.2.1", password=PASSWORD):
    browser = Client(REMOTE_ADDR=address)
    sign_in(browser, name, password)
    return is_signed_in(browser)


@pytest.fixture
def locked_out(db, clock):
    UserFactory(username="Émile")
    for spelling in ("Émile", "émile", "ÉMILE", "E\u0301mile", "éMILE"):
        gets_in(spelling, password="a guess")


@pytest.mark.parametrize("typed", ["Émile", "émile", "E\u0301MILE"])
def test_a_name_signs_in_whatever_its_case_or_unicode_form(db, typed):
    UserFactory(username="Émile")
    assert gets_in(typed)


@pytest.mark.parametrize("name", ["Owner", "Nobody", "x" * 1000], ids=["known", "unknown", "long"])
def test_a_failure_keeps_the_name_and_does_not_tell_whether_it_exists(visitor, owner, name):
    page = sign_in(visitor, name, "a guess")
    assert "do not match an account" in page
    assert page.fields["username"] == name


def test_a_nul_is_refused(visitor):
    assert "Null characters" in sign_in(visitor, "a\0b")


def test_a_deactivated_account_cannot_sign_in(db):
    assert not gets_in(UserFactory(is_active=False).username)


def test_failures_in_any_spelling_lock_that_name_at_that_address(locked_out):
    assert not gets_in("Émile")
    assert "Too many tries" in sign_in(Client(REMOTE_ADDR="192.0.2.1"), "Émile")


def test_the_lock_spares_other_names_and_other_addresses(locked_out):
    assert gets_in(UserFactory().username)
    assert gets_in("Émile", address="192.0.2.2")


def test_the_lock_lifts_after_a_while(locked_out, clock):
    clock.shift(timedelta(minutes=16))
    assert gets_in("Émile")


def test_signing_out_takes_a_post(owner):
    owner.get("/accounts/logout/")
    assert get(owner, "/accounts/").press("Sign out").url == "/"
    assert not is_signed_in(owner)


def test_the_admin_uses_the_same_sign_in_page(visitor, staff):
    page = get(visitor, "/admin/").press("Sign in", username="staff", password=PASSWORD)
    assert page.url == "/admin/"
