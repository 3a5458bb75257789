"""Hosting a room of many phones, with a check of what each screen shows."""

import asyncio
import csv
import html
import io
import json
import math
import re
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import ExitStack, asynccontextmanager, closing

from benchmarks.harness import wire
from benchmarks.harness.client import Browser
from benchmarks.harness.results import Failure
from benchmarks.harness.runs import together
from benchmarks.harness.screens import Screen

SECONDS = 20
JOINING_AT_ONCE = 50
SETTLE_SECONDS_FOR_EACH_PHONE = 0.0005
CHOICE = re.compile(r'name="choice" value="\d+"[^>]*>(.*?)</button>')
# Half the phones type one of these. Each of the others types an answer of its own.
COMMON_ANSWERS = ("Monet", "claude monet", "Claude Mnoet", "Degas")


def for_99_percent(seconds: Sequence[float]) -> float:
    return sorted(seconds)[math.ceil(0.99 * len(seconds)) - 1]


@asynccontextmanager
async def open_room(
    host: Browser, rounds: int, kind: type["Room"] | None = None, players: int = 0
) -> AsyncIterator["Room"]:
    form, kind = await host.get("/host/"), kind or Room
    options = {"rounds": rounds, "seconds": SECONDS, "reading": 0, **kind.options(players)}
    page = await host.submit(form, "/host/", ticket=form.field("ticket"), **options)
    with ExitStack() as streams:
        yield kind(Screen(host, page), streams)


def _answer_to(stage: str, turn: int) -> tuple[str, dict[str, object]]:
    """Return an answer's text, and the fields that send it."""
    if texts := CHOICE.findall(stage):
        choice = turn % len(texts)
        return html.unescape(texts[choice]), {"choice": choice}
    if 'name="text"' not in stage:
        raise Failure(f"A question came as {stage!r}.")
    text = f"Painter {turn}" if turn % 2 else COMMON_ANSWERS[turn // 2 % len(COMMON_ANSWERS)]
    return text, {"text": text, "echo": "yes"}


def is_in_report(text: str, cell: str) -> bool:
    # The report puts an apostrophe before what a spreadsheet would take for a formula.
    return cell in {text, f"'{text}"}


class Room:
    """A classic room, with questions from the bank."""

    # Every phone shows this at a reveal.
    TOTAL = "in total"

    def __init__(self, host: Screen, streams: ExitStack) -> None:
        self.host, self._streams = host, streams
        self.phones: dict[str, Screen] = {}
        # This maps each nickname to the texts of the answers that it sent.
        self.sent: dict[str, list[str]] = defaultdict(list)
        self.round = 0
        self._step = "0-lobby"
        # Each phone's parts when the question came.
        self._asked: list[dict[str, str]] = []

    @classmethod
    def options(cls, players: int) -> dict[str, str | int]:
        """The fields of the form that opens such a room, for that many players."""
        return {}

    @property
    def answers_due(self) -> int:
        return self.round * len(self.phones)

    async def fill(self, phones: list[Browser]) -> float:
        """Return the seconds until every phone had its page and had opened its stream."""
        pin = re.findall(r"PIN <b>(\d+)", self.host.page.expect("PIN <b>").text)[0]
        join_limit = asyncio.Semaphore(JOINING_AT_ONCE)

        async def join(phone: Browser, nickname: str) -> None:
            async with join_limit:
                form = await phone.get("/join/")
                page = await phone.submit(form, "/join/", pin=pin, nickname=nickname)
            screen = self.phones[nickname] = Screen(phone, page.expect(nickname))
            self._streams.enter_context(closing(await screen.listen()))
            await screen.reaches(self._step)

        self._streams.enter_context(closing(await self.host.listen()))
        started = time.perf_counter()
        await together(join(phone, f"Player {number}") for number, phone in enumerate(phones))
        return time.perf_counter() - started

    async def ask(self) -> list[float]:
        """Press Next. Return the seconds until each phone had the question."""
        self.round += 1
        # The connections of the last burst, ours or the floor's, are still being closed.
        await asyncio.sleep(SETTLE_SECONDS_FOR_EACH_PHONE * len(self.phones))
        pressed = time.perf_counter()
        await self._press("next", f"{self.round}-asking")
        # The messages are parsed only once they have had time to arrive.
        await asyncio.sleep(SETTLE_SECONDS_FOR_EACH_PHONE * len(self.phones))
        received = [await phone.reaches(self._step) for phone in self.phones.values()]
        self._asked = [each.parts for each in received]
        return [each.at - pressed for each in received]

    async def answer(self) -> float:
        """Every phone answers at once. Return the seconds until all were acknowledged."""
        seconds = await self._burst((each["stage"], at) for at, each in enumerate(self._asked))
        self._step = f"{self.round}-reveal"
        await self._expect_everywhere(self.TOTAL)
        return seconds

    async def _burst(self, forms: Iterable[tuple[str, int]]) -> float:
        """`forms` has each phone's question, and a number that decides its answer."""
        url, requests = self.host.browser.origin, []
        for (nickname, phone), (form, number) in zip(self.phones.items(), forms, strict=True):
            if f'name="round" value="{self.round}"' not in form:
                raise Failure(f"Question {self.round} came as {form!r}.")
            text, fields = _answer_to(form, number + self.round)
            self.sent[nickname].append(text)
            requests.append(phone.request(f"{phone.page.path}answer/", round=self.round, **fields))
        replies, seconds = await wire.burst(url, requests)
        for (*_earlier, text), reply in zip(self.sent.values(), replies, strict=True):
            is_read = reply.status == 200 and text.encode() in reply.body
            if not (is_read if "echo" in fields else reply.status == 204):
                raise Failure(f"The answer {text!r} got {reply.status}: {reply.body[:200]!r}")
        return seconds

    async def end(self) -> int:
        """End the game, and return how many answers are missing or wrong in the report."""
        await self._press("end", f"{self.round}-ended")
        await self._expect_everywhere("Game over")
        if not self.round:
            return 0
        podium = (await self.host.browser.get(self.host.page.path)).expect("report.csv")
        report = await self.host.browser.get(re.findall(r'"([^"]+report\.csv)"', podium.text)[0])
        headings, *rows = csv.reader(io.StringIO(report.text))
        first = next((at for at, each in enumerate(headings) if each.startswith("1. ")), None)
        if first is None:
            raise Failure(f"The report has no questions, only {headings}.")
        end = headings.index("percent")
        return self.answers_due - self._kept({row[1]: row[first:end] for row in rows})

    def _kept(self, rows: dict[str, list[str]]) -> int:
        """How many of the report's answers are as they were sent. `rows` is by name."""
        return sum(
            is_in_report(text, cell)
            for nickname, texts in self.sent.items()
            for text, cell in zip(texts, rows.get(nickname, ()), strict=False)
        )

    async def _press(self, button: str, leads_to: str) -> None:
        fields = {"button": button, "step": self._step}
        self._step = json.loads(await self.host.post(self.host.page.path, fields, status=200))[
            "step"
        ]
        if self._step != leads_to:
            raise Failure(f"{button} led to {self._step}, not {leads_to}.")

    async def _expect_everywhere(self, text: str, part: str = "result") -> None:
        await self.host.reaches(self._step)
        for phone in self.phones.values():
            if text not in (shown := (await phone.reaches(self._step)).parts[part]):
                raise Failure(f"At {self._step} a phone showed {shown!r}.")


class TypedRoom(Room):
    """It plays the quiz of `seeding/typed_quiz.py`."""

    @classmethod
    def options(cls, players: int) -> dict[str, str | int]:
        return {"quiz": "typed"}
