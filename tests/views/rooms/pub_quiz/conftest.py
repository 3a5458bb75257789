"""A pub quiz with two teams."""

import pytest

from tests.views.rooms.playing import Hosted, team_up
from tests.views.rooms.pub_quiz.playing import QUESTIONS


@pytest.fixture
def room(owner):
    return Hosted(owner, *QUESTIONS, format="pub")


@pytest.fixture
def phones(room):
    """Ann and Al are the Owls, and Bo is the Bats. The first section is announced."""
    seated = [*team_up(room, "Owls", "Ann", "Al"), *team_up(room, "Bats", "Bo")]
    room.press("Start")
    return [phone.reload() for phone in seated]
