import re
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.test import Client

from tests.factories import QuestionFactory
from tests.support.playing import Page, get, play, post, sign_up, start
from trivia import tasks
from trivia.services.site.status import health

PICTURE = "0123456789abcdef" * 2 + ".webp"


@pytest.fixture
def database_down(db, monkeypatch):
    monkeypatch.setattr(health, "_latest", None)  # Later tests must not be given this failure.

    def refuse(*args):
        raise OperationalError("The database is down.")

    with connection.execute_wrapper(refuse):
        yield


def test_healthz_gives_the_age_of_the_clusters_last_run(visitor, clock):
    assert visitor.get("/healthz").json()["tasks_last_ran_seconds_ago"] is None
    tasks.beat()
    clock.shift(timedelta(hours=1))
    assert visitor.get("/healthz").json()["tasks_last_ran_seconds_ago"] // 3600 == 1


def test_healthz_is_never_redirected_whatever_the_host(visitor, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert visitor.get("/healthz", headers={"host": "balancer.example"}).status_code == 200
    assert visitor.get("/").status_code == 301


def test_healthz_is_503_when_the_database_does_not_answer(visitor, database_down):
    assert visitor.get("/healthz").status_code == 503


def test_500_has_a_page_of_its_own_that_needs_no_database(database_down, settings):
    page = Page(Client(raise_request_exception=False).get("/trivia/"))
    assert (page.status, page.heading) == (500, "Something broke")
    assert settings.TRIVIA_SITE_NAME in page


def test_404_has_a_page_of_its_own(visitor):
    page = get(visitor, "/nowhere/")
    assert (page.status, page.heading) == (404, "Nothing here")


@pytest.mark.parametrize("url", ["/practice/a%00b/", "/trivia/?category=%00"])
def test_a_nul_in_an_address_is_a_bad_request(visitor, url):
    page = get(visitor, url)
    assert (page.status, page.link("Back to the games")) == (400, "/")
    assert "NUL" in page


def test_too_much_pasted_text_is_refused_by_its_size(owner, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 2**20
    page = post(owner, "/questions/new/", question="x" * (2**20 + 1))
    assert page.status == 400
    assert "more than 1 MB of text" in page


def test_an_unknown_host_is_told_which_setting_would_allow_it(visitor):
    response = visitor.get("/", headers={"Host": "elsewhere.test"})
    assert response.status_code == 400
    assert b"TRIVIA_SITE_URL" in response.content


def test_the_theme_follows_the_system_until_one_is_chosen_and_is_then_remembered(visitor):
    assert "prefers-color-scheme: dark" in get(visitor, "/").html
    for sent, shown in (("dark", "dark"), ("light", "light"), ("pink", "light")):
        response = visitor.post("/theme/", {"theme": sent}, headers={"referer": "/history/"})
        html = get(visitor, response.url).html
        assert response.url == "/history/"
        assert f'data-bs-theme="{shown}"' in html
        assert "prefers-color-scheme" not in html
    assert visitor.cookies["theme"]["max-age"] >= 30 * 24 * 3600


def test_the_theme_toggle_never_leads_off_the_site(visitor):
    assert visitor.post("/theme/", headers={"referer": "https://example.com/"}).url == "/"


def test_pages_forbid_inline_script_and_name_no_other_site(owner, questions):
    urls = ("/", "/trivia/", "/history/", "/accounts/", start(owner).url, play(owner, "R").url)
    for response in map(owner.get, urls):
        assert "default-src 'self'" in response["Content-Security-Policy"]
        assert "unsafe" not in response["Content-Security-Policy"]
        assert not re.search(
            r'<script(?![^>]* src=)|<style| style=|="(https?:)?//(?!testserver/)', response.text
        )


def test_a_questions_picture_has_its_alt_text_and_is_cached_for_good(visitor, settings):
    settings.MEDIA_ROOT.mkdir()
    (settings.MEDIA_ROOT / PICTURE).write_bytes(b"pixels")
    QuestionFactory(picture=PICTURE, picture_alt="A red flag")
    assert f'src="/pictures/{PICTURE}" alt="A red flag"' in start(visitor).html
    response = visitor.get(f"/pictures/{PICTURE}")
    assert (response.getvalue(), response["Content-Type"]) == (b"pixels", "image/webp")
    assert "immutable" in response["Cache-Control"]


@pytest.mark.parametrize("name", [PICTURE, "", "notes.txt", "../secret.txt"])
def test_the_pictures_address_serves_nothing_else(visitor, settings, name):
    settings.MEDIA_ROOT.mkdir()
    (settings.MEDIA_ROOT / "notes.txt").touch()
    (settings.MEDIA_ROOT.parent / "secret.txt").touch()
    assert visitor.get(f"/pictures/{name}").status_code == 404


def test_an_ordinary_refusal_is_one_line_in_the_log(visitor, settings, caplog):
    settings.TRIVIA_SIGNUP = "closed"
    assert get(visitor, "/accounts/signup/").status == 403
    assert "Sign-up is closed" in caplog.text
    assert "Traceback" not in caplog.text


def test_a_form_from_before_signing_up_leads_back_to_its_game(db, questions):
    browser = Client(enforce_csrf_checks=True)
    game = start(browser)
    sign_up(browser, "Ann")
    button = game.choices[0]
    refused = Page(browser.post(button.action, button.data, headers={"Referer": game.url}))
    assert (refused.status, refused.link("Try again")) == (403, game.url)


def test_a_form_is_refused_if_its_page_was_made_for_another_account(owner, stranger, questions):
    page = get(owner, "/trivia/")
    account = re.search(r'data-account="(\d+)"', page.html)[1]
    button = page.button("Start")
    sent = button.data | {"page_account": account}
    assert stranger.post(button.action, sent).status_code == 403
    assert not stranger.user.games.exists()
    assert owner.post(button.action, sent).status_code == 302


def test_only_a_keyed_address_that_is_not_found_may_be_someone_elses(visitor):
    assert "cancelled or deleted" in get(visitor, "/trivia/nosuchkey/")
    assert "cancelled or deleted" not in get(visitor, "/nowhere/")
