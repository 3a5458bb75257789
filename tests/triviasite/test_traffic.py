"""Lanes: who waits for whom, and what an overloaded site says."""

import asyncio
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from django.urls import resolve

from triviasite.web import lanes, traffic

KEY = "k" * 22
FORM = [(b"host", b"quiz.test"), (b"content-type", b"application/x-www-form-urlencoded")]
# Each lane's requests, which must be real routes.
REQUESTS = {
    "hosts": [f"POST /host/{KEY}/", f"GET /host/{KEY}/players/", f"POST /results/{KEY}/mark/1/"],
    "phones": ["POST /join/", f"GET /rooms/{KEY}/", f"POST /rooms/{KEY}/answer/"],
    "pictures": [f"GET /pictures/{'a' * 32}.webp", f"GET /clips/{'a' * 32}.mp3"],
    "passwords": ["POST /accounts/login/", "POST /accounts/signup/", "POST /admin/login/"],
    "large": [
        *("GET /accounts/data/", "POST /accounts/delete/", f"GET /results/{KEY}/report.xlsx"),
        *(f"GET /quizzes/{KEY}/import/abc/", f"GET /quizzes/{KEY}/export.zip"),
        *(f"GET /groups/{KEY}/gradebook.xlsx", f"POST /groups/{KEY}/practise/"),
        *("GET /admin/trivia/question/import/abc/", "POST /admin/trivia/question/"),
    ],
    "editing": [
        f"POST /quizzes/{KEY}/",
        "POST /questions/new/",
        "POST /admin/trivia/question/add/",
    ],
    "moves": ["POST /trivia/", "POST /host/"],
    "pages": ["GET /", "GET /accounts/login/", "GET /host/"],
}


class Scene:
    """A site in which a request with `?stall` keeps its thread until the scene ends."""

    def __init__(self):
        self.ran, self.over, self.left = [], threading.Event(), asyncio.Event()
        self.site, self.stalled = traffic.Site(self.application), []

    def application(self, environ, start_response):
        if environ["QUERY_STRING"]:
            self.over.wait(60)
        else:
            self.ran.append(environ["PATH_INFO"])
        start_response("200 OK", [])
        return [threading.current_thread().name.rpartition("_")[0].encode()]

    async def fetch(self, request, body=b"", headers=(), query=b""):
        messages, sent = [{"type": "http.request", "body": body}], []

        async def receive():
            if messages:
                return messages.pop()
            await self.left.wait()
            return {"type": "http.disconnect"}

        async def send(message):
            sent.append(message)

        method, path = request.split()
        scope = {"type": "http", "method": method, "path": path, "query_string": query}
        await self.site(scope | {"http_version": "1.1", "headers": headers}, receive, send)
        return sent and (sent[0]["status"], dict(sent[0]["headers"]), sent[1]["body"].decode())

    async def fill(self, request, count=8):
        self.stalled += [
            asyncio.create_task(self.fetch(request, query=b"stall")) for _ in range(count)
        ]
        await asyncio.sleep(0)


def play(script):
    async def run():
        scene = Scene()
        try:
            return await script(scene)
        finally:
            scene.over.set()
            await asyncio.gather(*scene.stalled)

    # On a thread of its own, as Playwright may have an event loop running on this one.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, run()).result()


def refused(*request):
    async def script(scene):
        await scene.fill(request[0])
        return await scene.fetch(*request)

    return play(script)


@pytest.fixture
def no_patience(monkeypatch):
    monkeypatch.setattr(lanes, "MAX_WAIT_SECONDS", 0.01)
    monkeypatch.setattr(lanes, "MAX_PATIENT_WAIT_SECONDS", 0.01)


@pytest.mark.parametrize("lane", REQUESTS)
def test_a_lane_is_served_while_all_others_are_full(lane):
    async def script(scene):
        for other in REQUESTS.keys() - {lane}:
            await scene.fill(REQUESTS[other][0])
        return [(await scene.fetch(each))[2] for each in [*REQUESTS[lane], "GET /healthz"]]

    assert all(resolve(each.split()[1]) for each in REQUESTS[lane])
    assert play(script) == [lane] * len(REQUESTS[lane]) + ["static"]


@pytest.mark.parametrize(
    ("limit", "value"), [("MAX_PATIENT_WAIT_SECONDS", 0.01), ("MAX_WAITING", 0)]
)
def test_a_page_that_cannot_be_served_tries_again(monkeypatch, limit, value):
    monkeypatch.setattr(lanes, limit, value)
    status, headers, page = refused("GET /")
    assert status == 503
    assert headers[b"retry-after"] == headers[b"refresh"]
    assert headers[b"cache-control"] == b"no-store"
    assert "This page tries again by itself." in page


@pytest.mark.usefixtures("no_patience")
def test_a_refused_form_is_sent_again_with_what_was_typed():
    body = urlencode({"nickname": '<"Zoë">', "pin": ""}).encode()
    status, headers, page = refused("POST /join/", body, [*FORM, (b"origin", b"http://quiz.test")])
    assert (status, b"refresh" in headers) == (503, False)
    assert re.findall('type="hidden" name="(.*?)" value="(.*?)"', page) == [
        ("nickname", "&lt;&quot;Zoë&quot;&gt;"),
        ("pin", ""),
    ]
    assert f'data-send-after="{headers[b"retry-after"].decode()}"' in page


@pytest.mark.usefixtures("no_patience")
def test_another_sites_form_is_not_sent_again():
    page = refused("POST /join/", b"pin=1", [*FORM, (b"origin", b"http://other.test")])[2]
    assert "data-send-after" not in page
    assert "Reload this page" in page


@pytest.mark.usefixtures("no_patience")
def test_a_program_is_refused_in_json():
    status, headers, body = refused("POST /game/score")
    assert (status, body) == (503, '{"message": "The site is very busy."}')
    assert {b"retry-after", b"access-control-allow-origin"} <= headers.keys()


@pytest.mark.parametrize(
    ("sent", "ahead", "status"),
    [("POST /trivia/", 49, 200), ("POST /trivia/", 50, 503), ("POST /join/", 300, 200)],
)
def test_a_class_or_a_room_may_wait_longer_than_a_crowd(monkeypatch, sent, ahead, status):
    monkeypatch.setattr(lanes, "MAX_WAIT_SECONDS", 0)

    async def script(scene):
        await scene.fill(sent, 2 + ahead)
        last = asyncio.create_task(scene.fetch(sent))
        await asyncio.sleep(0.05)
        scene.over.set()
        return (await last)[0]

    assert play(script) == status


def test_threads_switch_quickly_only_while_a_large_request_runs():
    async def script(scene):
        await scene.fill("GET /accounts/data/", 1)
        return sys.getswitchinterval()

    assert play(script) < sys.getswitchinterval() == lanes.USUAL_SWITCH_SECONDS


def test_a_request_whose_client_has_left_never_runs():
    async def script(scene):
        await scene.fill("GET /")
        scene.left.set()
        dropped = await scene.fetch("GET /abandoned/")
        scene.over.set()
        await asyncio.gather(*scene.stalled)
        await scene.fetch("GET /later/")
        return dropped, scene.ran

    assert play(script) == ([], ["/later/"])
