"""Browsers that use a served site's room and listen to its stream."""

import json
import re
from itertools import islice

import httpx

from tests.factories import PASSWORD
from tests.support.serving import submit
from tests.views.rooms.playing import pin_in


class Viewer:
    def __init__(self, site, stack):
        self.stack = stack
        self.client = httpx.Client(base_url=site.url, follow_redirects=True, timeout=30)
        stack.enter_context(self.client)

    def send(self, path, **fields):
        self.page = submit(self.client, self.client.get(path), path, **fields)
        return self

    def host(self, seconds, reading=0, **options):
        self.send("/accounts/login/", username="Host", password=PASSWORD)
        quiz = re.search(r'<option value="([\w-]{22})"', self.client.get("/host/").text)[1]
        return self.send("/host/", quiz=quiz, seconds=seconds, reading=reading, **options)

    def join(self, host, nickname):
        return self.send("/join/", pin=pin_in(host.page.text), nickname=nickname)

    def start(self):
        self.send(self.page.url.path, button="next", step="0-lobby")

    def answer(self, label):
        page = self.client.get(self.page.url)
        choice = re.search(rf'name="choice" value="(\d)"[^>]*>{label}', page.text)[1]
        submit(self.client, page, f"{page.url.path}answer/", round=1, choice=choice)

    def post(self, action="answer/", headers=None, **fields):
        """Send a form as the page's script does."""
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.page.text)[1]
        return self.client.post(
            self.page.url.path + action,
            data={"csrfmiddlewaretoken": token} | fields,
            headers={"Accept": "application/json"} | (headers or {}),
        )

    @property
    def stream_url(self):
        return re.search(r'data-stream="([^"]+)"', self.page.text)[1]

    def listen(self, url=None):
        """The stream's messages, without its pings."""
        reply = self.stack.enter_context(self.client.stream("GET", url or self.stream_url))
        assert reply.headers["content-type"] == "text/event-stream"
        # Pings go on for ever, so a test that waits in vain must be ended.
        lines = islice((line for line in reply.iter_lines() if line.startswith("data:")), 20)
        return filter(None, (json.loads(line.removeprefix("data:")) for line in lines))


def until(messages, text):
    """All that is sent up to the first message with that text, inclusive."""
    seen = []
    while not seen or text not in seen[-1]:
        seen.append(str(next(messages)))
    return seen
