"""Presses and answers in a room that come late, lose their reply or meet an outage."""

import pytest
from playwright.sync_api import expect

from tests.browser.tab import Tab
from tests.views.rooms.playing import Hosted, pick

# Playwright may scroll when it retries a hover, so places are measured from the top of the page.
PLACES = """() => Object.fromEntries(
  [...document.querySelectorAll(".controls-main > [id], .controls-bar > [id]")]
  .map((each) => [each.id, each.getBoundingClientRect()])
  .map(([id, box]) => [id, [box.x, box.y + scrollY, box.width].map(Math.round)]))"""
# Notes what could be pressed at the very moment when the question's result appears.
WATCH_THE_CLOSE = """new MutationObserver(() => {
  if (live.dataset.phase !== "reveal") return;
  window.usable ??= [...document.querySelectorAll("#controls fieldset button:enabled")].length;
}).observe(live, {attributeFilter: ["data-phase"]})"""
FAKE_STREAMS = """window.streams = new Set();
window.EventSource = class {
  constructor() { streams.add(this); }
  close() { streams.delete(this); }
}"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", {value, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
  return streams.size;
}"""


@pytest.fixture
def room(owner):
    return Hosted(owner, seconds=240)


@pytest.fixture
def host(open_tab, room, owner):
    return open_tab(room.lobby.url, user=owner.user)


@pytest.fixture
def phone(open_tab, room):
    phone = open_tab(f"/join/?pin={room.pin}", screen="phone")
    phone.page.add_init_script(FAKE_STREAMS)
    # Time stands still, so that the page polls only when something makes it.
    phone.context.clock.set_fixed_time(1)
    phone.fill(nickname="Ann")
    phone.press("Join")
    return phone


@pytest.fixture(autouse=True)
def _expect_failed_requests(monkeypatch):
    note = Tab._note_console

    def note_others(tab, message):
        if "Failed to load resource" not in message.text:
            note(tab, message)

    monkeypatch.setattr(Tab, "_note_console", note_others)


def test_buttons_keep_their_places_and_a_late_press_does_nothing_else(room, host):
    (ann,) = room.seat("Ann")
    page = host.page
    expect(page.locator("#controls button:disabled")).to_have_count(0)
    places = page.evaluate(PLACES)

    def check_places():
        for name, place in page.evaluate(PLACES).items():
            assert places.setdefault(name, place) == place

    host.button("Start").click()
    host.button("Pause").hover()
    expect(host.button("Pause")).to_be_enabled()
    host.button("Pause").focus()
    check_places()

    page.evaluate(WATCH_THE_CLOSE)
    pick(ann)
    expect(host.button("Next")).to_be_enabled(timeout=15_000)
    assert page.evaluate("usable") == 0
    check_places()
    page.mouse.down()
    page.mouse.up()
    page.keyboard.press("Enter")
    host.page.get_by_text("More", exact=True).click()
    host.button("Lock room").click()
    host.button("Unlock room").wait_for()
    assert "Join at" not in host.text
    assert room.leaders[0][2] > 900

    host.button("Void question").click()
    host.button("Undo void").click()
    host.button("Void question").wait_for()
    room.press("End")
    page.wait_for_selector("[data-phase=ended]")
    check_places()


def test_presses_during_an_outage_are_sent_after_it(room, host):
    def fail_posts(route):
        route.abort() if route.request.method == "POST" else route.fallback()

    host.page.route("**/host/*/", fail_posts)
    host.page.get_by_text("More", exact=True).click()
    host.button("Lock room").click()
    host.button("Start").click()
    expect(host.page.locator("#trouble")).to_contain_text("send: Lock room, Start", timeout=15_000)
    room.seat("Ann")
    host.page.get_by_role("link", name="Ann").wait_for()
    assert "Lock room, Start" in host.text
    host.page.unroute("**/host/*/")
    host.page.wait_for_selector("[data-phase=question]")
    assert "Room locked" in host.text
    assert "No connection" not in host.text


def test_the_hand_over_notice_goes_when_the_seat_is_taken(room, host):
    room.seat("Ann")
    host.follow("Ann")
    host.press("Hand over seat")
    notice = host.page.get_by_text("The next device")
    expect(notice).to_be_visible()
    room.seat("Ann")
    notice.wait_for(state="detached")


@pytest.mark.parametrize("is_cut_off", [False, True])
def test_after_a_lost_reply_the_phone_shows_the_stored_answer(room, phone, is_cut_off):
    def lose_reply(route):
        if route.request.method == "POST":
            route.fetch()
        route.abort()

    room.seat("Bob")
    room.press("Start")
    phone.page.reload()
    phone.page.route("**/rooms/**" if is_cut_off else "**/answer/", lose_reply)
    phone.button("Wrong 1").click()
    if is_cut_off:
        phone.page.get_by_text("No connection").wait_for()
        phone.page.unroute("**/rooms/**")
        phone.button("Right 1").click()
        phone.page.get_by_text("your first answer stands").wait_for()
    phone.page.get_by_text("Answer sent").wait_for()
    expect(phone.page.locator(".is-picked")).to_have_text(["Wrong 1"])


def test_a_hidden_tab_lets_go_of_its_stream_and_catches_up_when_shown(room, phone):
    assert phone.page.evaluate("streams.size") == 1
    assert phone.page.evaluate(SET_HIDDEN, True) == 0
    room.press("Start")
    assert phone.page.evaluate(SET_HIDDEN, False) == 1
    phone.button("Right 1").wait_for()
