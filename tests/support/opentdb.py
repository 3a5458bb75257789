"""A stand-in for Open Trivia DB on loopback, with its documented and its reported habits."""

import json
import secrets
import time
from contextlib import contextmanager, suppress
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread
from urllib.parse import parse_qsl, urlsplit

CATEGORIES = {9: "General Knowledge", 17: "Science & Nature"}
DIFFICULTIES = ("easy", "medium", "hard")
OUTAGE = (200, b"<!DOCTYPE html><title>Down for maintenance</title>")
TOO_FAST = (429, {"response_code": 5, "result": []})


def question(number):
    is_boolean = number % 5 == 0
    return {
        "type": "boolean" if is_boolean else "multiple",
        "difficulty": DIFFICULTIES[number % 3],
        "category": CATEGORIES[17 if number % 2 else 9],
        "question": f'Is "&lt;" Zoë\'s no. {number}?',
        "correct_answer": "True" if is_boolean else "R&B",
        "incorrect_answers": ["False"] if is_boolean else ["<b>", "Jazz", "Folk"],
    }


def with_entities(row):
    return {
        name: [escape(text) for text in value] if isinstance(value, list) else escape(value)
        for name, value in row.items()
    }


class MockOpenTDB:
    def __init__(self):
        self.url = ""
        self.bank = []
        self.tokens = {}
        self.calls = []
        self.amounts = []
        self.calls_too_fast = 0
        # By a call's number from 1: a reply to give instead, or a function to run first.
        self.mishaps = {}
        self.short_code = 4
        self.remembers = True
        self.rng = Random(0)

    def fill(self, count):
        self.bank = [question(number) for number in range(count)]

    def texts(self, **wanted):
        return sorted(row["question"] for row in self.bank if wanted.items() <= row.items())

    def reply(self, path, query):
        self.calls.append(time.time())
        if len(self.calls) > 1 and self.calls[-1] - self.calls[-2] < 5:
            self.calls_too_fast += 1
            return TOO_FAST
        mishap = self.mishaps.get(len(self.calls))
        if reply := mishap() if callable(mishap) else mishap:
            return reply
        if path == "/api_category.php":
            listed = [{"id": number, "name": name} for number, name in CATEGORIES.items()]
            return 200, {"trivia_categories": listed}
        if path == "/api_token.php" and query == {"command": "request"}:
            token = secrets.token_hex(32)
            self.tokens[token] = set()
            return 200, {"response_code": 0, "token": token}
        if path == "/api.php":
            code, rows = self.draw(**query)
            return 200, {"response_code": code, "results": [with_entities(row) for row in rows]}
        return 404, b"<h1>Not Found</h1>"

    def draw(self, amount, category="", difficulty="", token=""):
        amount = int(amount)
        self.amounts.append(amount)
        if not 1 <= amount <= 50 or difficulty not in ("", *DIFFICULTIES):
            return 2, []
        if token and token not in self.tokens:
            return 3, []
        given = self.tokens[token] if token and self.remembers else set()
        left = [
            number
            for number, row in enumerate(self.bank)
            if number not in given
            and (not category or row["category"] == CATEGORIES.get(int(category)))
            and difficulty in ("", row["difficulty"])
        ]
        if len(left) < amount:
            return self.short_code, []
        drawn = self.rng.sample(left, amount)
        given.update(drawn)
        return 0, [self.bank[number] for number in drawn]


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        status, body = self.server.mock.reply(url.path, dict(parse_qsl(url.query)))
        if status is None:
            return  # Hangs up.
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *args):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.mock = MockOpenTDB()
        server.mock.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server.mock
        finally:
            server.shutdown()
