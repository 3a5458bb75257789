import re

import pytest

from tests.conftest import signed_in
from tests.factories import UserFactory
from tests.support.playing import answer, play
from tests.views.clues.playing import accept, link_on

RIGHT = re.compile(r"^Right")

pytestmark = pytest.mark.parametrize(
    "options",
    [{"js": True, "screen": "phone", "theme": "dark"}, {"js": False}],
    ids=["js-phone-dark", "no-js-desktop-light"],
)


def test_the_daily_challenge_is_played_and_its_result_copied(open_tab, questions, options):
    tab = open_tab("/daily/", user=UserFactory(username="Ada"), **options)
    tab.press("Start")
    for _ in range(10):
        tab.press(RIGHT)
    assert "Streak: 1 day" in tab.text
    shared = tab.page.locator("#share").input_value()
    assert f"{'🟩' * 10} 50/50" in shared
    assert tab.button("Copy").is_visible() == tab.js
    if tab.js:
        tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
        tab.button("Copy").click()
        tab.page.get_by_text("Copied!").wait_for()
        assert tab.page.evaluate("navigator.clipboard.readText()") == shared
    else:
        tab.visit("/daily/")
        assert "You scored 50 today" in tab.text
    tab.check_axe()


def test_three_players_fit_side_by_side(open_tab, questions, options):
    result = play(signed_in(UserFactory(username="W" * 40)), "cR W")
    answer(answer(accept(signed_in(UserFactory(username="Grace")), result)))
    tab = open_tab(link_on(result), **options)
    if not tab.js:
        tab.check_axe()
    for name in ("Start", "Clue", RIGHT, RIGHT):
        tab.press(name)
    assert "Side by side You 8 Grace 10" in tab.text
    assert tab.page.locator(".scrolls").evaluate("box => box.scrollWidth <= box.clientWidth")
    if tab.js:
        tab.check_axe()
