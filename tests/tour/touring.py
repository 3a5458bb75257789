"""Leads visitors through the site, and keeps what each page showed."""

import re
import traceback
from datetime import UTC, datetime
from pathlib import Path

import time_machine
from django.conf import settings
from django.core.signals import request_started
from django.test import Client
from django.test.signals import template_rendered

from tests.support.playing import Page, get, post
from tests.support.routes import every_address
from tests.tour import sheets, wording
from trivia.models import User

MOST_PAGES = 500
START = datetime(2026, 9, 30, 18, 30, tzinfo=UTC)
# Programs ask for these, and Django draws most of the admin.
NOT_PAGES = re.compile(r"/(api|game|admin|pictures|clips)/|/healthz|/favicon|.*/stream")


def press(page, field, value=None, /, **typed):
    """Press the first button that sends this field, so that no label is needed."""
    for button in page.buttons:
        if field in button.data and value in (None, button.data[field]) and not button.disabled:
            return post(page.client, button.action, **button.data | typed)
    raise LookupError(f"No button sends {field}={value} on {page}")


def submit(page, /, **typed):
    """Send the page's fields back to its own address."""
    return post(page.client, page.url, **page.fields | typed)


def go(page, ending):
    return get(page.client, page.url.partition("?")[0] + ending)


def link(page, pattern):
    return next(href for _label, href in page.links if re.search(pattern, href))


def follow(page, pattern):
    return get(page.client, link(page, pattern))


class Tour:
    def __init__(self, options, camera):
        self.language, self.out, self.camera = options.language, options.out, camera
        self.clock = time_machine.travel(START, tick=False).start()
        self.checker = wording.Checker(options.language)
        self.chapter, self.texts, self.findings, self.pictures = "", {}, {}, []
        self.templates, self.paths = set(), set()
        template_rendered.connect(self._note_template)
        request_started.connect(self._note_path)
        for folder in ("pages", "sheets"):
            (self.out / folder).mkdir(parents=True, exist_ok=True)
            for old in (self.out / folder).glob("[0-9][0-9][0-9]-*"):
                old.unlink()

    def _note_template(self, template, **_kwargs):
        self.templates.add(template.name)

    def _note_path(self, environ, **_kwargs):
        self.paths.add(environ["PATH_INFO"])

    def visitor(self, name=None):
        client = Client(headers={"Accept-Language": self.language})
        if name:
            client.user = User.objects.get(username=name)
            client.force_login(client.user, backend="trivia.backends.NameBackend")
        return client

    def run(self, name, visit):
        self.chapter = name
        try:
            visit(self)
        except Exception:  # noqa: BLE001 - the other chapters are still worth seeing
            self.findings.setdefault("The tour broke off", []).append(name)
            traceback.print_exc()

    def see(self, name, page, *, projector=False, paper=False):
        """Keep this page, with all its folded parts open, and return it."""
        if len(self.texts) >= MOST_PAGES:
            raise RuntimeError("The tour goes round in circles.")
        if not isinstance(page, Page):
            page = Page(page)
        name = f"{len(self.texts) + 1:03}-{self.chapter}-{name}"
        found, text = self.checker.problems_in(page.html), page.text
        if self.camera:
            picture = self.out / "pages" / f"{name}.png"
            text, seen = self.camera.shoot(page, picture, projector=projector, paper=paper)
            found += seen
            self.pictures.append(picture)
        self.texts[name] = f"{page.status} {page.url}\n{text}\n"
        self.texts[name] += "".join(f"!! {problem}\n" for problem in dict.fromkeys(found))
        (self.out / "pages" / f"{name}.txt").write_text(self.texts[name], encoding="utf-8")
        for problem in dict.fromkeys(found):
            self.findings.setdefault(problem, []).append(name)
        return page

    def _missed(self):
        folder = Path(settings.TEMPLATES[0]["DIRS"][0])
        names = {path.relative_to(folder).as_posix() for path in folder.rglob("*.html")}
        yield from (f"Template not shown: {name}" for name in sorted(names - self.templates))
        for route, _address in every_address():
            pattern = re.compile(re.escape(route).replace(r"\*", "[^/]+"))
            if not NOT_PAGES.match(route) and not any(map(pattern.fullmatch, self.paths)):
                yield f"Route not visited: {route}"

    def finish(self, *, is_whole):
        """Write the report, and return the exit status."""
        sheets.draw(self.pictures, self.out / "sheets")
        texts = "\n".join(f"=== {name} {text}" for name, text in self.texts.items())
        (self.out / "text.txt").write_text(texts, encoding="utf-8")
        lines = [
            f"{problem}  [{pages[0]}{f' and {len(pages) - 1} more' * (len(pages) > 1)}]"
            for problem, pages in sorted(self.findings.items())
        ]
        lines += self._missed() if is_whole else []
        lines.append(f"{len(self.texts)} pages, {len(self.findings)} findings.")
        (self.out / "report.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")
        print(*lines, sep="\n")  # noqa: T201
        return int(bool(self.findings))
