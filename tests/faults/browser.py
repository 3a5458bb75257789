"""A client that outlasts the site: it sends a request again until a reply comes."""

import copy
import html
import re
import time
from dataclasses import dataclass, field

import httpx

from tests.faults.ledger import START, Ledger
from tests.support.serving import PATIENCE_SECONDS

PASSWORD = "quiz night at eight"
# A kill seldom falls between a commit and its reply, so some moves are repeated on purpose.
SHARE_SENT_TWICE = 0.1


class Over(Exception):
    """The site has gone, and is not coming back."""


class Violation(Exception):
    """The site did what it must not."""


@dataclass
class Venue:
    """What the players of one site share."""

    crib: dict
    ledger: Ledger = field(default_factory=Ledger)
    url: str | None = None  # None while the site is down.
    is_over: bool = False
    # The path of each request whose reply was lost.
    lost_replies: list = field(default_factory=list)


class Page:
    def __init__(self, reply):
        self.path, self.text = reply.url.path, reply.text

    def all(self, pattern):
        return re.findall(pattern, self.text, re.DOTALL)

    def find(self, pattern):
        if not (found := self.all(pattern)):
            raise Violation(f"{self.path} has nothing like {pattern!r}.")
        return html.unescape(found[0])

    def part(self, pattern):
        """This page, with only what the pattern finds."""
        self.find(pattern)
        part = copy.copy(self)
        part.text = self.all(pattern)[0]
        return part

    def field(self, name):
        return self.find(f'name="{name}" value="([^"]*)"')

    def posts_to(self, step):
        return f'action="{self.path}{step}/"' in self.text

    def form(self, **fields):
        ticket = {"ticket": self.field("ticket")} if 'name="ticket"' in self.text else {}
        return {"csrfmiddlewaretoken": self.field("csrfmiddlewaretoken"), **ticket, **fields}

    @property
    def key(self):
        return self.path.split("/")[2]

    @property
    def choices(self):
        """The position of each choice that can be picked, by its text."""
        buttons = self.all(r'name="choice" value="(\d+)" dir="auto">(.*?)</button>')
        return {html.unescape(text): int(position) for position, text in buttons}


class Browser:
    def __init__(self, venue, rng, name="", cookies=None, headers=None):
        self.venue, self.rng, self.name = venue, rng, name
        self.http = httpx.Client(
            cookies=cookies,
            headers=headers,
            timeout=PATIENCE_SECONDS,
            trust_env=False,
            verify=False,  # There is no TLS here, and loading certificates is slow.
            limits=httpx.Limits(max_keepalive_connections=0),
        )

    def attempt(self, method, path, expect, **options):
        """The reply, or None if it was lost."""
        while not (url := self.venue.url):
            if self.venue.is_over:
                raise Over
            time.sleep(0.05)
        try:
            reply = self.http.request(method, url + path, **options)
        except (httpx.NetworkError, httpx.RemoteProtocolError) as error:
            if self.venue.url == url:
                raise Violation(f"{method} {path} failed with the site up: {error!r}") from None
            self.venue.lost_replies.append(f"{method} {path}")
            return None
        if reply.status_code not in expect:
            raise Violation(f"{method} {path} gave {reply.status_code}.")
        return reply

    def send(self, method, path, expect, **options):
        while (reply := self.attempt(method, path, expect, **options)) is None:
            pass
        return reply

    def get(self, path):
        reply = self.send("GET", path, {200, 302})
        return self.get(reply.headers["Location"]) if reply.is_redirect else Page(reply)

    def submit(self, move, page, path, /, **fields):
        """Post a form of `page` as that move, and return the page that it leads to."""
        form = page.form(**fields)
        location = self.send("POST", path, {302}, data=form).headers["Location"]
        move.acknowledge(location.split("/")[2])
        if self.rng.random() < SHARE_SENT_TWICE:
            self.send("POST", path, {302}, data=form)
        return self.get(location)

    def start(self, kind, path, **fields):
        page = self.get(path)
        move = self.venue.ledger.open(kind, None, START, f"{kind} of {self.name}")
        return self.submit(move, page, path, **fields)

    def sign_up(self):
        page = self.get("/accounts/signup/")
        form = page.form(username=self.name, password1=PASSWORD, password2=PASSWORD)
        move = self.venue.ledger.open("sign-up", self.name, "account")
        if not self.send("POST", page.path, {200, 302}, data=form).is_redirect:
            self.sign_in()  # The name is taken, by the try whose reply was lost.
        move.acknowledge()
        return self

    def sign_in(self):
        page = self.get("/accounts/login/")
        self.send("POST", page.path, {302}, data=page.form(username=self.name, password=PASSWORD))
        return self

    def new_tab(self, rng):
        return Browser(self.venue, rng, self.name, dict(self.http.cookies))

    def pick(self, page):
        """The text and position of a choice: the right one, more often than not."""
        choices = page.choices
        question = page.find(r'<h1 class="question[^>]*>(.*?)</h1>')
        return (text := self.choose(question, list(choices))), choices[text]

    def choose(self, question, choices):
        known = self.venue.crib["answers"].get(question)
        return known if known in choices and self.rng.random() < 0.75 else self.rng.choice(choices)
