"""The quick way in for a phone's answer or move: many are stored together, on one thread.

It replies only to one that has been stored. Any other goes on to the ordinary view, with its time
of arrival, and the view says what was wrong.
"""

import asyncio
import logging
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections
from django.http import HttpRequest, QueryDict
from django.middleware.csrf import CsrfViewMiddleware

from trivia import languages
from trivia.live.stream import Application
from trivia.rules.errors import NotFound, Refusal
from trivia.rules.quizzes import MAX_SEATS
from trivia.services.rooms import answers, backlog
from trivia.services.sittings import questions
from trivia.views.rooms import phone
from triviasite.web.server import Message, Receive, Send, environ_of

logger = logging.getLogger(__name__)

PATH = re.compile(r"/rooms/([\w-]{22})/(answer|move)/", re.ASCII)
FROM_SCRIPT = (b"accept", b"application/json")
MAX_BODY_BYTES = 2**13
CHECKED_HEADERS = {b"host", b"cookie", b"origin", b"referer", b"x-forwarded-proto"}
MAX_CHECKED_BYTES = 2**12
MAX_BATCH = 500
MAX_WAITING = 20_000
STORED = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]


class Waiting(NamedTuple):
    key: str
    scope: Message
    body: bytes
    # It becomes the reply's body, or None if the view must reply.
    reply: asyncio.Future[bytes | None]


class Batcher:
    def __init__(self) -> None:
        self.waiting: list[tuple[Waiting, backlog.Entry]] = []
        self._task: asyncio.Task[None] | None = None
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="answers")

    async def store(self, key: str, scope: Message, body: bytes) -> bytes | None:
        waiting = Waiting(key, scope, body, asyncio.get_running_loop().create_future())
        self.waiting.append((waiting, backlog.add(key, scope["trivia.arrived_at"])))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._work())
        return await waiting.reply

    async def _work(self) -> None:
        loop = asyncio.get_running_loop()
        while self.waiting:
            batch, entries = zip(*self.waiting[:MAX_BATCH], strict=True)
            del self.waiting[:MAX_BATCH]
            try:
                replies = await loop.run_in_executor(self._thread, _store, batch)
            finally:
                backlog.remove(entries)
            for waiting, reply in zip(batch, replies, strict=True):
                if not waiting.reply.cancelled():
                    waiting.reply.set_result(reply)


class _Csrf(CsrfViewMiddleware):
    def _reject(self, request: HttpRequest, reason: str) -> None:
        raise PermissionDenied


_csrf: Any = _Csrf(bool)  # type: ignore[arg-type]


def _store(batch: tuple[Waiting, ...]) -> list[bytes | None]:
    by_room: dict[str, dict[int, Waiting]] = defaultdict(dict)
    for at, waiting in enumerate(batch):
        by_room[waiting.key][at] = waiting
    replies: dict[int, bytes] = {}
    try:
        close_old_connections()
        for key, own in by_room.items():
            with suppress(NotFound), languages.using(questions.language_of(key)):
                replies |= _store_in_room(own)
    except Exception as error:  # noqa: BLE001 - the view tries each again, and reports the error
        logger.warning("Answers could not be stored together: %r", error)
    return [replies.get(at) for at in range(len(batch))]


def _store_in_room(batch: dict[int, Waiting]) -> dict[int, bytes]:
    """The reply to each answer that was stored, by its place in the batch."""
    read = {at: each for at, waiting in batch.items() if (each := _read(waiting))}
    outcomes = answers.answer_all([sent for _fields, sent in read.values()]) if read else []
    return {
        at: phone.acknowledgement(fields, sent, outcome)
        for (at, (fields, sent)), outcome in zip(read.items(), outcomes, strict=True)
        if not isinstance(outcome, Refusal)
    }


def _read(waiting: Waiting) -> tuple[QueryDict, answers.Sent] | None:
    """Read the form as the view does, if the middleware would have let it through."""
    headers = tuple([each for each in waiting.scope["headers"] if each[0] in CHECKED_HEADERS])
    arrived_at = datetime.fromtimestamp(waiting.scope["trivia.arrived_at"], UTC)
    try:
        fields = QueryDict(waiting.body)
        token = fields.get("csrfmiddlewaretoken", "")
        size = len(token) + sum([len(value) for _name, value in headers])
        if "page_account" in fields or size > MAX_CHECKED_BYTES:
            return None
        device = _checked_device(waiting.scope["scheme"], headers, token)
        return fields, phone.sent_in(fields, waiting.key, device, arrived_at)
    except Exception:  # noqa: BLE001 - the view says what is wrong with the request
        return None


@lru_cache(maxsize=MAX_SEATS)
def _checked_device(scheme: str, headers: tuple[tuple[bytes, bytes], ...], token: str) -> str:
    """Check the host, HTTPS and the CSRF token. A phone sends the same ones with every answer."""
    scope = {"method": "POST", "path": "/", "query_string": b"", "http_version": "1.1"}
    environ = environ_of(scope | {"scheme": scheme, "headers": headers}, BytesIO())
    request = WSGIRequest(environ | {settings.CSRF_HEADER_NAME: token})
    request.get_host()
    _csrf.process_view(request, None, (), {})
    if settings.SECURE_SSL_REDIRECT and not request.is_secure():
        raise PermissionDenied
    return phone.device(request)


def with_answers(site: Application) -> Application:
    """Wrap `site` in an ASGI application that stores the answers that phones' scripts send."""
    batcher = Batcher()

    async def application(scope: Message, receive: Receive, send: Send) -> None:
        match = scope["method"] == "POST" and PATH.fullmatch(scope["path"])
        if not match or FROM_SCRIPT not in scope["headers"] or len(batcher.waiting) > MAX_WAITING:
            return await site(scope, receive, send)
        # A form that comes in several pieces is left to the view.
        read = [await receive()]
        body = read[0].get("body", b"")
        is_whole = read[0]["type"] == "http.request" and not read[0].get("more_body")
        if is_whole and len(body) <= MAX_BODY_BYTES:
            scope["trivia.arrived_at"] = time.time()
            if (reply := await batcher.store(match[1], scope, body)) is not None:
                if match[2] == "answer":
                    return await _acknowledge(reply, send)
                # The reply to a move is the phone's screen. Only that waits in a lane.
                scope = _poll_of(match[1], scope)

        async def receive_again() -> Message:
            return read.pop() if read else await receive()

        return await site(scope, receive_again, send)

    return application


def _poll_of(key: str, move: Message) -> Message:
    """The same phone's request for its screen, as of now."""
    path = f"/rooms/{key}/"
    poll = {"method": "GET", "path": path, "raw_path": path.encode(), "query_string": b""}
    return {**move, **poll, "trivia.arrived_at": time.time()}


async def _acknowledge(body: bytes, send: Send) -> None:
    headers = STORED
    if body:
        length = (b"content-length", b"%d" % len(body))
        headers = [*STORED, (b"content-type", b"application/json"), length]
    await send({"type": "http.response.start", "status": 200 if body else 204, "headers": headers})
    await send({"type": "http.response.body", "body": body})
