import socket
from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils.http import urlsafe_base64_encode

from tests.factories import PASSWORD, UserFactory
from tests.support.playing import get, is_signed_in, post, start
from tests.views.accounts.provider import OTHER_KEY, signed, unsigned
from trivia.models import Identity, User
from trivia.services.site import rate_limits

START, LINK, UNLINK = "/accounts/sign-on/", "/accounts/sign-on/link/", "/accounts/sign-on/unlink/"
pytestmark = pytest.mark.django_db


@pytest.fixture
def sign_on(provider):
    def sign_on(client, **claims):
        return client.get(provider.approve(client.get(START), **claims), follow=True)

    return sign_on


@pytest.fixture
def link(provider):
    def link(client, **claims):
        leaving = client.post(LINK, {"password": PASSWORD})
        return client.get(provider.approve(leaving, **claims), follow=True)

    return link


def account_in(client):
    return User.objects.get(pk=client.session["_auth_user_id"])


def assert_refused(response, status, reason):
    assert (response.status_code, reason in response.text) == (status, True), response.text
    assert "Signing in did not work" in response.text
    assert not Session.objects.exists()


def test_a_site_without_a_provider_offers_none(visitor, owner):
    assert START not in visitor.get("/accounts/login/").text + owner.get("/accounts/").text
    for path in (START, f"{START}callback/", LINK, UNLINK):
        assert owner.get(path).status_code == 404


def test_the_first_sign_on_makes_an_account_even_when_sign_up_is_closed(sign_on, visitor, settings):
    settings.TRIVIA_SIGNUP = "closed"
    page = sign_on(visitor, name="Ada", userinfo={"email": "a@b.example", "email_verified": True})
    assert "Welcome, Ada!" in page.text
    user = account_in(visitor)
    assert (user.email, user.has_usable_password(), user.is_host) == ("a@b.example", False, False)


def test_an_account_is_known_by_issuer_and_subject_alone(sign_on):
    elsewhere = UserFactory(username="Ada")
    elsewhere.identities.create(issuer="https://other.example", subject="1")
    first, renamed, namesake = Client(), Client(), Client()
    sign_on(first, sub="1", name="ada")
    sign_on(renamed, sub="1", name="Countess")
    sign_on(namesake, sub="2", name="Ada")
    names = [account_in(client).username for client in (first, renamed, namesake)]
    assert names == ["ada 2", "ada 2", "Ada 3"]


@pytest.mark.parametrize(
    ("claims", "name"),
    [
        ({"name": " A/B\0\u202e\ud800\nC "}, "A B C"),
        ({"name": "x" * 50}, "x" * 40),
        ({"name": "..", "preferred_username": "ada@school.example"}, "ada"),
        ({"name": ["Ada"], "email": "al@school.example"}, "al"),
        ({"email": "al@school.example", "email_verified": "false"}, "al"),
        ({"email": "\0@", "email_verified": True}, "Player"),
    ],
)
def test_any_claims_give_a_valid_name_and_no_unverified_email(sign_on, visitor, claims, name):
    sign_on(visitor, userinfo=claims)
    user = account_in(visitor)
    user.full_clean()
    assert (user.username, user.email) == (name, "")


@pytest.mark.parametrize(
    ("claims", "reason"),
    [
        ({"nonce": "another"}, "nonce"),
        ({"aud": "another"}, "aud"),
        ({"iss": "https://other.example"}, "iss"),
        ({"exp": 1_000_000}, "expired"),
        ({"sub": "x" * 256}, "usable sub"),
        ({"userinfo": {"sub": "another"}}, "sub does not match"),
    ],
)
def test_a_wrong_claim_is_refused_by_name(sign_on, visitor, claims, reason):
    page = sign_on(visitor, **claims)
    assert_refused(page, 400, "did not pass the site’s checks")
    assert reason in page.context["reason"]
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("sign", "reason"),
    [
        (partial(signed, key=OTHER_KEY), "bad_signature"),
        (unsigned, "algorithm"),
        (lambda claims: "nonsense", "did not pass"),
        (lambda claims: None, "no ID token"),
    ],
)
def test_a_token_that_the_provider_did_not_sign_is_refused(
    provider, sign_on, visitor, sign, reason
):
    provider.sign = sign
    assert_refused(sign_on(visitor), 400, reason)


def test_a_provider_that_describes_another_issuer_is_refused(provider, visitor):
    provider.replies["/.well-known/openid-configuration"]["issuer"] = "https://other.example"
    assert_refused(visitor.get(START), 400, "issuer")


