"""A room on SQLite while another program holds the write lock."""

import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from tests.live.viewers import Viewer, until
from tests.support.serving import serve
from tests.views.rooms.playing import add_host

pytestmark = pytest.mark.slow

SECONDS = 5


@pytest.fixture(scope="module")
def site():
    with serve(None, "--no-tasks", prepared=True, DATABASE_URL="") as site:
        add_host(site)
        yield site


@contextmanager
def lock_held(site, seconds):
    """The calls that are submitted within it wait for the lock."""
    with (
        closing(sqlite3.connect(site.data_dir / "db.sqlite3")) as other,
        ThreadPoolExecutor() as pool,
    ):
        other.execute("BEGIN IMMEDIATE")
        try:
            yield pool
            time.sleep(seconds)
        finally:
            other.rollback()


def right_choice(messages):
    stage = next(each for each in messages if each["phase"] in {"question", "reveal"})["parts"][
        "stage"
    ]
    return re.search(r'name="choice" value="(\d)"[^>]*>Right', stage)[1]


@pytest.mark.parametrize("reading", [0, 1], ids=["at the press", "after the reading time"])
def test_a_questions_clock_starts_when_it_goes_out(site, stack, reading):
    host = Viewer(site, stack).host(SECONDS, reading)
    ann = Viewer(site, stack).join(host, "Ann")
    phone = ann.listen()
    next(phone)
    if reading:
        host.post("", button="next", step="0-lobby")
    with lock_held(site, SECONDS + 2) as pool:
        pool.submit(host.post, "", button="next", step="0-lobby")
    assert ann.post(round=1, choice=right_choice(phone)).status_code == 204
    assert "Correct!" in until(phone, "That is why 1.")[-1]


@pytest.mark.parametrize("closer", ["clock", "host"])
def test_a_reveal_waits_for_a_timely_answer(site, stack, closer):
    host = Viewer(site, stack).host(SECONDS if closer == "clock" else 240)
    ann, bob = (Viewer(site, stack).join(host, name) for name in ("Ann", "Bob"))
    phones = [ann.listen(), bob.listen()]
    host.start()
    choices = list(map(right_choice, phones))
    with lock_held(site, SECONDS if closer == "clock" else 1) as pool:
        # The second answer waits behind the first, which waits for the lock.
        for viewer, choice in zip((ann, bob), choices, strict=True):
            pool.submit(viewer.post, round=1, choice=choice)
            time.sleep(0.5)
        if closer == "host":
            pool.submit(host.post, "", button="reveal", step="1-asking")
    for phone in phones:
        assert "Correct!" in until(phone, "That is why 1.")[-1]
