"""The least that can store a room's answers: the site's checks, and a commit for each batch."""

import asyncio
import time
from hashlib import sha256
from typing import Any
from urllib.parse import parse_qsl

from django.db import connection, transaction
from django.http.cookie import parse_cookie
from django.middleware import csrf

from triviasite.web.server import Message, Receive, Send

PATH = "/answer/"
SECONDS = 20

Answer = tuple[str, int, str, float]

_waiting: list[tuple[Answer, asyncio.Future[bool]]] = []
_tasks: list[asyncio.Task[None]] = []


async def application(scope: Message, receive: Receive, send: Send) -> None:
    form = dict(parse_qsl((await receive())["body"].decode()))
    headers = dict(scope["headers"])
    cookies = parse_cookie(headers[b"cookie"].decode())
    is_stored = (
        headers[b"host"].startswith(b"127.0.0.1:")
        and headers[b"origin"] == b"http://" + headers[b"host"]
        and csrf._does_token_match(form["csrfmiddlewaretoken"], cookies["csrftoken"])  # type: ignore[attr-defined]
        and await _store(cookies["device"], int(form["round"]), form["choice"])
    )
    await send({"type": "http.response.start", "status": 204 if is_stored else 409})
    await send({"type": "http.response.body"})


def _store(cookie: str, round: int, choice: str) -> asyncio.Future[bool]:
    stored = asyncio.get_running_loop().create_future()
    _waiting.append(((sha256(cookie.encode()).hexdigest(), round, choice, time.time()), stored))
    if not _tasks or _tasks[0].done():
        _tasks[:] = [asyncio.create_task(_work())]
    return stored


async def _work() -> None:
    while _waiting:
        batch, _waiting[:] = _waiting[:], []
        results = await asyncio.to_thread(_commit, [answer for answer, _stored in batch])
        for (_answer, stored), result in zip(batch, results, strict=True):
            stored.set_result(result)


@transaction.atomic
def _commit(batch: list[Answer]) -> list[bool]:
    database: Any = connection.connection
    results = []
    for device, round, choice, arrived_at in batch:
        seat = database.execute("SELECT id FROM floor_seat WHERE device = ?", [device]).fetchone()
        points = int(1000 * (1 - arrived_at % SECONDS / SECONDS / 2)) if choice == "0" else 0
        inserted = seat and database.execute(
            "INSERT OR IGNORE INTO floor_answer (seat_id, round, choice, points) VALUES (?,?,?,?)",
            [seat[0], round, choice, points],
        )
        results.append(bool(inserted and inserted.rowcount))
    return results
