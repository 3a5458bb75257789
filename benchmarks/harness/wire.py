"""Requests that are written out beforehand, for loads that aiohttp is too slow to send."""

import asyncio
import re
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import urlencode

from yarl import URL

from benchmarks.harness.results import Failure

REPLY_SECONDS = 60
CONNECTING_AT_ONCE = 500
_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)")


class Reply(NamedTuple):
    status: int
    head: bytes
    body: bytes


def request(
    url: str,
    path: str,
    cookies: Mapping[str, str],
    form: Mapping[str, object] | None = None,
    accept: str = "text/html",
) -> bytes:
    body = urlencode(form or {})
    headers = {
        "Host": url.removeprefix("http://"),
        "User-Agent": "Triviasite benchmarks",
        "Accept": accept,
        "Accept-Encoding": "gzip, deflate",
        "Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items()),
    }
    if form:
        content = {"Content-Type": "application/x-www-form-urlencoded"}
        headers |= content | {"Origin": url, "Content-Length": str(len(body))}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\n{lines}\r\n{body}".encode()


class _Connection(asyncio.Protocol):
    def __init__(self) -> None:
        self.reply: asyncio.Future[Reply | None] = asyncio.get_running_loop().create_future()
        self._received = b""

    def data_received(self, data: bytes) -> None:
        self._received += data
        head, is_whole, body = self._received.partition(b"\r\n\r\n")
        if b"transfer-encoding" in head:
            is_whole = is_whole if body.endswith(b"0\r\n\r\n") else b""
        elif (length := _LENGTH.search(head)) and len(body) < int(length[1]):
            return
        if is_whole and not self.reply.done():
            self.reply.set_result(Reply(int(head[9:12]), head, body))

    def connection_lost(self, error: Exception | None) -> None:
        if not self.reply.done():
            self.reply.set_result(None)


async def connect(url: str, protocol: Callable[[], Any] = _Connection) -> tuple[Any, Any]:
    address: Any = URL(url)
    try:
        loop = asyncio.get_running_loop()
        return await loop.create_connection(protocol, address.host, address.port)
    except OSError as error:
        raise Failure(f"A connection failed: {error!r}") from None


async def _replies(connections: Sequence[tuple[Any, _Connection]]) -> list[Reply]:
    try:
        async with asyncio.timeout(REPLY_SECONDS):
            replies = [await connection.reply for _transport, connection in connections]
    except TimeoutError:
        replies = []
    if len(whole := [reply for reply in replies if reply]) < len(connections):
        raise Failure("A request got no reply.")
    return whole


async def send(url: str, data: bytes) -> Reply:
    """Send one request on a connection of its own."""
    transport, connection = await connect(url)
    try:
        transport.write(data)
        return (await _replies([(transport, connection)]))[0]
    finally:
        transport.close()


async def burst(url: str, requests: Sequence[bytes]) -> tuple[list[Reply], float]:
    """Connect, and then send all at once. Return the replies and the seconds that they took."""
    connections: list[tuple[Any, _Connection]] = []
    try:
        for first in range(0, len(requests), CONNECTING_AT_ONCE):
            some = requests[first : first + CONNECTING_AT_ONCE]
            connections += await asyncio.gather(*(connect(url) for _request in some))
        await asyncio.sleep(0.2)  # The server accepts them meanwhile.
        started = time.perf_counter()
        for (transport, _connection), data in zip(connections, requests, strict=True):
            transport.write(data)
        return await _replies(connections), time.perf_counter() - started
    finally:
        for transport, _connection in connections:
            transport.close()
