from datetime import timedelta
from io import StringIO
from urllib.parse import urlsplit

import pytest
from django.contrib import auth
from django.core.management import CommandError, call_command
from django.test import Client

from tests.api.calling import TRIVIA
from tests.factories import PASSWORD, UserFactory
from tests.support.playing import get, is_signed_in, post
from trivia.models import Identity, SiteValue, User
from trivia.services.accounts import first_admin, tokens


@pytest.fixture(autouse=True)
def _passwords_off(db, provider, settings):
    settings.TRIVIA_PASSWORDS = False


def link_for(name):
    call_command("sign_in_link", name, stdout=(printed := StringIO()))
    return urlsplit(printed.getvalue().strip()).path


def test_the_sign_in_page_offers_only_the_provider(visitor):
    page = visitor.get("/admin/login/").text
    assert 'href="/accounts/sign-on/?next=/admin/"' in page
    assert "password" not in page


@pytest.mark.parametrize(
    "path",
    [
        "/accounts/login/",
        "/admin/login/",
        "/accounts/signup/",
        "/accounts/password_reset/",
        "/accounts/reset/MQ/token/",
        "/accounts/password_change/",
        "/admin/password_change/",
    ],
)
def test_every_password_form_is_refused(visitor, path):
    UserFactory(username="Ada")
    page = visitor.post(path, {"username": "Ada", "password": PASSWORD})
    assert (page.status_code, "Passwords are switched off" in page.text) == (403, True)
    assert not is_signed_in(visitor)


def test_a_right_password_authenticates_nobody(rf):
    UserFactory(username="Ada")
    assert auth.authenticate(rf.post("/"), username="Ada", password=PASSWORD) is None


def test_the_api_makes_users_only_for_staff_and_without_a_password(staff):
    def create(headers, **fields):
        body = {"user_name": "Ada", "email": "a@b.example", **fields}
        return Client().post(f"{TRIVIA}user", body, "application/json", headers=headers)

    as_staff = {"Authorization": f"Bearer {tokens.create(staff.user, 'test')}"}
    for refused in (create({}), create(as_staff, password=PASSWORD)):
        assert "Passwords are switched off" in refused.text
    assert create(as_staff).status_code == 201


def test_an_old_password_is_neither_asked_for_nor_a_way_in(provider, owner):
    owner.get(provider.approve(owner.post("/accounts/sign-on/link/")))
    assert "only way to sign in" in post(owner, "/accounts/sign-on/unlink/")
    assert "Saved." in get(owner, "/accounts/").press("Save", email="new@b.example")


def test_the_first_admin_needs_no_password_and_goes_on_to_link(provider, visitor):
    path = first_admin.link_path()
    form = {"username": "Head", "ticket": get(visitor, path).fields["ticket"]}
    Client().post(path, form)  # Its reply is lost.
    assert Client().post(path, form | {"ticket": "another"}).status_code == 404
    assert visitor.post(path, form).url == "/accounts/sign-on/link/"
    visitor.get(provider.approve(visitor.post("/accounts/sign-on/link/")))
    admin = Identity.objects.get().user
    assert (admin.is_superuser, admin.has_usable_password()) == (True, False)


def test_a_printed_link_lets_the_admin_in_once_while_the_provider_is_down(provider, visitor):
    provider.stop()
    User.objects.create_superuser("Head")
    path = link_for("head")
    page = get(visitor, path)
    assert not is_signed_in(visitor)
    assert "Link your account to School" in page.press("Sign in")
    assert visitor.get("/admin/").status_code == 200
    assert Client().get(path).status_code == Client().post(path).status_code == 404


def test_only_a_prompt_repeat_of_the_same_form_uses_a_link_again(clock):
    path = link_for(UserFactory().username)
    assert [Client().post(path, {"ticket": key}).status_code for key in "aab"] == [302, 302, 404]
    clock.shift(timedelta(seconds=61))
    assert Client().post(path, {"ticket": "a"}).status_code == 404


def test_a_link_expires_and_is_cleared_away(visitor, clock):
    path = link_for(UserFactory(username="Ada").username)
    clock.shift(timedelta(minutes=15, seconds=1))
    assert "has expired" in visitor.post(path).text
    link_for("Ada")
    assert SiteValue.objects.filter(name__startswith="sign_in/").count() == 1


def test_an_inactive_account_has_no_link(visitor):
    path = link_for(UserFactory(username="Ada").username)
    User.objects.update(is_active=False)
    assert visitor.post(path).status_code == 404
    with pytest.raises(CommandError, match="'Ada' is not active"):
        link_for("Ada")


def test_the_admin_adds_a_player_without_a_password(staff):
    form = get(staff, "/admin/trivia/user/add/")
    assert not [name for name in form.fields if "password" in name]
    page = post(staff, form.url, **form.fields | {"username": "Ada"})
    assert not User.objects.get(username="Ada").has_usable_password()
    assert page.url.endswith("/change/")
    assert "field-password" not in page.html
