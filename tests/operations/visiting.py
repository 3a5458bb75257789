"""Using a running site over HTTP, as a browser does."""

import html
import io
import json
import random
import re
from contextlib import contextmanager

import httpx
from PIL import Image

from tests.support.serving import PATIENCE_SECONDS

PASSWORD = "a quiet harbour 71"
PRICE_JOIN = {"game": {"id": "night"}, "player": {"id": "mina"}}
# Where each game starts, and a first move: the end of its form's address, and the fields.
GAMES = {
    "/trivia/": ("answer/", {"choice": 0}),
    "/daily/": ("answer/", {"choice": 0}),
    "/timed/": ("answer/", {"choice": 0}),
    "/hangman/": ("guess/", {"move": "E"}),
    "/stop/": ("submit/", {}),
    "/price/": ("guess/", {"tile": 0, "slot": 0}),
}


class Browser(httpx.Client):
    def __init__(self, url, **options):
        options |= {"follow_redirects": True, "timeout": PATIENCE_SECONDS, "trust_env": False}
        super().__init__(base_url=url, headers={"Origin": url}, **options)

    def open(self, path):
        return self.get(path).raise_for_status()

    def send_form(self, page, action="", files=None, **fields):
        """Post to the page's address plus `action`, with its hidden fields. Any reply will do."""
        tags = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', page.text)
        hidden = {name: html.unescape(value) for name, value in tags}
        return self.post(page.url.path + action, data=hidden | fields, files=files)

    def press(self, page, action="", **fields):
        """Send a form that the site must accept."""
        reply = self.send_form(page, action, **fields).raise_for_status()
        assert reply.history, "The form came back."
        assert not re.findall(r'notice-(?:error|warning)" role="alert" tabindex.*', reply.text)
        return reply

    def sign_up(self, name="Ada"):
        fields = {"email": f"{name}@example.org".lower(), "password1": PASSWORD}
        self.press(self.open("/accounts/signup/"), username=name, password2=PASSWORD, **fields)

    def start_game(self):
        return self.press(self.open("/trivia/"), rounds=3)

    def move_in_every_game(self):
        for path, (action, fields) in GAMES.items():
            game = self.press(self.open(path), rounds=3, attempts=6)
            self.press(game, action, **fields)
        self.post("/game/join", json=PRICE_JOIN).raise_for_status()

    def add_picture(self, editor, side):
        """Noise, which takes three bytes a pixel."""
        file, noise = io.BytesIO(), random.Random(side).randbytes(side * side * 3)
        Image.frombytes("RGB", (side, side), noise).save(file, "BMP")
        question = {"text": "What is this?", "truth": "true", "picture_alt": "Noise"}
        return self.send_form(editor, files={"picture": ("noise.bmp", file.getvalue())}, **question)


class Room:
    """A lobby with one player, whose stream is open."""

    def __init__(self, host, screen, phone, play, lines):
        self.host, self.screen, self.phone, self.play, self.lines = host, screen, phone, play, lines

    def hear(self, phase):
        # Pings come every few seconds, so a stream that has no more news runs out of lines.
        for _, line in zip(range(30), self.lines, strict=False):
            message = line and json.loads(line.removeprefix("data: "))
            if message and message["phase"] == phase:
                return
        raise AssertionError(f"The stream never said {phase!r}.")

    def play_a_question(self):
        self.host.press(self.host.open(self.screen.url), button="next")
        self.hear("question")
        self.phone.press(self.phone.open(self.play.url), "answer/", choice=0)
        self.hear("reveal")


@contextmanager
def live_room(host, phone, **options):
    screen = host.press(host.open("/host/"), rounds=3, reading=0, seconds="", **options)
    pin = re.search(r"PIN <b>(\d+)", screen.text)[1]
    play = phone.press(phone.open("/join/"), pin=pin, nickname="Mina")
    with phone.stream("GET", f"{play.url.path}stream") as stream:
        room = Room(host, screen, phone, play, stream.raise_for_status().iter_lines())
        room.hear("lobby")
        yield room


def run_task(site, name):
    """Have the site's own task cluster run a task, and wait until it has."""
    script = (
        "from django_q.tasks import async_task, fetch; import time\n"
        f"key = async_task('trivia.tasks.{name}')\n"
        "while not (task := fetch(key)): time.sleep(0.2)\n"
        "assert task.success, task.result"
    )
    done = site.manage("shell", "--no-imports", "-c", script)
    assert done.returncode == 0, done.stderr


def assert_outage(reply, words):
    assert reply.status_code == 503, reply.text
    if reply.url.path.startswith(("/api/", "/game/")):
        assert words in reply.json()["message"]
    else:
        assert words in re.search(r"<h1.*</h1>", reply.text)[0]
