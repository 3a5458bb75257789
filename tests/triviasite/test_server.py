import asyncio
import io
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from triviasite.web import server


@pytest.fixture
def seen():
    """The environ of each request that reached the WSGI application."""
    return []


@pytest.fixture
def post(seen, tmp_path):
    def echo(environ, start_response):
        seen.append(environ)
        start_response("200 OK", [])
        return [environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))]

    async def exchange(messages, headers):
        async def receive():
            return next(messages)

        async def send(message):
            sent.append(message)

        sent = []
        scope = {"type": "http", "method": "POST", "path": "/", "query_string": b""}
        scope |= {"http_version": "1.1", "headers": headers}
        await server.ThreadedWSGI(echo, spool_dir=tmp_path)(scope, receive, send)
        return sent

    def post(messages, headers=()):
        # On a thread of its own, as Playwright may have an event loop running on this one.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, exchange(iter(messages), headers)).result()

    return post


def chunk(body, *, more=False):
    return {"type": "http.request", "body": body, "more_body": more}


@pytest.mark.parametrize("size", [3, server.IN_MEMORY_BYTES])
def test_a_chunked_body_arrives_whole(post, size):
    sent = post([chunk(b"a" * size, more=True), chunk(b"end")])
    assert sent[1]["body"] == b"a" * size + b"end"


def test_a_request_has_arrived_when_its_last_byte_has(post, seen, time_machine):
    def slowly():
        yield chunk(b"round=1&", more=True)
        time_machine.shift(10)
        yield chunk(b"choice=2")

    time_machine.move_to(1_000_000, tick=False)
    post(slowly())
    assert seen[0]["asgi.scope"]["trivia.arrived_at"] == time.time() == 1_000_010


def test_too_large_a_body_is_refused(post, seen, monkeypatch):
    monkeypatch.setattr(server, "MAX_BODY_BYTES", 5)
    assert post([chunk(b"123", more=True), chunk(b"456")])[0]["status"] == 413
    assert seen == []


def test_a_request_that_was_cut_short_is_dropped(post, seen):
    assert post([chunk(b"rounds=1", more=True), {"type": "http.disconnect"}]) == []
    assert seen == []


def test_a_header_with_underscores_cannot_pose_as_a_forwarded_one(post, seen):
    post([chunk(b"")], [(b"x-forwarded-for", b"192.0.2.7"), (b"x_forwarded_for", b"192.0.2.8")])
    assert seen[0]["HTTP_X_FORWARDED_FOR"] == "192.0.2.7"


def test_stalled_downloads_hold_no_thread_and_stop_when_their_clients_leave():
    files, stalled = [], asyncio.Queue()

    def site(environ, start_response):
        start_response("200 OK", [])
        if environ["PATH_INFO"] == "/page":
            return [b"page"]
        files.append(file := io.BytesIO(bytes(20 * server.FILE_BLOCK_BYTES)))
        return environ["wsgi.file_wrapper"](file, 4096)

    async def fetch(app, path, leaving):
        messages, body = [chunk(b"")], bytearray()

        async def receive():
            if messages:
                return messages.pop()
            await leaving.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            body.extend(message.get("body", b""))
            if path == "/stalled" and body and not leaving.is_set():
                stalled.put_nowait(path)
                await leaving.wait()

        scope = {"type": "http", "method": "GET", "path": path, "query_string": b""}
        await app(scope | {"http_version": "1.1", "headers": []}, receive, send)
        return len(body)

    async def scene():
        app, leaving = server.ThreadedWSGI(site), asyncio.Event()
        slow = asyncio.gather(*(fetch(app, "/stalled", leaving) for _ in range(server.THREADS * 2)))
        try:
            async with asyncio.timeout(30):
                for _ in range(server.THREADS * 2):
                    await stalled.get()
                assert await fetch(app, "/page", leaving) == len(b"page")
                assert await fetch(app, "/whole", leaving) == 20 * server.FILE_BLOCK_BYTES
        finally:
            leaving.set()
        assert max(await slow) <= 2 * server.FILE_BLOCK_BYTES

    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, scene()).result()
    assert all(file.closed for file in files)