def test_a_reply_with_a_wrong_state_from_another_browser_or_too_late(provider, visitor, clock):
    back = provider.approve(visitor.get(START))
    for client, url in ((visitor, f"{back}x"), (Client(), back), (visitor, f"{START}callback/")):
        assert_refused(client.get(url), 400, "not started in this browser")
    clock.shift(timedelta(minutes=31))
    assert_refused(visitor.get(back), 400, "more than half an hour")


@pytest.mark.parametrize("is_verified", [False, True])
def test_the_admins_email_opens_nothing(sign_on, visitor, is_verified):
    User.objects.create_superuser("Admin", "admin@school.example", PASSWORD)
    page = sign_on(visitor, email="Admin@school.example", email_verified=is_verified)
    assert_refused(page, 409, "already has your email address")
    assert (User.objects.count(), Identity.objects.count()) == (1, 0)


def test_an_address_that_another_person_typed_shuts_nobody_out(sign_on, visitor):
    sign_on(visitor, sub="pupil", email="pupil@school.example", email_verified=True)
    get(visitor, "/accounts/").press("Save", email="teacher@school.example")
    sign_on(teacher := Client(), sub="teacher", email="teacher@school.example", email_verified=True)
    account = account_in(teacher)
    assert account != account_in(visitor)
    assert (account.email, account.wants_reminders) == ("", False)


def test_a_provider_that_is_down_before_or_after_the_visit(provider, visitor):
    back = provider.approve(visitor.get(START))
    provider.stop()
    for url in (START, back):
        assert_refused(visitor.get(url), 503, "cannot reach School")


def test_a_provider_that_never_answers(provider, visitor, settings, monkeypatch):
    monkeypatch.setattr("trivia.services.accounts.provider.TIMEOUT_SECONDS", 0.05)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.TRIVIA_OIDC_URL = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert_refused(visitor.get(START), 503, "cannot reach School")


def test_the_providers_refusal_is_shown_as_text(provider, visitor):
    back = provider.approve(visitor.get(START))
    assert_refused(visitor.get(f"{back}&error=<b>no"), 403, "refused at School (&lt;b&gt;no)")


def test_an_inactive_account_gets_no_session(provider, sign_on, visitor):
    UserFactory(is_active=False).identities.create(issuer=provider.url, subject="ada-1")
    assert_refused(sign_on(visitor), 403, "switched off")


def test_a_network_has_a_limit(provider, visitor, monkeypatch):
    monkeypatch.setattr(rate_limits, "SIGN_ONS", replace(rate_limits.SIGN_ONS, max_count=1))
    back = provider.approve(visitor.get(START))
    for url in (START, back):
        assert_refused(visitor.get(url), 429, "the limit is 1 in ten minutes")


def test_the_required_claim_is_checked_every_time(sign_on, link, visitor, settings):
    settings.TRIVIA_OIDC_REQUIRED_CLAIM = "hd=school.example"
    assert_refused(sign_on(visitor, hd="other.example"), 403, "not open to that account")
    assert not User.objects.exists()
    sign_on(visitor, hd="school.example")
    assert is_signed_in(visitor)
    assert sign_on(Client()).status_code == 403
    visitor.force_login(UserFactory(), "trivia.backends.NameBackend")
    assert link(visitor, sub="2").status_code == 403


def test_the_host_role_follows_the_claim_only_when_that_changes(sign_on, settings):
    settings.TRIVIA_OIDC_HOST_CLAIM = "groups=teachers"

    def is_host_with(*groups):
        sign_on(Client(), userinfo={"groups": groups})
        return User.objects.get().is_host

    assert is_host_with("pupils", "teachers")
    assert not is_host_with("pupils")
    User.objects.update(is_host=True)
    assert is_host_with("pupils")


@pytest.mark.parametrize(
    ("asked", "reached"),
    [("/history/?page=2", "/history/?page=2"), ("//other.example/", "/"), ("/" + "x" * 600, "/")],
    ids=["local", "elsewhere", "long"],
)
def test_next_is_honoured_also_by_a_repeat(provider, visitor, asked, reached):
    back = provider.approve(visitor.get(START, {"next": asked}))
    assert [visitor.get(back).url for _ in range(2)] == [reached, reached]


def test_two_tabs_both_finish_and_an_old_reply_is_no_error(provider, visitor):
    first, second = (provider.approve(visitor.get(START, {"next": to})) for to in ("/a/", "/b/"))
    assert (visitor.get(first).url, visitor.get(second).url) == ("/a/", "/b/")
    assert "You are signed in." in visitor.get(first, follow=True).text
    assert User.objects.count() == 1


