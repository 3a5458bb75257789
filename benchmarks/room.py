"""A full room: joining, how soon a question arrives, how fast answers are stored, and memory."""

import sys
from dataclasses import dataclass, replace
from itertools import count

from benchmarks.floor import answers as bare
from benchmarks.harness import wire
from benchmarks.harness.client import Browser, allow_open_files, browsers
from benchmarks.harness.results import Failure, Figure, Target
from benchmarks.harness.runs import alternate, seconds_for, together
from benchmarks.harness.sites import FLOOR, OURS, Server, new_site
from benchmarks.hosting import Room, TypedRoom, for_99_percent, open_room
from benchmarks.team_rooms import PubQuiz, TeamsRoom

PLAYERS = 1000
QUESTIONS = 10
FLOOR_CLIENTS = 50
JOINS_TARGET = Target(at_most=3)
NEXT_TARGET = Target(at_most=0.02)
ANSWERS_TARGET = Target(at_least=0.4)
MAX_MEGABYTES = 500
# Each kind of room, by what its rows begin with.
KINDS = {"": Room, "Typed: ": TypedRoom, "Teams: ": TeamsRoom, "Pub quiz: ": PubQuiz}

_rounds = count(1)


@dataclass(frozen=True)
class Floor:
    """The baselines. Our site is suspended while each is measured."""

    server: Server
    ours: Server
    sessions: list[dict[str, str]]
    devices: list[str]

    async def seconds_for_pages(self, pages: int) -> float:
        async def load(client: Browser, share: int) -> None:
            for _ in range(share):
                (await client.get("/")).expect('name="moves"')

        async with browsers(self.server.url, self.sessions) as clients:
            with self.ours.paused():
                # This first load opens the connections and warms the server up.
                await together(load(client, 1) for client in clients)
                shares = (len(range(at, pages, len(clients))) for at in range(len(clients)))
                return await seconds_for(*map(load, clients, shares))

    async def seconds_for_answers(self) -> float:
        # Masking a CSRF secret with these letters leaves it as it is.
        form = {"csrfmiddlewaretoken": "a" * 64, "round": next(_rounds), "choice": 0}
        jars = ({"csrftoken": "a" * 32, "device": device} for device in self.devices)
        requests = [wire.request(self.server.url, bare.PATH, jar, form) for jar in jars]
        with self.ours.paused():
            replies, seconds = await wire.burst(self.server.url, requests)
        if any(reply.status != 204 for reply in replies):
            raise Failure("The bare handler refused an answer.")
        return seconds


async def run(players: int = PLAYERS) -> list[Figure]:
    return [
        replace(figure, measure=prefix + figure.measure)
        for prefix, kind in KINDS.items()
        for figure in await _run(players, kind)
    ]


async def _run(players: int, kind: type[Room]) -> list[Figure]:
    with new_site(OURS) as site, new_site(FLOOR) as floor_site:
        cookies = await site.seed("typed_quiz", QUESTIONS)
        sessions = await floor_site.seed("floor", FLOOR_CLIENTS)
        devices = await floor_site.seed("floor_seats", players)
        with site.serve() as server:
            # The limit is raised after our server starts, so that it has to raise its own.
            allow_open_files(3 * players + 200)
            with floor_site.serve() as floor_server:
                floor = Floor(floor_server, server, sessions, devices)
                async with (
                    browsers(server.url, [*cookies, *[{}] * players]) as (host, *phones),
                    open_room(host, QUESTIONS, kind, players) as room,
                ):
                    print(f"{players:,} joined in {await room.fill(phones):.1f} s", file=sys.stderr)
                    figures = await _play(room, floor)
                if kind is not TypedRoom:  # Its joins are those of the first room.
                    figures.append(await _joins(cookies, floor, kind))
                return figures


async def _joins(cookies: list[dict[str, str]], floor: Floor, kind: type[Room]) -> Figure:
    async def ours() -> float:
        async with (
            browsers(floor.ours.url, [*cookies, *[{}] * PLAYERS]) as (host, *phones),
            open_room(host, 1, kind, PLAYERS) as room,
        ):
            seconds = await room.fill(phones)
            await room.end()
        return seconds

    allow_open_files(3 * PLAYERS)
    pairs = await alternate(ours, lambda: floor.seconds_for_pages(PLAYERS))
    return Figure.of_ratio(f"{PLAYERS:,} joins", pairs, "s", JOINS_TARGET)


async def _play(room: Room, floor: Floor) -> list[Figure]:
    players, megabytes = len(room.phones), [floor.ours.megabytes()]
    arrivals, rates = [], []
    await floor.seconds_for_answers()  # This warms the bare handler up.
    for _pair in range(QUESTIONS // 2):
        slower = 0.0
        for _question in range(2):
            out, stored = for_99_percent(await room.ask()), await room.answer()
            print(f"Question out in {out:.3f} s, answers stored in {stored:.2f} s", file=sys.stderr)
            slower = max(slower, out)
            megabytes.append(floor.ours.megabytes())
            rates.append((players / stored, players / await floor.seconds_for_answers()))
        arrivals.append((1000 * slower, 1000 * await floor.seconds_for_pages(players)))
    lost = await room.end()
    peak = max(*megabytes, floor.ours.megabytes())
    return [
        Figure(f"Answers lost, of {room.answers_due:,}", f"{lost}", target="none", met=not lost),
        Figure.of_ratio("Answers stored", rates, "a second", ANSWERS_TARGET),
        Figure.of_ratio(f"Next to 99% of {players:,}", arrivals, "ms", NEXT_TARGET),
        Figure(
            "Peak memory",
            f"{peak:.0f} MB",
            target=f"under {MAX_MEGABYTES} MB",
            met=peak < MAX_MEGABYTES,
        ),
    ]
