"""A party on a running site, whose phones listen and post as their scripts do."""

import asyncio
import csv
import json
import re
from collections import Counter, defaultdict
from contextlib import ExitStack, asynccontextmanager, closing

from benchmarks.harness.client import allow_open_files, browsers
from benchmarks.harness.screens import Screen
from tests.support.serving import ROOT

# However slow the machine is, only a call of Stop! or the host closes the round.
LONG_ROUNDS = "from trivia.models import Room; Room.objects.update(seconds=3600, reading=0)"
JOINING_AT_ONCE = 20


class Phone(Screen):
    def __init__(self, browser, page, name):
        super().__init__(browser, page)
        self.name = name
        # What the site has acknowledged: a word for each field, and a verdict for each word.
        self.words, self.votes = {}, {}

    async def send(self, action, **fields):
        """The screen that the reply brings. It has a `message` if the site refused."""
        form = {"csrfmiddlewaretoken": self.page.field("csrfmiddlewaretoken"), **fields}
        headers = {"Accept": "application/json", "Origin": self.browser.origin}
        post = self.browser.session.post
        while True:
            async with post(f"{self.page.path}{action}/", data=form, headers=headers) as reply:
                body = await reply.text()
            if reply.status != 503:
                assert reply.status in {200, 409}, body
                return json.loads(body)
            await asyncio.sleep(1)

    async def press(self, button, step=""):
        screen = await self.send("buttons", button=button, step=step)
        assert "message" not in screen, screen["message"]
        return screen

    async def write(self, words, **more):
        """Send the words, which are by field. Return the reason if they were refused."""
        fields = {f"word{at}": word for at, word in words.items()}
        screen = await self.send("move", round=1, **fields, **more)
        if "message" not in screen:
            self.words |= words
        return screen.get("message")

    async def vote(self, digest, word, *, is_yes):
        screen = await self.send("seat", vote=f"{digest} {'yes' if is_yes else 'no'}")
        assert "message" not in screen, screen["message"]
        self.votes[word] = is_yes


@asynccontextmanager
async def party(site, game, players):
    """The phones of a party at its first question, with open streams. The first is the host's."""
    allow_open_files(3 * players + 100)
    async with browsers(site.url, [{}] * players) as (own, *others):
        form = await own.get("/party/")
        fields = {"ticket": form.field("ticket"), "game": game, "minutes": 5}
        lobby = await own.submit(form, "/party/", nickname="Player 0", **fields)
        pin, door = re.search(r"\?pin=(\d+)", lobby.text)[1], asyncio.Semaphore(JOINING_AT_ONCE)

        async def join(browser, name):
            async with door:
                page = await browser.get("/join/")
                return Phone(
                    browser, await browser.submit(page, "/join/", pin=pin, nickname=name), name
                )

        joined = (join(each, f"Player {at}") for at, each in enumerate(others, start=1))
        phones = [Phone(own, lobby, "Player 0"), *await asyncio.gather(*joined)]
        done = site.manage("shell", "--no-imports", "-c", LONG_ROUNDS)
        assert done.returncode == 0, done.stderr
        with ExitStack() as streams:
            for phone in phones:
                streams.enter_context(closing(await phone.listen()))
            await phones[0].press("next", "0-lobby")
            await everyone_reaches(phones, "1-asking")
            yield phones


async def everyone_reaches(phones, step):
    return [await phone.reaches(step) for phone in phones]


def letter_and_categories(phone):
    form = phone.parts["forms"]
    categories = re.findall(r'for="word\d"[^>]*>([^<]+)<', form)
    return re.search(r"Letter <b>(\w)", form)[1], categories


def listed_words(letter, categories):
    """Each category's words, from the starter lists' files, but for any that could be another."""
    files = [ROOT / "fixtures" / "stop" / f"{name.lower()}.txt" for name in categories]
    lists = [file.read_text(encoding="utf-8").replace("*", "").splitlines() for file in files]

    def keys(line):
        return [re.sub(r"\W", "", name).lower() for name in line.split("|")]

    times = Counter(key for lines in lists for line in lines for key in keys(line))
    plain = re.compile(rf"{letter}[a-z]+(?<!s)(?<!men)(?=\||$)")
    return [
        [
            found[0]
            for line in lines
            if (found := plain.match(line)) and all(times[key] == 1 for key in keys(line))
        ]
        for lines in lists
    ]


def ballot(parts):
    """The digest and the text of each word that a phone is asked about."""
    return re.findall(r'id="word-(\w+)".*?<b dir="auto">(.*?)</b>', parts["forms"])


def due_points(phones, listed):
    """What each field of each phone has earned, by the rules and what the site acknowledged."""
    givers = Counter(each for phone in phones for each in phone.words.items())
    margin = defaultdict(int)
    for phone in phones:
        for word, is_yes in phone.votes.items():
            margin[word] += 1 if is_yes else -1

    def points(at, word):
        counts = word in listed[at] or margin[word] + givers[at, word] - 1 > 0
        return counts * (15 if givers[at, word] == 1 else 10)

    return {
        phone.name: {at: points(at, word) for at, word in phone.words.items()} for phone in phones
    }


def due_cell(phone, categories, points):
    return "; ".join(
        f"{categories[at]}: {word}" + (f" (+{points[at]})" if points[at] else "")
        for at, word in sorted(phone.words.items())
    )


def points_shown(parts):
    return int(re.search(r'class="ladder"><li><b>\+(\d+)', parts["result"])[1])


async def report(host):
    """The rows of the CSV file, by nickname."""
    page = await host.browser.get(host.page.path.replace("rooms", "results", 1) + "report.csv")
    return {row[1]: row for row in list(csv.reader(page.text.splitlines()))[1:]}
