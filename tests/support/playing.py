"""Using the site as a player does: read a page, press its buttons, follow its links."""

import json
from dataclasses import dataclass
from html.parser import HTMLParser
from urllib.parse import urljoin

from django.utils import timezone
from django.utils.module_loading import import_string
from django_q.models import OrmQ
from django_q.signing import SignedPackage

from tests.factories import PASSWORD


@dataclass
class Button:
    label: str
    action: str
    # All that pressing it sends: its form's fields, and its own name and value.
    data: dict
    disabled: bool


class Page(HTMLParser):
    """A response as a browser without JavaScript shows it. It can be kept and pressed again."""

    def __init__(self, response):
        super().__init__()
        self.client, self.status = response.client, response.status_code
        self.url = response.wsgi_request.get_full_path()
        self.html = response.getvalue().decode()
        self.heading, self.buttons, self.links, self.rows, self.fields = "", [], [], [], {}
        self._words, self._open, self._action, self._form = [], {}, "", {}
        self.feed(self.html)
        self.text = self._text_since(0)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.status} {self.url}: {self.text}>"

    @property
    def choices(self):
        return [button for button in self.buttons if "choice" in button.data]

    def button(self, label):
        (button,) = [button for button in self.buttons if button.label == label]
        return button

    def press(self, label, **typed):
        button = self.button(label)
        return post(self.client, button.action, **button.data | typed)

    def link(self, label):
        return next(href for text, href in self.links if text.startswith(label))

    def follow(self, label):
        return get(self.client, self.link(label))

    def reload(self):
        return get(self.client, self.url)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self._open[tag] = attrs, len(self._words)
        if tag == "form":
            self._action, self._form = urljoin(self.url, attrs.get("action", "")), {}
        elif tag == "tr":
            self.rows.append([])
        elif tag == "input" and "name" in attrs:
            if "checked" in attrs:
                self._fill(attrs["name"], attrs.get("value", "on"))
            elif attrs.get("type") not in {"checkbox", "radio", "submit"}:
                self._fill(attrs["name"], attrs.get("value", ""))
        elif tag == "option" and "selected" in attrs:
            self._fill(self._open["select"][0]["name"], attrs["value"])

    def handle_data(self, data):
        self._words.append(data)

    def handle_endtag(self, tag):
        attrs, start = self._open.pop(tag, ({}, len(self._words)))
        text = self._text_since(start)
        if tag == "h1":
            self.heading = text
        elif tag == "a" and "href" in attrs:
            self.links.append((text, urljoin(self.url, attrs["href"])))
        elif tag in {"td", "th"}:
            self.rows[-1].append(text)
        elif tag == "textarea" and "name" in attrs:
            self._fill(attrs["name"], "".join(self._words[start:]).removeprefix("\n"))
        elif tag == "button" and attrs.get("name") != "language":  # That is the footer's.
            own = {attrs["name"]: attrs["value"]} if "name" in attrs else {}
            self.buttons.append(Button(text, self._action, self._form | own, "disabled" in attrs))
        if tag in {"dt", "dd", "td", "th"}:
            self._words.append(" ")

    def _fill(self, name, value):
        self._form[name] = self.fields[name] = value

    def _text_since(self, start):
        return " ".join("".join(self._words[start:]).split())


def get(client, url, /):
    return Page(client.get(url, follow=True))


def post(client, url, /, **data):
    return Page(client.post(url, data, follow=True))


def sign_up(client, name, /, **typed):
    passwords = {"password1": PASSWORD, "password2": PASSWORD}
    return get(client, "/accounts/signup/").press("Sign up", username=name, **passwords | typed)


def sign_in(client, name, password=PASSWORD):
    return post(client, "/accounts/login/", username=name, password=password)


def is_signed_in(client):
    return client.get("/accounts/").status_code == 200


def start(client, rounds=5, **options):
    """Start a game of clue trivia; its address is the `url` of the page that comes back."""
    return get(client, "/trivia/").press("Start", rounds=rounds, **options)


def choice(page, right=True):
    """The right choice, or a wrong one, of a question that QuestionFactory made."""
    prefix = "Right" if right else "Wrong"
    return next(b for b in page.choices if b.label.startswith(prefix) and not b.disabled)


def answer(page, right=True):
    return page.press(choice(page, right).label)


def buy_clue(page):
    return page.press("Clue")


def play(client, moves, **options):
    """A whole game, from moves such as "R cR ccW": c buys a clue, R is right and W is wrong."""
    page = start(client, rounds=len(moves.split()), **options)
    for move in moves.replace(" ", ""):
        page = buy_clue(page) if move == "c" else answer(page, right=move == "R")
    return page


def my_data(client):
    return json.loads(client.get("/accounts/data/").getvalue())


def queued_tasks():
    """Tasks are queued on commit, so a test that looks for them needs `transactional_db`."""
    return [SignedPackage.loads(row.payload)["func"] for row in OrmQ.objects.order_by("id")]


def run_tasks():
    """Do the cluster's work: run every queued task that is due, and those that they queue."""
    while row := OrmQ.objects.filter(lock__lte=timezone.now()).order_by("id").first():
        task = SignedPackage.loads(row.payload)
        row.delete()
        import_string(task["func"])(*task["args"], **task["kwargs"])
