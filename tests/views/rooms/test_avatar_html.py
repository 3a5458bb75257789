import re

from tests.support.serving import ROOT
from trivia.avatar_html import avatar
from trivia.rules.rooms.avatars import BODIES, COLORS

STATIC = ROOT / "static"


def numbers_in(name, pattern):
    return [int(each) for each in re.findall(pattern, (STATIC / name).read_text(encoding="utf-8"))]


def test_an_avatar_names_its_body_and_its_colour():
    assert avatar(2, 4) == (
        '<svg class="avatar avatar-color-4" aria-hidden="true">'
        '<use href="/static/icons/avatars.svg#body-2"/></svg>'
    )


def test_numbers_out_of_range_wrap_round():
    assert avatar(BODIES + 2, -1) == avatar(2, COLORS - 1)


def test_every_body_and_colour_is_drawn():
    assert numbers_in("icons/avatars.svg", r'id="body-(\d+)"') == list(range(BODIES))
    assert numbers_in("css/rooms/avatars.css", r"\.avatar-color-(\d+)") == list(range(COLORS))
