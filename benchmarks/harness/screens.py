"""A live room's open page, which listens and posts as room.js does."""

import asyncio
import json
import re
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import aiohttp

from benchmarks.harness import wire
from benchmarks.harness.client import Browser, Page
from benchmarks.harness.results import Failure

WAIT_SECONDS = 60


class Received(NamedTuple):
    at: float
    parts: dict[str, str]


class Screen:
    def __init__(self, browser: Browser, page: Page) -> None:
        self.browser, self.page = browser, page
        # What the screen shows now.
        self.parts: dict[str, str] = {}
        # Only the first message of each of the room's steps is kept.
        self._received: dict[str, Received] = {}
        self._changed = asyncio.Event()

    async def listen(self) -> None:
        """Read the stream until the room ends. This never polls, so a lost stream is a failure."""
        path = re.findall('data-stream="([^"]+)"', self.page.expect("data-stream=").text)[0]
        try:
            async with self.browser.session.get(path, timeout=aiohttp.ClientTimeout()) as reply:
                if (reply.status, reply.content_type) != (200, "text/event-stream"):
                    raise Failure(f"A stream gave {reply.status}, as {reply.content_type}.")
                async for line in reply.content:
                    if line.startswith(b"data:") and (message := json.loads(line[5:])):
                        self._receive(message)
                        if message["phase"] == "ended":
                            return
        except aiohttp.ClientError as error:
            raise Failure(f"A stream broke: {error!r}") from None
        raise Failure("A stream ended before its room did.")

    def _receive(self, message: dict[str, Any]) -> None:
        if not message["parts"]:
            raise Failure("A screen lost its place in the room.")
        self.parts = message["parts"]
        self._received.setdefault(message["step"], Received(time.perf_counter(), self.parts))
        self._changed.set()

    async def reaches(self, step: str) -> Received:
        if step not in self._received:
            await self.has_reached(step)
        return self._received.pop(step)

    async def has_reached(self, step: str) -> None:
        await self.until(lambda: step in self._received, f"get to {step}")

    async def until(self, is_done: Callable[[], bool], what: str) -> None:
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                while not is_done():
                    self._changed.clear()
                    await self._changed.wait()
        except TimeoutError:
            raise Failure(f"A screen did not {what} in {WAIT_SECONDS} seconds.") from None

    def request(self, path: str, **fields: object) -> bytes:
        """What `post` would send, for `wire` to send."""
        form = {"csrfmiddlewaretoken": self.page.field("csrfmiddlewaretoken"), **fields}
        browser = self.browser
        return wire.request(browser.origin, path, browser.cookies, form, "application/json")

    async def post(self, path: str, fields: Mapping[str, object], *, status: int) -> bytes:
        form = {"csrfmiddlewaretoken": self.page.field("csrfmiddlewaretoken"), **fields}
        headers = {"Accept": "application/json", "Origin": self.browser.origin}
        try:
            async with self.browser.session.post(path, data=form, headers=headers) as reply:
                content = await reply.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise Failure(f"POST {path} got no reply: {error!r}") from None
        if reply.status != status:
            raise Failure(f"POST {path} gave {reply.status}: {content[:200]!r}")
        return content
