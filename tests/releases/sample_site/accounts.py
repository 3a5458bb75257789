"""Players, hosts and an admin, and the choices that they have made."""

from threading import Thread

from django.contrib.auth.hashers import PBKDF2PasswordHasher, make_password
from django.contrib.auth.models import Group, Permission
from django.test import Client, override_settings

from tests.conftest import signed_in
from tests.factories import PASSWORD, UserFactory
from tests.support.playing import get, post, sign_in
from tests.tour.touring import submit
from tests.views.accounts.provider import Provider
from triviasite import settings as site_settings

real_hashing = override_settings(PASSWORD_HASHERS=site_settings.PASSWORD_HASHERS)


def add():
    """Returns a signed-in browser for each account, by its name."""
    with real_hashing:
        current = make_password(PASSWORD)
    # The next sign-in upgrades this hash, and the session that began before must outlast that.
    outdated = PBKDF2PasswordHasher().encode(PASSWORD, "salt of an earlier release", 1000)
    people = {
        "Host 1": _signed_in("Host 1", current),
        "Host 2": _signed_in("Host 2", current, is_host=True, email="host2@example.com"),
        "Player 1": _signed_in("Player 1", current),
        "Player 2": _signed_in("Player 2", outdated),
        "Admin 1": _signed_in("Admin 1", current, is_staff=True, is_superuser=True),
    }
    editors = Group.objects.create(name="Editors")
    editors.permissions.add(Permission.objects.get(codename="change_question"))
    people["Host 1"].user.groups.add(editors)

    colleague = people["Host 2"]
    colleague.user.user_permissions.add(Permission.objects.get(codename="view_question"))
    colleague.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    post(colleague, "/accounts/leaderboards/")
    post(colleague, "/questions/pictures/")
    _link_to_provider(colleague)
    return people


def set_up_site(admin):
    submit(
        get(admin, "/admin/privacy/"),
        privacy_notice="# Notice 1\n\nWe keep **little**.",
        legal_notice="Notice 2",
        leaderboards_need_account="on",
        report_days=400,
    )
    post(admin, "/admin/status/", action="nightly", nights=3)


def sign_in_elsewhere(people):
    """A test signs in at this same moment, so the time of the last sign-in stays as recorded."""
    with real_hashing:
        for name in people:
            sign_in(Client(), name)


def _signed_in(name, hashed_password, **fields):
    user = UserFactory(username=name, **fields)
    user.password = hashed_password
    user.save()
    return signed_in(user)


def _link_to_provider(browser):
    provider = Provider()
    Thread(target=provider.serve_forever, args=[0.05], daemon=True).start()
    sign_on = override_settings(
        TRIVIA_OIDC_URL=provider.url,
        TRIVIA_OIDC_CLIENT_ID="quiz",
        TRIVIA_OIDC_CLIENT_SECRET="secret",
    )
    try:
        with sign_on, real_hashing:
            leaving = browser.post("/accounts/sign-on/link/", {"password": PASSWORD})
            get(browser, provider.approve(leaving))
    finally:
        provider.stop()
