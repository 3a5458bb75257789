"""Browsers that play on a real `serve`, over a network that may fail."""

import os
import socket
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.tab import Tab
from tests.factories import PASSWORD
from tests.views.rooms.playing import pin_in

# Browsers treat loopback as a secure context, but not a name that leads there.
NAME = "quiz.test"
ON_POSTGRES = bool(os.environ.get("DATABASE_URL"))
SQLITE_ONLY = pytest.mark.skipif(ON_POSTGRES, reason="Runs without DATABASE_URL.")
POSTGRES_ONLY = pytest.mark.skipif(not ON_POSTGRES, reason="Needs DATABASE_URL.")


class Device(Tab):
    def _note_console(self, message):
        if "net::ERR_" not in message.text:  # The network fails here on purpose.
            super()._note_console(message)

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text, timeout=20_000)

    def tap(self, name):
        self.button(name).click()

    def reopen(self):
        self.page = self.context.new_page()
        self._devtools = self.context.new_cdp_session(self.page)

    def open_room(self):
        """As the host, from signing in to the lobby. Returns the PIN."""
        self.visit("/accounts/login/?next=/host/")
        self.fill(username="Host", password=PASSWORD)
        self.press("Sign in")
        self.page.select_option("[name=quiz]", label="Quiz night")
        self.page.get_by_text("Options").click()
        self.fill(seconds=240, reading=0)
        self.page.check("[name=ignores_speed]")
        self.press("Create room")
        return pin_in(self.text)


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


def seated_phone(open_tab, room, **options):
    phone = open_tab(f"/join/?pin={room.pin}", screen="phone", **options)
    phone.fill(nickname="Ann")
    phone.press("Join")
    return phone
