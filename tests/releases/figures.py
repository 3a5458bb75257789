"""The figures that a site shows its players and hosts, read through its pages and downloads."""

import csv
import io
import json
import re

from tests.support.playing import Page, get
from trivia.games import GAMES
from trivia.models import Sitting

BOARDS = [board.slug for game in GAMES.values() for board in game.boards]
# The columns and the charts that the report's page has gained.
ADDED = rb'(?s)<(t[dh]|ul) [^>]*class="[^"]*report-(?:extra|spread)">.*?</\1>'


def read(browsers):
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
    }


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


def _report(host, key):
    download = host.get(f"/results/{key}/report.csv").getvalue().decode("utf-8-sig")
    page = host.get(f"/results/{key}/")
    page.content = re.sub(ADDED, b"", page.content)
    return {
        "page": Page(page).rows,
        "csv": list(csv.DictReader(io.StringIO(download))),
    }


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
