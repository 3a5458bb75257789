import pytest

from tests.views.rooms.party.playing import add_content


@pytest.fixture(autouse=True)
def content(db):
    add_content()
