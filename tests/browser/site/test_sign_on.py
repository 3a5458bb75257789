"""Single sign-on against a real provider, which is on another host name than the site."""

import pytest

from tests import oidc_provider
from tests.factories import PASSWORD, UserFactory
from trivia.models import Identity, User


@pytest.fixture
def issuer(live_server, settings):
    with oidc_provider.running(f"{live_server.url}/accounts/sign-on/callback/") as url:
        settings.TRIVIA_OIDC_URL = url
        settings.TRIVIA_OIDC_CLIENT_ID = oidc_provider.CLIENT_ID
        settings.TRIVIA_OIDC_CLIENT_SECRET = oidc_provider.CLIENT_SECRET
        settings.TRIVIA_OIDC_NAME = "School"
        settings.TRIVIA_OIDC_HOST_CLAIM = "groups=teachers"
        yield url


def sign_in_at_provider(tab, name):
    tab.fill(login=name, password="anything")
    tab.button("Sign-in").click()
    tab.button("Continue").click()
    tab.page.get_by_role("alert").wait_for()
    tab.check()


# This is one test, so that two workers never install the provider at the same time.
def test_three_people_take_turns_at_one_computer(issuer, open_tab, questions):
    tab = open_tab("/trivia/", screen="phone")
    tab.context.route(f"{issuer}/**", lambda route: route.continue_())
    with tab.navigating():
        tab.page.locator("main button.btn-primary").first.click()

    # A guest signs on through a form, after which the CSP would stop a plain redirect.
    tab.visit("/accounts/login/?next=/history/")
    tab.check_axe_in_both_themes()
    tab.follow("Sign in with School")
    tab.check_axe()
    tab.button("Continue").click()
    sign_in_at_provider(tab, "teacher")
    assert tab.page.url == f"{tab.site}/history/"
    teacher = User.objects.get()
    assert (teacher.username, teacher.email) == ("teacher", "teacher@school.example")
    assert (teacher.is_host, teacher.is_staff, teacher.games.count()) == (True, False, 1)

    # The provider still has the teacher's session, but asks the next person who they are.
    tab.visit("/accounts/")
    tab.press("Sign out")
    tab.visit("/accounts/login/")
    tab.page.get_by_role("link", name="Sign in with School").click()
    sign_in_at_provider(tab, "pupil")
    assert "Welcome, pupil!" in tab.text
    assert not User.objects.get(username="pupil").is_host

    ada = UserFactory(username="Ada")
    tab.sign_in(ada)
    tab.visit("/accounts/")
    tab.follow("Link to School")
    tab.check_axe()
    tab.fill(password=PASSWORD)
    tab.button("Continue").click()
    sign_in_at_provider(tab, "ada.l")
    assert "You can now sign in with School." in tab.text
    tab.check_axe()
    assert Identity.objects.get(issuer=issuer, subject="ada.l").user == ada
