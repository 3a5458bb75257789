"""What a visitor sees when an overloaded site refuses a request."""

from urllib.parse import urlsplit

import pytest
from django.test import RequestFactory
from playwright.sync_api import expect

from tests.support.words import add_hangman_word
from tests.views.rooms.playing import Hosted
from trivia.models import Seat
from triviasite.web import outages


def refuse_once(tab, method):
    """Answer the tab's next request of this method as `serve` does when its lane is full."""
    refused = []

    def handle(route):
        sent = route.request
        if refused or sent.method != method or "/static/" in sent.url:
            return route.fallback()
        refused.append(sent.url)
        tab.expect_error_at(sent.url)
        address = urlsplit(sent.url)
        headers = {"Host": address.netloc, "Origin": sent.headers.get("origin", "")}
        request = RequestFactory(headers=headers).generic(
            method, address.path, sent.post_data or "", sent.headers.get("content-type", "")
        )
        reply = outages.overloaded(request)
        return route.fulfill(status=503, headers=dict(reply.headers), body=reply.content)

    tab.page.route("**", handle)
    return refused


def test_a_refused_page_comes_by_itself(open_tab):
    tab = open_tab()
    refuse_once(tab, "GET")
    tab.visit("/join/", status=503)
    assert "The site is very busy" in tab.text
    expect(tab.page.get_by_label("PIN")).to_be_visible(timeout=15_000)


@pytest.mark.parametrize("js", [True, False])
def test_a_refused_form_is_sent_again_as_it_was_typed(open_tab, owner, js):
    tab = open_tab(f"/join/?pin={Hosted(owner).pin}", screen="phone", js=js)
    refuse_once(tab, "POST")
    tab.fill(nickname="Zoë & co")
    with tab.navigating(503):
        tab.button("Join").click()
    assert not Seat.objects.exists()
    if not js:
        tab.check_axe_in_both_themes()
        tab.press("Send it now")
    tab.page.wait_for_url("**/rooms/**")
    assert [seat.nickname for seat in Seat.objects.all()] == ["Zoë & co"]


def test_a_refused_move_is_sent_again_in_place(open_tab):
    add_hangman_word("banana", "Food")
    tab = open_tab("/hangman/")
    tab.press("Start")
    refused = refuse_once(tab, "POST")
    tab.button("X").click()
    expect(tab.page.locator("main")).to_contain_text("5 attempts remain", timeout=15_000)
    assert refused
