"""Pictures, and what must keep its place on a small screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.files import diagram
from tests.browser.rooms.devices import seated_phone
from tests.factories import QuestionFactory
from tests.views.quizzes.making import assign, new_quiz, sit
from tests.views.rooms.playing import Hosted

LONG = "The expedition left the harbour at dawn, with flour and maps for a distant island. " * 12


def box(tab, selector):
    return tab.page.locator(selector).first.bounding_box()


def shift_on_loading(tab, show_question):
    """How far the choices move when a picture that was held back arrives."""
    held = []
    tab.page.route("**/pictures/**", lambda route: held.append(route))  # noqa: PLW0108
    with tab.page.expect_request("**/pictures/**"):
        show_question()
    tab.page.locator(".choice").first.wait_for()
    tab.page.wait_for_function("() => document.readyState !== 'loading'")
    before = box(tab, ".choice")["y"]
    held[0].continue_()
    tab.page.wait_for_function("() => document.querySelector('.question-picture').naturalWidth")
    return box(tab, ".choice")["y"] - before


def test_a_solo_games_picture_moves_nothing_and_enlarges_under_the_clock(open_tab):
    QuestionFactory.create_batch(10, **diagram())
    tab = open_tab("/timed/", screen="phone", theme="dark")
    assert shift_on_loading(tab, tab.button("Start").click) == 0
    picture = tab.page.get_by_alt_text("A ring")
    expect(picture).to_have_css("background-color", "rgb(255, 255, 255)")
    assert picture.bounding_box()["height"] > 220
    assert tab.shows_whole(".choices")

    place = box(tab, ".choices")
    picture.click()
    assert picture.bounding_box()["height"] > 500
    tab.page.locator(".countdown").hover()  # This fails if the picture covers the clock.
    assert box(tab, ".choices") == place
    tab.page.keyboard.press("Escape")
    assert picture.bounding_box()["height"] < 300


def test_a_double_tap_that_closes_a_picture_does_not_answer(open_tab):
    QuestionFactory(**diagram())
    tab = open_tab("/practice/", screen="phone", js=False)
    choice = box(tab, ".choice")
    tab.page.get_by_alt_text("A ring").click()
    assert box(tab, ".question-picture")["height"] > 500
    tab.check_axe()
    tab.page.mouse.dblclick(choice["x"] + 60, choice["y"] + 20)
    assert box(tab, ".question-picture")["height"] < 300
    tab.press(tab.page.locator(".choice", has_text="Right").inner_text())
    assert "Correct!" in tab.text


def test_nothing_moves_the_choices_on_a_rooms_phone(open_tab, owner):
    room = Hosted(owner, {"wrong2": "Other", "wrong3": "Third", **diagram()}, seconds=240)
    phone = seated_phone(open_tab, room)
    shifts = {"picture": shift_on_loading(phone, lambda: room.press("Start"))}
    top = box(phone, ".choice")["y"]

    phone.page.route("**/rooms/*/", lambda route: route.fulfill(body="Not the site's reply"))
    phone.page.evaluate("dispatchEvent(new Event('online'))")
    phone.page.get_by_text("No connection").wait_for()
    shifts["banner"] = box(phone, ".choice")["y"] - top
    phone.page.unroute_all()

    room.press("Pause")
    phone.page.get_by_text("Paused").wait_for()
    shifts["pause"] = box(phone, ".choice")["y"] - top
    assert shifts == {"picture": 0, "banner": 0, "pause": 0}
    assert box(phone, ".question-picture")["height"] > 220
    assert phone.shows_whole(".choices")


def test_a_long_question_leaves_the_clock_on_a_phones_screen(open_tab, owner):
    room = Hosted(owner, {"text": LONG, **diagram()}, seconds=240)
    phone = seated_phone(open_tab, room)
    room.press("Start")
    phone.button("Right 1").scroll_into_view_if_needed()
    assert phone.page.evaluate("scrollY") > 200
    assert phone.shows_whole(".countdown")


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (800, 600)])
def test_the_big_screen_gives_a_picture_room(open_tab, owner, width, height):
    question = {"wrong2": "Other", "wrong3": "Third", **diagram(1600, 1200)}
    tab = open_tab(Hosted(owner, question, seconds=240).lobby.url, user=owner.user)
    tab.page.set_viewport_size({"width": width, "height": height})
    for button, phase, share in (("Start", "question", 0.45), ("Reveal", "reveal", 0.25)):
        tab.button(button).click()
        tab.page.wait_for_selector(f"[data-phase={phase}]")
        tab.page.wait_for_function("() => [...document.images].every((each) => each.complete)")
        assert box(tab, ".question-picture")["width"] > share * width
        assert tab.shows_whole("#live")


def test_a_wide_report_keeps_its_names_in_view(open_tab, owner):
    manage = assign(new_quiz(owner, 8))
    sit(manage, "Featherstone", "RW")
    tab = open_tab(manage.link("Report"), user=owner.user, screen="phone")
    tab.page.locator(".report td").last.scroll_into_view_if_needed()
    name, answer = box(tab, "tbody .board-name"), box(tab, ".report td:last-child")
    assert name["x"] >= 0
    assert box(tab, "tbody bdi")["height"] < 30, "The name is broken across lines."
    assert name["x"] + name["width"] <= answer["x"]


def test_a_phone_loads_the_small_copy_until_the_picture_is_enlarged(open_tab):
    QuestionFactory.create_batch(10, **diagram())
    tab = open_tab("/timed/", screen="phone")
    with tab.page.expect_request("**/pictures/**") as first:
        tab.button("Start").click()
    assert "/pictures/small/" in first.value.url
    with tab.page.expect_request("**/pictures/*.webp"):
        tab.page.get_by_alt_text("A ring").click()
