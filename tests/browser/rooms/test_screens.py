"""How a room fits on the big screen and on a phone, and what moves there."""

import pytest

from tests.views.quizzes.making import picture
from tests.views.rooms.playing import Hosted, make_quiz, pick

WORDS = "The expedition left the harbour at dawn, with flour and maps for a distant island. " * 30
SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll(".question, .choice, .explanation")]
  .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""
NAMES_ARE_WHOLE = """() => [...document.querySelectorAll(".podium bdi, .leaders bdi")].every(
  (name) => name.scrollWidth <= name.clientWidth
    && name.clientHeight < 2 * parseFloat(getComputedStyle(name).fontSize))"""

# Winds every animation to a moment, and gives the text of what shows then.
SHOWN_AT = """(elements, milliseconds) => {
  for (const each of document.getAnimations()) each.pause(), (each.currentTime = milliseconds);
  return elements.filter((each) => getComputedStyle(each).opacity > 0)
    .map((each) => each.querySelector("h2, bdi").textContent);
}"""
# Holds the rows where they start, however long the test takes to look.
HOLD_ANIMATIONS = """() => {
  const {animate} = Element.prototype;
  Element.prototype.animate = function (...given) {
    const animation = animate.apply(this, given);
    animation.pause();
    return animation;
  };
}"""
NAMES_FROM_THE_TOP = """async (names) => {
  await new Promise(requestAnimationFrame);
  const top = (name) => name.getBoundingClientRect().top;
  return names.sort((a, b) => top(a) - top(b)).map((name) => name.textContent);
}"""


@pytest.mark.parametrize(("width", "height"), [(800, 600), (1280, 720), (1920, 1080)])
def test_the_longest_question_is_all_on_the_screen_and_readable(open_tab, owner, width, height):
    longest = {
        "text": WORDS[:1000],
        "correct": WORDS[:300],
        **{f"wrong{n}": WORDS[n : n + 300] for n in range(1, 6)},
        "explanation": WORDS[:1000],
        "picture": picture(),
        "picture_alt": "A teal flag",
    }
    tab = open_tab(Hosted(owner, longest, seconds=240).lobby.url, user=owner.user)
    tab.page.set_viewport_size({"width": width, "height": height})
    for button, phase in (("Start", "question"), ("Reveal", "reveal")):
        tab.button(button).click()
        tab.page.wait_for_selector(f"[data-phase={phase}]")
        tab.page.wait_for_function("() => [...document.images].every((each) => each.complete)")
        assert tab.shows_whole("#live")
        assert tab.page.evaluate(SMALLEST_TEXT) >= min(height / 45, width / 80)
        tab.check()
    tab.check_axe()


def test_a_phone_that_scrolled_to_a_choice_is_shown_its_verdict(open_tab, owner):
    room = Hosted(owner, {"text": WORDS[:1000]}, seconds=240)
    phone = open_tab(f"/join/?pin={room.pin}", screen="phone")
    phone.fill(nickname="Ann")
    phone.press("Join")
    room.press("Start")
    phone.button("Right 1").click()
    phone.page.wait_for_selector("[data-phase=reveal]")
    assert phone.shows_whole("[data-part=result]")


def test_a_locked_lobby_fits_a_small_projector(open_tab, owner):
    room = Hosted(owner, {})
    room.seat("Ann")
    tab = open_tab(room.press("Lock room").url, user=owner.user)
    tab.page.set_viewport_size({"width": 800, "height": 600})
    assert tab.shows_whole("#live")


def test_the_podium_shows_a_long_word_whole_on_one_line(open_tab, owner):
    room = Hosted(owner, {}, ignores_speed="on")
    phones = room.seat("Wolfeschlegelstein", "Maximiliana", "Bartholomew", "Ann")
    room.press("Start")
    for phone in phones:
        pick(phone)
    tab = open_tab(room.press("Next").url, user=owner.user)
    for width, height in ((1280, 720), (800, 600)):
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.wait_for_function(NAMES_ARE_WHOLE)
        assert tab.page.locator(".podium bdi").count() == 4
        assert tab.shows_whole("#live")


def test_showing_everyone_does_not_raise_the_podium_again(open_tab, owner):
    animation = "step => getComputedStyle(step).animationName"
    room = Hosted(owner, {}, seconds=240)
    (ann,) = room.seat("Ann")
    room.press("Start")
    pick(ann)
    tab = open_tab(room.lobby.url, user=owner.user)
    tab.page.emulate_media(reduced_motion="no-preference")
    tab.button("Next").click()
    assert tab.page.locator(".podium li").evaluate(animation) == "rise"
    tab.button("Show everyone").click()
    tab.button("Show top five").wait_for()
    assert tab.page.locator(".podium li").evaluate(animation) == "none"


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_the_standings_move_and_the_podium_is_staged_unless_motion_is_reduced(
    open_tab, owner, motion
):
    room = Hosted(owner, {"value": 1}, {}, {"value": 2}, ignores_speed="on", counts_values="on")
    ann, bo, cy = room.seat("Ann", "Bo", "Cy")
    for button, winner in (("Start", cy), ("Next", ann), ("Next", bo)):
        room.press(button)
        pick(winner)
        if winner is not bo:
            room.press("Reveal")
    tab = open_tab(room.lobby.url, user=owner.user)
    page, moves = tab.page, motion != "reduce"
    page.emulate_media(reduced_motion=motion)
    page.evaluate(HOLD_ANIMATIONS)
    tab.button("Reveal").click()
    page.wait_for_selector(".leaders")
    names = page.locator(".leaders bdi").evaluate_all(NAMES_FROM_THE_TOP)
    assert names == (["Ann", "Cy", "Bo"] if moves else ["Ann", "Bo", "Cy"])

    tab.button("Next").click()
    page.wait_for_selector(".podium", state="attached")
    everything = ["Ann", "Bo", "Cy", "Top five"]
    stages = {900: [], 2400: ["Cy"], 4400: ["Bo", "Cy"], 6000: everything[:3], 8000: everything}
    for moment, shown in stages.items():
        found = page.locator(".podium li, .leaders").evaluate_all(SHOWN_AT, moment)
        assert found == (shown if moves else everything)
    assert page.locator(".confetti").count() == moves


def test_a_picture_fills_the_screen_above_its_choices(open_tab, owner):
    room = Hosted(owner, {"picture": picture(), "picture_alt": "A teal flag"}, seconds=240)
    tab = open_tab(room.press("Start").url, user=owner.user)
    tab.page.set_viewport_size({"width": 1280, "height": 720})
    tab.button("Fill screen").click()
    tab.page.wait_for_selector(".is-filled")
    assert tab.page.locator(".picture").bounding_box()["height"] > 0.65 * 720
    assert tab.shows_whole("#live")
    tab.check_axe_in_both_themes()


def test_picking_a_quiz_hides_the_options_for_a_draw(open_tab, owner):
    quiz = make_quiz(owner.user, {})
    tab = open_tab(f"/host/?quiz={quiz.key}", user=owner.user)
    tab.page.get_by_text("Options", exact=True).click()
    rounds = tab.page.get_by_label("How many questions")
    assert not rounds.is_visible()
    tab.page.select_option("[name=quiz]", "")
    assert rounds.is_visible()
    tab.page.select_option("[name=quiz]", quiz.key)
    assert not rounds.is_visible()
