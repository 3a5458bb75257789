"""Phones in a party room, on a site with streams whose clock moves only when a test moves it."""

import socket
from contextlib import ExitStack, contextmanager
from threading import Thread

import pytest
import time_machine
import uvicorn
from django.core.handlers.wsgi import WSGIHandler
from django.utils import timezone
from playwright.sync_api import expect as plain_expect

from tests.browser.tab import Tab
from tests.support.serving import PATIENCE_SECONDS
from tests.views.rooms.party.playing import add_content
from trivia.live import stream
from triviasite.answers import with_answers
from triviasite.web.server import UVICORN_OPTIONS
from triviasite.web.traffic import Site

TIMEOUT = 30_000
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", {value, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def expect(locator):
    """Playwright's own five seconds are too few on a busy machine."""

    class Patient:
        def __getattr__(self, name):
            check = getattr(plain_expect(locator), name)
            return lambda *args: check(*args, timeout=TIMEOUT)

    return Patient()


class Phone(Tab):
    def _note_console(self, message):
        if "Failed to load resource" not in message.text:  # Requests fail here on purpose.
            super()._note_console(message)

    def join(self, pin, nickname):
        self.visit(f"/join/?pin={pin}")
        self.fill(nickname=nickname)
        self.press("Join")
        return self

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)

    def tap(self, name):
        self.button(name).click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def has_verdict(self, label, verdict="Valid"):
        expect(self.field(label)).to_have_accessible_description(verdict)

    def key(self, letter):
        return self.page.locator(f"button[name=letter][value={letter} i]")

    def has_found(self, letters):
        expect(self.page.locator("[data-moves] .mystery")).to_have_text(letters)

    def is_in(self, phase):
        expect(self.page.locator("#live")).to_have_attribute("data-phase", phase)

    def set_locked(self, is_locked):
        self.page.evaluate(SET_HIDDEN, is_locked)

    def wait_until(self, condition):
        """Unlike a sleep, this lets Playwright run the test's routes meanwhile."""
        for _try in range(TIMEOUT // 50):
            if condition():
                return
            self.page.wait_for_timeout(50)
        pytest.fail("Gave up waiting.")

    @property
    def banner(self):
        return self.page.locator("#trouble")


@pytest.fixture
def clock():
    """It stands still, so that no question closes by itself, however slow the machine is."""
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


@contextmanager
def _streaming_site():
    """What `serve` runs, but in this process, so that it shares the test's database and clock."""
    application = stream.with_streams(with_answers(Site(WSGIHandler())))
    server = uvicorn.Server(uvicorn.Config(application, **UVICORN_OPTIONS))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield f"http://localhost:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join(PATIENCE_SECONDS)
            # A look at the rooms that is still under way must not meet the next test's database.
            stream.hub._thread.shutdown()


@pytest.fixture
def new_phone(browser, clock, monkeypatch):
    """Opens a browser of its own. It takes `Tab`'s options."""
    add_content()
    monkeypatch.setattr(stream, "hub", stream.Hub())
    with _streaming_site() as site, ExitStack() as stack:

        def new_phone(**options):
            phone = Phone(browser, site, **{"screen": "phone"} | options)
            phone.context.set_default_timeout(TIMEOUT)
            stack.callback(phone.close)
            return phone

        yield new_phone
