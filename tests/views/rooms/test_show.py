"""Avatars, climbs, streaks and large pictures."""

import re

from tests.views.rooms.playing import Hosted, pick


def avatar_on(page):
    return re.search(r'<svg class="avatar.*?</svg>', page.html)[0]


def test_a_player_rerolls_their_avatar_until_the_start(room):
    (ann,) = room.seat("Ann")
    rerolled = avatar_on(ann.press("New avatar"))
    assert avatar_on(ann) != rerolled == avatar_on(room.screen)
    room.press("Start", "Reveal")
    assert "stays as it is" in ann.press("New avatar")
    assert avatar_on(room.screen) == avatar_on(ann.reload()) == rerolled


def test_standings_show_climbs_and_streaks_and_a_phone_who_is_ahead(owner, clock):
    room = Hosted(owner, *[{}] * 4)
    ann, bo = room.seat("Ann", "Bo")
    room.press("Start")
    pick(ann, right=False), pick(bo)
    assert "Up 1" not in room.screen
    assert "Bo is ahead of you by 1000 points." in ann.reload()
    assert "ahead of you" not in bo.reload()
    for is_bo_right in (True, False, False):
        room.press("Next")
        clock.shift(3)
        pick(ann), pick(bo, right=is_bo_right)
    assert "1 Ann 2850 Up 1 3 in a row 2 Bo 1950" in room.screen


def test_the_host_makes_pictures_fill_the_screen(owner):
    room = Hosted(owner, {"picture": "a.webp"}, {})
    assert "fills-screen" not in room.press("Start").html
    assert "fills-screen" in room.press("Fill screen").html
    assert "fills-screen" not in room.press("Shrink pictures").html
    assert "Fill screen" not in room.press("Reveal", "Next")
