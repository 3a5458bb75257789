"""Parties go on after the site is killed in a question, in a vote and in a reveal."""

import html
import os
import re

from tests.faults.sites import empty_site
from tests.operations.partying import LONG_ROUNDS
from tests.operations.visiting import Browser
from tests.support.serving import wait_for


class Phone:
    """It keeps its cookies when the site comes back on another port."""

    def __init__(self, site, path, **fields):
        self.site, self.cookies = site, {}
        with self.browser() as browser:
            self.page = browser.press(browser.open(path), **fields)
            self.cookies = browser.cookies

    def browser(self):
        return Browser(self.site.url_once_ready(), cookies=self.cookies)

    def send(self, action, **fields):
        with self.browser() as browser:
            browser.press(self.page, action, **fields)

    def screen(self):
        with self.browser() as browser:
            return html.unescape(browser.open(self.page.url.path).text)

    def find(self, pattern):
        return re.findall(pattern, self.screen())

    @property
    def step(self):
        return self.find('data-step="([^"]+)"')[0]


def party(site, game):
    host = Phone(site, "/party/", game=game, minutes=5, nickname="Hal")
    return host, Phone(site, "/join/", pin=host.find(r"\?pin=(\d+)")[0], nickname="Ann")


def restart(site):
    site.kill()
    site.start()


def test_acknowledged_letters_words_and_votes_survive_kills(tmp_path):
    with empty_site(tmp_path / "site", on_postgres=bool(os.environ.get("DATABASE_URL"))) as site:
        site.start()
        (hal, ann), (guesser, _idle) = party(site, "stop"), party(site, "hangman")
        site.manage("shell", "--no-imports", "-c", LONG_ROUNDS)
        for host in (hal, guesser):
            host.send("buttons/", button="next", step="0-lobby")
        letter = hal.find(r"Letter <b>(\w)")[0]
        hal.send("move/", round=1, word0=f"{letter}qzx", word1=f"{letter}qzy")
        for guess in "EQ":
            guesser.send("move/", round=1, letter=guess)
        board = guesser.find(r'(?s)<p class="mystery".*</button>')

        restart(site)
        assert guesser.find(r'(?s)<p class="mystery".*</button>') == board
        assert hal.find('<span data-saved="(.+?)"') == [f"{letter}qzx", f"{letter}qzy"]
        hal.send("buttons/", button="reveal", step="1-asking")
        # The pause keeps the vote open, however long the site takes to start.
        hal.send("buttons/", button="pause")
        first, _second = ann.find(r'value="(\w+ yes)"')
        ann.send("seat/", vote=first)

        restart(site)
        assert ann.find(r'is-yes" name="vote" value="(.+?)"') == [first]
        hal.send("buttons/", button="next", step="1-voting")

        restart(site)
        wait_for(lambda: ann.step == "2-asking", "the room to go on by itself")
        hal.send("buttons/", button="end")
        assert hal.find(r"<b>(\d+)</b> in total") == ["15"]
        assert site.logged_errors() == []
