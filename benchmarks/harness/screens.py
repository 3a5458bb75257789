"""A live room's open page, which listens and posts as room.js does."""

import asyncio
import json
import re
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, cast

import aiohttp

from benchmarks.harness import wire
from benchmarks.harness.client import Browser, Page
from benchmarks.harness.results import Failure

WAIT_SECONDS = 60


class Received(NamedTuple):
    at: float
    parts: dict[str, str]


class _Stream(asyncio.Protocol):
    """It only notes when each piece arrives.

    Real phones each have a processor. Parsing a thousand messages here as they came would make the
    later ones seem late.
    """

    def __init__(self) -> None:
        self.pieces: list[tuple[float, bytes]] = []
        self.changed = asyncio.Event()
        self.is_closed = False

    def data_received(self, data: bytes) -> None:
        self.pieces.append((time.perf_counter(), data))
        self.changed.set()

    def connection_lost(self, error: Exception | None) -> None:
        self.is_closed = True
        self.changed.set()


class Screen:
    def __init__(self, browser: Browser, page: Page) -> None:
        self.browser, self.page = browser, page
        # What the screen showed when it was last read.
        self.parts: dict[str, str] = {}
        # Only the first message of each of the room's steps is kept.
        self._received: dict[str, Received] = {}
        self._stream, self._unread = _Stream(), b""

    async def listen(self) -> asyncio.WriteTransport:
        """Open the stream. The screen never polls, so a lost stream is a failure."""
        path = re.findall('data-stream="([^"]+)"', self.page.expect("data-stream=").text)[0]
        origin = self.browser.origin
        transport, _stream = await wire.connect(origin, lambda: self._stream)
        transport.write(wire.request(origin, path, self.browser.cookies, None, "text/event-stream"))
        return cast(asyncio.WriteTransport, transport)

    def _read(self) -> None:
        # Each event is one chunk of the reply, so the chunks' sizes stand on lines of their own.
        for at, data in self._stream.pieces:
            *lines, self._unread = (self._unread + data).split(b"\n")
            for line in lines:
                if line.startswith(b"HTTP/") and not line.startswith(b"HTTP/1.1 200"):
                    raise Failure(f"A stream gave {line!r}.")
                if line.startswith(b"data:") and (message := json.loads(line[5:])):
                    self._receive(message, at)
        self._stream.pieces.clear()

    def _receive(self, message: dict[str, Any], at: float) -> None:
        if not message["parts"]:
            raise Failure("A screen lost its place in the room.")
        self.parts = message["parts"]
        self._received.setdefault(message["step"], Received(at, self.parts))

    async def reaches(self, step: str) -> Received:
        await self.until(lambda: step in self._received, f"get to {step}")
        return self._received.pop(step)

    async def until(self, is_done: Callable[[], bool], what: str) -> None:
        self._read()
        try:
            async with asyncio.timeout(WAIT_SECONDS):
                while not is_done():
                    if self._stream.is_closed:
                        raise Failure("A stream ended before its room did.")
                    self._stream.changed.clear()
                    await self._stream.changed.wait()
                    self._read()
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
