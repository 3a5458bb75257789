"""A short pub quiz, and reading its screens."""

import re

from tests.views.sittings import kinds

QUESTIONS = ({"section": "Birds", "value": 2}, kinds.TYPED, {"section": "Beasts", "value": 3})
THROUGH_BIRDS = ("Close section", "Next", "Next", "Next")


def table(room):
    """Each row has a place, a name, the sections' points and the total."""
    return [[row[0], row[1].split()[0], *row[2:]] for row in room.screen.rows[1:]]


def sheet(phone):
    return re.findall(r"answer: <b dir=\"auto\">(.*?)</b>", phone.reload().html)


def play_to_the_end(room):
    room.press("Next", "Next", *THROUGH_BIRDS, "Next", "Next", "Close section", "Next", "Next")
    assert room.screen.heading == "Final standings"
