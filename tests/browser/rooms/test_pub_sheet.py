"""A team's answer sheet on a bad connection. The live server has no stream, so phones poll."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.rooms.devices import SQLITE_ONLY
from tests.browser.rooms.team_phone import Phone
from tests.views.rooms.playing import Hosted, team_up, write
from tests.views.sittings import kinds

pytestmark = SQLITE_ONLY


@pytest.fixture
def room(browser, owner):
    return Hosted(owner, {"section": "Art"}, kinds.TYPED, {"section": "Music"}, format="pub")


@pytest.fixture
def teammate(room):
    return team_up(room, "Owls", "Al")[0]


@pytest.fixture
def ann(browser, live_server, room, teammate):
    with closing(Phone(browser, live_server.url, screen="phone")) as phone:
        phone.join(room.pin, "Ann").tap("Owls")
        phone.sees("You’re in!")
        yield phone


def lose_reply(route):
    route.fetch()
    route.abort()


def test_a_lost_joker_says_so_until_it_is_played(room, ann):
    room.press("Start")
    ann.page.route("**/seat/", lambda route: route.abort(), times=1)
    ann.tap("Play joker")
    ann.sees("may not be saved")
    ann.page.route("**/seat/", lose_reply, times=1)
    ann.tap("Play joker")
    ann.sees("counts double")
    expect(ann.page.get_by_role("alert")).to_have_count(0)

    ann.button("Take joker back").dblclick(delay=400)
    ann.page.wait_for_timeout(300)
    assert "Joker played" not in room.screen


def test_the_sheet_says_only_what_happened(room, teammate, ann):
    room.press("Start", "Next", "Next")

    # A second thought, while the first is still on its way.
    held = []
    ann.page.route("**/answer/", lambda route: held.append(route), times=1)  # noqa: PLW0108
    ann.tap("Wrong 1")
    ann.button("Right 1").press("Enter")
    held[0].continue_()
    ann.has_answer(1, "Right 1")
    expect(ann.button("Right 1")).to_be_focused()

    ann.page.route("**/answer/", lose_reply, times=1)
    ann.send(2, "Manet")
    expect(ann.note(2)).to_have_text("Saved.")
    write(teammate, 2, "Monet")
    expect(ann.field(2)).to_have_value("Monet")
    expect(ann.note(2)).to_be_empty()

    ann.field(2).fill("Degas")
    expect(ann.note(2)).to_contain_text("Not saved yet")
    ann.check_axe()
    room.press("Close section")
    ann.sees("Pens down!")
    expect(ann.note(2)).to_contain_text("not saved in time")
    expect(ann.field(2)).to_be_hidden()
    room.press("Reopen section")
    expect(ann.field(2)).to_have_value("Degas")
    ann.has_answer(2, "Monet")


def test_typing_is_saved_without_a_press_and_can_go_on(room, ann):
    room.press("Start", "Next", "Next")
    ann.field(2).fill("Claude ")
    ann.has_answer(2, "Claude")
    ann.page.wait_for_timeout(2500)  # The form settles, and the page polls again.
    ann.page.keyboard.type("Monet")
    ann.has_answer(2, "Claude Monet")


def test_without_javascript_a_refusal_is_in_sight_and_keeps_the_text(browser, live_server, owner):
    room = Hosted(owner, {}, {}, kinds.NUMBER, format="pub")
    with closing(Phone(browser, live_server.url, screen="phone", js=False)) as ann:
        ann.join(room.pin, "Ann").make_team("Owls")
        room.press("Start", "Next", "Next", "Next")
        ann.press("Refresh")
        ann.send(3, "heaps")
        expect(ann.page.get_by_text("is not a number")).to_be_in_viewport()
        expect(ann.field(3)).to_have_value("heaps")
        ann.write(3, "9.8")
        expect(ann.field(3)).to_be_in_viewport()
