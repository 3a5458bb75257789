"""The figures that a site shows its players and hosts, read through its pages and downloads.

A record holds only the figures that its release could read, and `as_recorded` leaves out the rest.
"""

import csv
import io
import json
import re
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from PIL import Image

from tests.support.playing import Page, get, post
from trivia.games import GAMES
from trivia.models import Group, Quiz, Sitting

BOARDS = [board.slug for game in GAMES.values() for board in game.boards]
# The columns and the charts that the report's page has gained since release 0.1.0.
ADDED = rb'(?s)<(t[dh]|ul) [^>]*class="[^"]*report-(?:extra|spread)">.*?</\1>'
PRIVACY_CHOICES = ("privacy_notice", "legal_notice", "leaderboards_need_account", "report_days")


def read(browsers, notes):
    """`browsers` has a client for each account, by its name."""
    host = browsers["Host 1"]
    return {
        "reports": {each.key: _report(host, each.key) for each in Sitting.objects.all()},
        "leaderboards": {slug: get(host, f"/leaderboards/{slug}/").rows[1:] for slug in BOARDS},
        "history": {name: _history(browser) for name, browser in browsers.items()},
        "data": {
            name: json.loads(response.getvalue())
            for name, browser in browsers.items()
            if (response := browser.get("/accounts/data/")).status_code == 200
        },
        "bank": _bank(),
        "quizzes": {each.key: _quiz(browsers, each) for each in Quiz.objects.all()},
        "groups": {each.key: _group(host, each) for each in Group.objects.all()},
        "phones": {name: _phone(**phone) for name, phone in notes.get("phones", {}).items()},
        "site": _site(browsers["Admin 1"]) if "Admin 1" in browsers else None,
    }


def browser_with(cookies):
    client = Client()
    client.cookies.load(cookies)
    return client


def whole_quiz(data):
    """What a whole-quiz file holds. An import encodes a picture again, so only its size counts."""
    contents = {}
    with ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            if name.endswith(".json"):
                contents[name] = json.loads(archive.read(name))
            elif name.endswith(".webp"):
                contents[name] = list(Image.open(io.BytesIO(archive.read(name))).size)
            elif not name.endswith("/"):
                contents[name] = sha256(archive.read(name)).hexdigest()
    return contents


def on_screen(browser, url):
    """The points and places on a room's big screen, or on a phone."""
    html = get(browser, url).html
    return re.findall(r"<li><b>(\+?\d+)</b>", html) or [
        " ".join(row) for row in re.findall(r'">(\d+)</span> <bdi>(.*?)</bdi> <b>(\d+)</b>', html)
    ]


def as_recorded(found, recorded):
    """`found` without the fields that later releases have added."""
    if isinstance(found, dict) and isinstance(recorded, dict):
        return {key: as_recorded(found[key], recorded[key]) for key in recorded if key in found}
    if isinstance(found, list) and isinstance(recorded, list) and len(found) == len(recorded):
        if found and isinstance(found[0], list) and found[0][:1] == ["rank"]:
            # A report's rows have gained columns at the end.
            found = [row[: len(recorded[0])] for row in found]
        return [as_recorded(*pair) for pair in zip(found, recorded, strict=True)]
    return found


def _download(browser, address):
    response = browser.get(address)
    assert response.status_code == 200, address
    return response.getvalue()


def _rows(data):
    """Each row is keyed by its columns' names, so a column that is renamed or gone is noticed."""
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def _report(host, key):
    page = host.get(f"/results/{key}/")
    page.content = re.sub(ADDED, b"", page.content)
    return {"page": Page(page).rows, "csv": _rows(_download(host, f"/results/{key}/report.csv"))}


def _bank():
    with TemporaryDirectory() as folder:
        path = Path(folder, "bank.csv")
        call_command("export_questions", str(path), stdout=io.StringIO(), stderr=io.StringIO())
        return {row["question"]: row for row in _rows(path.read_bytes())}


def _quiz(browsers, quiz):
    owner = browsers[quiz.owner.username]
    address, questions = quiz.get_absolute_url(), quiz.questions.all()
    files = [
        *(each.picture.url for each in questions if each.picture),
        *(reverse("clip", args=[each.clip.name]) for each in questions if each.clip),
    ]
    return {
        "csv": _rows(_download(owner, f"{address}export.csv")),
        "zip": whole_quiz(_download(owner, f"{address}export.zip")),
        "files": {file: sha256(_download(owner, file)).hexdigest() for file in files},
        "link": quiz.share_key and quiz.title in get(owner, f"/quizzes/shared/{quiz.share_key}/"),
    }


def _group(host, group):
    address = group.get_absolute_url()
    league = get(Client(), f"/league/{group.league_key}/").rows[1:]
    return {
        "gradebook": _rows(_download(host, f"{address}gradebook.csv")),
        "codes": _rows(_download(host, f"{address}codes.csv")),
        "league": [re.findall(r"-?\d+", " ".join(row)) for row in league],
        "members": {each.code: _member(host, each) for each in group.members.all()},
    }


def _member(host, member):
    own_page = post(Client(), "/join/", pin=member.code)
    forms = (
        get(host, f"/assignments/{each.assignment.key}/members/{member.pk}/").fields
        for each in member.extensions.order_by("pk")
    )
    return {
        "is_let_in": own_page.url == "/me/" and member.name in own_page,
        "extensions": [[fields["closes_at"], fields["extra_minutes"]] for fields in forms],
    }


def _phone(url, cookies):
    """A phone needs no session. It shows its votes on words, or its team's answers."""
    html = get(browser_with(cookies), url).html
    return {
        "votes": re.findall(r'is-(?:yes|no)" name="vote" value="(\w+ \w+)"', html),
        "written": re.findall(r'<b dir="auto">(.*?)</b>', html),
    }


def _site(admin):
    fields = get(admin, "/admin/privacy/").fields
    nights = get(admin, "/admin/status/").fields.get("nights")
    return {name: fields.get(name) for name in PRIVACY_CHOICES} | {"nights": nights}


def _history(browser):
    """For each game that the history links to, the answers and points on its page."""
    keys = {game: None for _, game in get(browser, "/history/").links if _is_game(game)}
    return {
        game: [
            " ".join(re.sub(r"<.*?>", " ", each).split())
            for each in re.findall(r"<dd>(.*?)</dd>", get(browser, game).html)
        ]
        for game in keys
    }


def _is_game(address):
    return re.fullmatch(r"/(trivia|timed|hangman|stop|price)/[\w-]{22}/", address)
