from contextlib import ExitStack

import pytest

from tests.support.serving import serve
from tests.views.rooms.playing import add_host


@pytest.fixture(scope="module")
def site():
    with serve(None, "--no-tasks", prepared=True) as site:
        add_host(site)
        yield site


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack
