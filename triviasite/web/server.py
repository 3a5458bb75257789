"""How a WSGI application runs under uvicorn. Nothing here needs Django or its settings."""

import asyncio
import gc
import time
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import closing, nullcontext, suppress
from functools import partial
from http import HTTPStatus
from io import BytesIO
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple
from wsgiref.types import WSGIApplication

from a2wsgi.wsgi import build_environ

from triviasite.web.lanes import Busy, ClientLeft, Lane

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# Python runs one thread at a time. More of them would serve no more pages, and would take turns
# away from rooms and from whichever thread holds SQLite's write lock.
THREADS = 2
# A class can send this many requests at once. That is no overload, so they may wait longer.
CLASS_SIZE = 50
MAX_BODY_BYTES = 100 * 2**20
IN_MEMORY_BYTES = 2**20
FILE_BLOCK_BYTES = 2**18
# This key of the WSGI environment holds the OSError that kept the body from being stored.
SPOOL_ERROR = "trivia.spool_error"

UVICORN_OPTIONS: dict[str, Any] = {
    "interface": "asgi3",
    "lifespan": "off",
    "ws": "none",
    # uvicorn would trust proxy headers from loopback, but only TRIVIA_PROXY_COUNT should decide
    # that.
    "proxy_headers": False,
    "server_header": False,
    "access_log": False,
    "log_config": None,
    "timeout_graceful_shutdown": 5,
}


def tune_interpreter() -> None:
    # By default, a burst of requests sets off collections that visit every open connection.
    gc.set_threshold(20_000)


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    # The rest of the body, if it is a large file.
    file: IO[bytes] | None = None


class ThreadedWSGI:
    """An ASGI application that runs a WSGI application on a small thread pool.

    A request takes a thread only once its whole body has arrived, so slow uploads cannot use up the
    pool. Buffering also gives a chunked body the Content-Length that Django needs. The reply is
    sent after the thread has been given back, so slow downloads cannot use it up either.
    """

    def __init__(self, app: WSGIApplication, *, spool_dir: Path | str | None = None) -> None:
        self.app = app
        self.spool_dir = str(spool_dir) if spool_dir else None
        self.pages = Lane("pages", THREADS, patient=CLASS_SIZE)
        self.moves = Lane("moves", THREADS, patient=CLASS_SIZE)

    def lane_for(self, scope: Message) -> Lane:
        # A move may wait for the database's write lock, and pages should load meanwhile.
        return self.pages if scope["method"] in {"GET", "HEAD"} else self.moves

    def busy_reply(self, scope: Message, body: IO[bytes]) -> Reply:
        return _plain_reply(HTTPStatus.SERVICE_UNAVAILABLE, "The site is busy.")

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        body = self._spool()
        try:
            if not await _receive_body(body, scope, receive, send):
                return
            # The time is taken after the body has arrived. A player could otherwise open a request
            # early and choose the answer later.
            scope.setdefault("trivia.arrived_at", time.time())
            try:
                # The request has been read, so the next message says that the client has left.
                reply = await self.lane_for(scope).run(partial(self._run, scope, body), receive)
            except Busy:
                reply = self.busy_reply(scope, body)
            except ClientLeft:
                return
        finally:
            with suppress(OSError):  # On a full disk, closing tries the failed write again.
                body.close()
        await _send(reply, receive, send)

    def _run(self, scope: Message, body: IO[bytes]) -> Reply:
        environ = environ_of(scope, body)
        started: list[Any] = []

        def start_response(*arguments: Any) -> Any:
            started[:] = arguments

        content: Any = self.app(environ, start_response)
        status, headers = int(started[0][:3]), started[1]
        if isinstance(content, _File):
            file = content.file
        else:
            # Closing the content ends Django's request.
            with closing(content) if hasattr(content, "close") else nullcontext():
                if not getattr(content, "streaming", False):
                    return Reply(status, headers, b"".join(content))
                file = self._spool()
                for piece in content:
                    file.write(piece)
                file.seek(0)
        block = file.read(FILE_BLOCK_BYTES)
        if len(block) == FILE_BLOCK_BYTES:
            return Reply(status, headers, block, file)
        file.close()
        return Reply(status, headers, block)

    def _spool(self) -> IO[bytes]:
        return SpooledTemporaryFile(IN_MEMORY_BYTES, dir=self.spool_dir)


def environ_of(scope: Any, body: Any) -> Any:
    """The WSGI environment of a request whose `body` has just been written."""
    # Headers with underscores are dropped. WSGI treats X_Forwarded_For as X-Forwarded-For, so a
    # client could use it to get a forged address past a proxy.
    scope["headers"] = [header for header in scope["headers"] if b"_" not in header[0]]
    if error := scope.get(SPOOL_ERROR):
        body = BytesIO()
    extras = {"CONTENT_LENGTH": str(body.tell()), "wsgi.file_wrapper": _File, SPOOL_ERROR: error}
    body.seek(0)
    return {**build_environ(scope, body), **extras}


class _File:
    """A response's body that is a file, which WSGI lets the server send in its own way."""

    def __init__(self, file: IO[bytes], _block_size: int = 0) -> None:
        self.file = file


async def _receive_body(body: IO[bytes], scope: Message, receive: Receive, send: Send) -> bool:
    """Read the request into `body`. Return False if the client left or sent too much."""
    size = 0
    while (message := await receive())["type"] == "http.request":
        size += len(chunk := message.get("body", b""))
        # The rest is read even after a failed write, because a browser reads no reply until it has
        # sent everything.
        if SPOOL_ERROR not in scope:
            try:
                body.write(chunk)
                body.flush()
            except OSError as error:
                scope[SPOOL_ERROR] = error
        if size > MAX_BODY_BYTES:
            text = f"The upload is larger than {MAX_BODY_BYTES // 2**20} MB."
            await _send(_plain_reply(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, text), receive, send)
            break
        if not message.get("more_body"):
            return True
    return False


def _plain_reply(status: int, text: str) -> Reply:
    return Reply(int(status), [("Content-Type", "text/plain; charset=utf-8")], text.encode())


async def _send(reply: Reply, receive: Receive, send: Send) -> None:
    headers = [
        (name.lower().encode("latin-1"), value.strip().encode("latin-1"))
        for name, value in reply.headers
    ]
    await send({"type": "http.response.start", "status": reply.status, "headers": headers})
    if reply.file is None:
        await send({"type": "http.response.body", "body": reply.body})
        return
    left, block = asyncio.ensure_future(receive()), reply.body
    try:
        while block and not left.done():
            await send({"type": "http.response.body", "body": block, "more_body": True})
            block = await asyncio.to_thread(reply.file.read, FILE_BLOCK_BYTES)
        await send({"type": "http.response.body", "body": b""})
    finally:
        left.cancel()
        # Closing it ends Django's request, which must not happen on the event loop.
        await asyncio.to_thread(reply.file.close)
