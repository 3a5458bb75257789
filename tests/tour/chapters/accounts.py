"""Signing up and in, the account's pages, the notices and the error pages."""

import re
from datetime import timedelta
from threading import Thread

from django.core import mail
from django.test import Client, override_settings
from django.utils import timezone

from tests.factories import PASSWORD
from tests.support.playing import get, post
from tests.tour import content
from tests.tour.touring import submit
from tests.views.accounts.provider import Provider
from trivia import languages
from trivia.models import User
from trivia.services.accounts import first_admin, reminders, sign_in_links
from trivia.services.site import notices
from trivia.views.site import errors
from triviasite.web import outages


def visit(tour):
    for each in (_signing_in, _account, _sign_on, _errors):
        each(tour, tour.visitor(content.PLAYER), tour.visitor())


def _mailed(prefix):
    return re.search(rf"{prefix}\S+", mail.outbox[-1].body)[0]


def _signing_in(tour, player, guest):
    submit(get(guest, "/trivia/"))
    page = tour.see("sign-up", get(guest, "/accounts/signup/"))
    tour.see("sign-up-refused", submit(page, username="<", password1="1", password2="1"))
    page = get(guest, "/accounts/login/")
    tries = [submit(page, username="Bo", password="Bo") for _try in range(12)]
    tour.see("sign-in-refused", tries[0])
    tour.see("locked", tries[-1])
    page = tour.see("reset", get(guest, "/accounts/password_reset/"))
    tour.see("reset-sent", submit(page, email=player.user.email))
    tour.see("reset-link", get(guest, _mailed("/accounts/reset/")))
    tour.see("one-time-link", get(guest, sign_in_links.create(player.user, timezone.now())))
    admins = User.objects.filter(username=content.ADMIN)
    admins.update(is_superuser=False, is_staff=False)
    tour.see("first-admin", get(guest, first_admin.link_path()))
    admins.update(is_superuser=True, is_staff=True)
    with override_settings(TRIVIA_ACCESS="members", TRIVIA_SIGNUP="closed"):
        tour.see("members-only", get(tour.visitor(), "/"))
        tour.see("signed-out", post(tour.visitor(), "/trivia/"))
        tour.see("sign-up-closed", get(tour.visitor(), "/accounts/signup/"))


def _account(tour, player, guest):
    for name in ("privacy", "legal"):
        notices.write(name, content.NOTICE)
        tour.see(f"{name}-notice", get(guest, f"/{name}/"))
    tour.see("account", get(player, "/accounts/"))
    tour.see("password", submit(get(player, "/accounts/password_change/")))
    tour.see("delete", get(player, "/accounts/delete/"))
    page = tour.see("tokens", submit(get(player, "/accounts/tokens/"), label=content.FOLDER))
    post(player, next(each.action for each in page.buttons if "revoke" in each.action))
    get(player, "/api/docs")  # It is always in English.
    submit(get(player, "/trivia/"))
    reminders.remind(User.objects.get(pk=player.user.pk), timezone.now() + timedelta(hours=3))
    page = tour.see("unsubscribe", get(guest, _mailed("/accounts/unsubscribe/")))
    tour.see("unsubscribed", submit(page))
    player.get("/accounts/data/")
    for path in ("/accounts/leaderboards/", "/theme/", "/language/", "/accounts/logout/"):
        post(player, path)


def _sign_on(tour, player, guest):
    provider = Provider()
    Thread(target=provider.serve_forever, args=[0.05], daemon=True).start()
    with override_settings(
        TRIVIA_OIDC_URL=provider.url,
        TRIVIA_OIDC_NAME=content.FOLDER,
        TRIVIA_OIDC_CLIENT_ID="quiz",
        TRIVIA_OIDC_CLIENT_SECRET="secret",
    ):
        tour.see("sign-in-with-provider", get(guest, "/accounts/login/"))
        submit(get(guest, "/trivia/"))
        tour.see("sign-on", guest.get("/accounts/sign-on/"))
        tour.see("sign-on-failed", get(guest, "/accounts/sign-on/callback/"))
        tour.see("link", get(player, "/accounts/sign-on/link/"))
        leaving = player.post("/accounts/sign-on/link/", {"password": PASSWORD})
        tour.see("leaving", leaving)
        tour.see("linked", get(player, provider.approve(leaving)))
        tour.see("unlink", get(player, "/accounts/sign-on/unlink/"))
    provider.stop()


def _errors(tour, _player, guest):
    tour.see("404", get(guest, "/trivia/gone/"))
    tour.see("unknown-host", guest.get("/", headers={"Host": "not a host"}))
    headers = {"Accept-Language": tour.language}
    tour.see("expired-form", Client(enforce_csrf_checks=True, headers=headers).post("/trivia/"))
    # No visitor can bring these about, so they are drawn for a request that went well.
    request = guest.get("/").wsgi_request
    with languages.using(tour.language):
        drawn = {status: errors.page(request, status) for status in (400, 500)}
        drawn[503] = errors.page(request, 503, problem=outages.Outage.DISK.value)
    for name, response in (drawn | {"busy": outages.overloaded(request)}).items():
        response.client, response.wsgi_request = guest, request
        tour.see(name, response)
