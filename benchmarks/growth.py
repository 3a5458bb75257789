"""How much slower each page is on a site a hundred times the size, or in a large group."""

import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from statistics import median

from benchmarks.harness.client import Browser, browsers
from benchmarks.harness.results import Figure, Target
from benchmarks.harness.runs import alternate
from benchmarks.harness.sites import OURS, new_site
from benchmarks.playing import play_clues

LARGE = 100_000
SMALL = LARGE // 100
LARGE_GROUP = 1000
# This is one full page of the gradebook, so that both sides draw as much.
SMALL_GROUP = 50
# Each run views every page this many times, and plays this many games.
VIEWS = 15
GAMES = 7
TARGET = Target(at_most=1.5)
OWN_ROW = 'class="is-me"'

# This maps the name of each measurement to its median in one run.
Milliseconds = dict[str, float]


async def run() -> list[Figure]:
    async with _grown_site(SMALL) as small, _grown_site(LARGE) as large:
        pairs = await alternate(large, small)
    return [*_figures(pairs), *await run_groups()]


async def run_groups() -> list[Figure]:
    async with _group_site(SMALL_GROUP) as small, _group_site(LARGE_GROUP) as large:
        return _figures(await alternate(large, small))


def _figures(pairs: list[tuple[Milliseconds, Milliseconds]]) -> list[Figure]:
    return [
        Figure.of_ratio(name, [(ours[name], base[name]) for ours, base in pairs], "ms", TARGET)
        for name in pairs[0][0]
    ]


@asynccontextmanager
async def _grown_site(size: int) -> AsyncIterator[Callable[[], Awaitable[Milliseconds]]]:
    """Serve a site of the given size, and yield a function that measures one run on it."""
    print(f"Building a site of {size:,} players", file=sys.stderr)
    with new_site(OURS) as site:
        seeded = await site.seed("grown", size)
        with site.serve() as server:

            async def one_run() -> Milliseconds:
                cookies = [seeded["regulars"].pop(), seeded["admin"]]
                async with browsers(server.url, cookies) as (player, admin):
                    return await _visit(player, admin, seeded["leaders"])

            yield one_run


@asynccontextmanager
async def _group_site(size: int) -> AsyncIterator[Callable[[], Awaitable[Milliseconds]]]:
    print(f"Building a group of {size:,} members", file=sys.stderr)
    with new_site(OURS) as site:
        seeded = await site.seed("group", size)
        with site.serve() as server:

            async def one_run() -> Milliseconds:
                async with browsers(server.url, [seeded["owner"], {}]) as (owner, visitor):
                    seconds = {
                        "Gradebook": await _view(owner, seeded["gradebook"], "member0000"),
                        "Public league": await _view(visitor, seeded["league"], "Night 100"),
                    }
                return {name: 1000 * median(samples) for name, samples in seconds.items()}

            yield one_run


async def _visit(player: Browser, admin: Browser, leaders: dict[str, str]) -> Milliseconds:
    # Pages are measured first, because playing would move the player from the middle of the table.
    pages = {
        f"Leaderboard {slug}": await _view(player, f"/leaderboards/{slug}/", leader, OWN_ROW)
        for slug, leader in leaders.items()
    }
    pages["History"] = await _view(player, "/history/", 'href="/trivia/')
    pages["Admin's question list"] = await _view(admin, "/admin/trivia/question/", "/change/")
    games = [await play_clues(player) for _ in range(GAMES)]
    seconds = {
        "Starting a game": [game.start for game in games],
        "A turn": [turn for game in games for turn in game.turns],
        **pages,
    }
    return {name: 1000 * median(samples) for name, samples in seconds.items()}


async def _view(browser: Browser, path: str, *texts: str) -> list[float]:
    return [(await browser.get(path)).expect(*texts).seconds for _ in range(VIEWS)]
