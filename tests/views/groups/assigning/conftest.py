from datetime import UTC, datetime

import pytest
import time_machine

from tests.views.groups.making import browser_of, make_group


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(datetime(2030, 3, 4, 9, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def group(owner):
    return make_group(owner.user, "Ann", "Bo", "Cy")


@pytest.fixture
def ann(group):
    return browser_of(group, "Ann")


@pytest.fixture
def bo(group):
    return browser_of(group, "Bo")