def test_after_signing_out_the_provider_must_ask_again(provider, visitor):
    back = provider.approve(visitor.get(START))
    assert "prompt" not in provider.asked
    visitor.get(back)
    assert "sign out of School too" in post(visitor, "/accounts/logout/")
    assert visitor.get(back).status_code == 400
    provider.approve(visitor.get(START))
    assert provider.asked["prompt"] == "login"


@pytest.mark.parametrize(("answer", "kept"), [("keep", 1), ("leave", 0)])
def test_a_guest_is_asked_about_their_games(provider, visitor, questions, answer, kept):
    start(visitor)
    assert "played 1 game. Was that you?" in get(visitor, START)
    visitor.get(provider.approve(visitor.post(START, {"guest_games": answer})))
    user = account_in(visitor)
    assert (user.is_guest, user.games.count()) == (False, kept)


def test_a_linked_account_opens_by_sign_on_until_it_is_unlinked(link, sign_on, owner, settings):
    settings.TRIVIA_OIDC_HOST_CLAIM = "teacher=true"
    assert "You can now sign in with School." in link(owner, teacher=True).text
    sign_on(elsewhere := Client(), teacher=True, email=owner.user.email)
    assert account_in(elsewhere) == owner.user
    assert account_in(elsewhere).is_host
    assert "no longer linked" in get(owner, UNLINK).press("Unlink", password=PASSWORD)
    assert not Identity.objects.exists()
    assert not account_in(owner).is_host


def test_the_admin_can_undo_a_wrong_link(link, sign_on, owner, staff):
    link(owner)
    asked = post(staff, "/admin/trivia/user/", action="unlink", _selected_action=owner.user.pk)
    assert Identity.objects.exists()
    assert "Unlinked 1 player." in post(staff, asked.url, **asked.fields)
    sign_on(elsewhere := Client())
    assert account_in(elsewhere) != owner.user


def test_a_sign_on_opens_a_site_for_members(sign_on, visitor, settings):
    settings.TRIVIA_ACCESS = "members"
    sign_on(visitor)
    assert visitor.get("/leaderboards/").status_code == 200


@pytest.mark.parametrize("path", [LINK, UNLINK])
def test_linking_and_unlinking_take_the_password(provider, owner, path):
    assert "That is not your password." in post(owner, path, password="guess")


def test_a_link_is_made_only_for_the_account_that_asked(provider, owner, stranger):
    back = provider.approve(owner.post(LINK, {"password": PASSWORD}))
    assert provider.asked["prompt"] == "login"
    owner.force_login(stranger.user, "trivia.backends.NameBackend")
    assert "no longer signed in" in owner.get(back).text
    assert not Identity.objects.exists()


def test_a_link_whose_reply_overlaps_its_repeat_is_reported_as_made(provider, owner):
    back = provider.approve(owner.post(LINK, {"password": PASSWORD}))
    cookie = owner.cookies["sign_on"].value
    owner.get(back)
    owner.cookies["sign_on"], session = cookie, owner.session
    del session["signed_on"]
    session.save()
    assert owner.get(back).url == "/accounts/"


def test_an_identity_has_one_account_and_an_account_one_identity(link, owner, stranger):
    link(owner)
    assert "belongs to the account “Owner”" in link(stranger).text
    assert "already linked to another" in link(owner, sub="2").text
    assert Identity.objects.get().user == owner.user


def test_an_account_without_a_password_manages_itself(sign_on, visitor):
    sign_on(visitor)
    assert "only way to sign in" in post(visitor, UNLINK)
    assert "no password here" in visitor.get("/accounts/password_change/").text
    get(visitor, "/accounts/").press("Save", email="new@b.example")
    get(visitor, "/accounts/tokens/").press("Create token")
    assert (account_in(visitor).email, account_in(visitor).tokens.count()) == ("new@b.example", 1)
    get(visitor, "/accounts/delete/").press("Delete my account")
    assert not User.objects.exists()


def test_a_password_reset_is_no_way_round_the_provider(sign_on, visitor, mailoutbox, settings):
    sign_on(visitor, email="a@b.example", email_verified=True)
    assert "gets no link" in post(Client(), "/accounts/password_reset/", email="a@b.example")
    assert not mailoutbox
    user = account_in(visitor)
    uid = urlsafe_base64_encode(str(user.pk).encode())
    earlier_link = f"/accounts/reset/{uid}/{default_token_generator.make_token(user)}/"
    assert "has expired" in get(Client(), earlier_link)
    settings.TRIVIA_OIDC_URL = ""
    assert "Set password" in get(Client(), earlier_link)
