"""The real password hashers, which other tests replace with a quick one."""

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.test import Client

from tests.factories import PASSWORD, UserFactory
from tests.support.playing import get, is_signed_in, sign_in, sign_up
from tests.views.accounts.test_repeats import ADA, press_twice
from trivia.models import User
from triviasite.settings import PASSWORD_HASHERS

OWASP = "argon2$argon2id$v=19$m=19456,t=2,p=1$"


@pytest.fixture(autouse=True)
def real_hashers(settings, db):
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS


@pytest.fixture
def laptop():
    """It was signed in when the account had a hash of an earlier release."""
    user, client = UserFactory(username="Ada"), Client()
    user.password = PBKDF2PasswordHasher().encode(PASSWORD, "a" * 22, iterations=1000)
    user.save()
    client.force_login(user, "trivia.backends.NameBackend")
    return client


def test_a_new_password_is_hashed_at_owasps_cost():
    sign_up(Client(), "Ada")
    assert User.objects.get().password.startswith(OWASP)


def test_a_sign_up_that_is_sent_twice_is_recognised():
    assert "Welcome, Ada!" in press_twice(get(Client(), "/accounts/signup/"), "Sign up", **ADA)


def test_an_old_hash_works_and_its_upgrade_signs_nobody_out(laptop):
    sign_in(phone := Client(), "Ada")
    assert User.objects.get().password.startswith(OWASP)
    assert is_signed_in(phone)
    assert is_signed_in(laptop)


def test_a_new_password_still_ends_a_session_from_before_the_upgrade(laptop):
    sign_in(Client(), "Ada")
    user = User.objects.get()
    user.set_password("another long one")
    user.save()
    assert not is_signed_in(laptop)
