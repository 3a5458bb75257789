"""The second half of a double press or tap must not play what the first half brought."""

from tests.browser.games.test_clues import RIGHT, start
from tests.views.rooms.playing import Hosted

NOW = 1_800_000_000


def test_a_second_key_just_after_the_first_answers_nothing(open_tab, questions):
    tab = start(open_tab, 3)
    tab.context.clock.set_fixed_time(NOW)
    with tab.navigating():
        tab.page.keyboard.press("2")
    tab.page.keyboard.type("23")
    tab.press("Clue")
    assert "Question 2 of 3" in tab.text
    tab.context.clock.set_fixed_time(NOW + 1)
    with tab.navigating():
        tab.page.keyboard.press("2")
    assert "Question 3 of 3" in tab.text


def test_a_double_enter_leaves_a_timed_result_on_the_screen(open_tab, questions, clock):
    tab = open_tab("/timed/")
    tab.press("Start")
    tab.context.clock.set_fixed_time(NOW)
    with tab.navigating():
        tab.button(RIGHT).press("Enter")
    tab.button("Next question").press("Enter")
    tab.visit(tab.page.url)
    assert "Correct!" in tab.text
    tab.context.clock.set_fixed_time(NOW + 1)
    with tab.navigating():
        tab.button("Next question").press("Enter")
    assert "Question 2 of 10" in tab.text


def test_a_hosts_key_pressed_twice_or_held_moves_one_step(open_tab, owner):
    tab = open_tab(Hosted(owner, {}, seconds=240).lobby.url, user=owner.user)
    keyboard = tab.page.keyboard
    tab.context.clock.set_fixed_time(NOW)
    tab.button("Start").focus()
    keyboard.down("Enter")
    tab.page.locator("#reveal:focus", has_text="Reveal").wait_for()
    keyboard.press("Space")
    tab.context.clock.set_fixed_time(NOW + 1)
    keyboard.down("Enter")  # It is still down, so this is the key repeating.
    keyboard.up("Enter")
    tab.button("Pause").click()
    tab.button("Resume").wait_for()
    tab.button("Reveal").press("Enter")
    tab.page.wait_for_selector("[data-phase=reveal]")


def test_what_comes_under_the_finger_ignores_a_second_tap(open_tab, questions):
    takes_taps_at = """(button, milliseconds) => {
      const guarded = button.closest(".choices, .helpers") ?? button;
      guarded.replaceWith(guarded);  // Starts its animation again.
      for (const animation of guarded.getAnimations()) animation.currentTime = milliseconds;
      return getComputedStyle(button).pointerEvents !== "none";
    }"""
    tab = start(open_tab, 1)
    for name in ("Clue", RIGHT, "Play again"):
        takes_taps = [tab.button(name).evaluate(takes_taps_at, at) for at in (400, 500)]
        assert takes_taps == [False, True], name
        tab.press(name)
