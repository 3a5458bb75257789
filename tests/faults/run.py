"""The run itself: play under kills, check, then restore the backup elsewhere and check that."""

import os
import time
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from math import inf
from pathlib import Path
from random import Random

from tests.faults import api, players
from tests.faults.browser import Over, Venue, Violation
from tests.faults.ledger import Ledger
from tests.faults.sites import Victim, empty_site
from tests.support.serving import wait_for

# Counted in moves, so that a slow machine plays as much as a fast one.
MOVES_BETWEEN_KILLS = (10, 60)
# After one kill in five, the site is killed again while it starts.
KILLED_WHILE_STARTING = 5


@dataclass
class Archive:
    path: Path
    began: float
    ended: float


@dataclass
class Checked:
    """One site, once its data is checked and its games resumed."""

    title: str
    moves: int
    people: int
    resumed: int
    ledger: Ledger


@dataclass
class Run:
    folder: Path
    seed: int
    kills: int = 0
    kills_while_starting: int = 0
    acknowledged: Counter = field(default_factory=Counter)
    lost_replies: int = 0
    checked: list = field(default_factory=list)
    violations: list = field(default_factory=list)
    site: Victim | None = None
    crib: dict | None = None
    token: str = ""

    def play_under_kills(self, kills):
        """Returns the ledger and the backup that was taken meanwhile. The site is left dead."""
        rng, site = Random(self.seed), self.site
        site.start()
        venue = Venue({}, url=site.url_once_ready())
        with ThreadPoolExecutor(max_workers=32) as threads:
            try:
                crib = threads.submit(site.read, "stored.crib")
                self.token = api.sign_up(venue, rng)
                pastimes = players.pastimes(venue, self.seed, self.token)
                venue.crib = self.crib = crib.result()
                for pastime in pastimes:
                    threads.submit(self._keep_playing, pastime)
                for number in range(kills):
                    if number == kills // 2:
                        wait_for(lambda: self._all_have_played(venue), "a move in every game")
                        backup = threads.submit(self._back_up, site)
                    if number == kills - 1:
                        backup.result()
                        wait_for(lambda: self._has_revealed(venue), "a pub quiz's first reveal")
                    self._let_play(venue.ledger, rng)
                    venue.url = None
                    site.kill()
                    self.kills += 1
                    if number < kills - 1:
                        venue.url = self._restart(rng)
            finally:
                venue.url, venue.is_over = None, True
                site.kill()
        self.acknowledged, self.lost_replies = venue.ledger.acknowledged(), len(venue.lost_replies)
        return venue.ledger, backup.result()

    def _let_play(self, ledger, rng):
        enough = len(ledger.moves) + rng.randint(*MOVES_BETWEEN_KILLS)
        wait_for(lambda: self.violations or len(ledger.moves) >= enough, "more moves")
        time.sleep(rng.uniform(0, 0.2))

    def _restart(self, rng):
        if self.kills % KILLED_WHILE_STARTING == 2:
            self.site.start()
            time.sleep(rng.uniform(0.3, 1.5))
            self.site.kill()
            self.kills_while_starting += 1
        self.site.start()
        return self.site.url_once_ready()

    def _all_have_played(self, venue):
        moved = {
            move.label
            for move in list(venue.ledger.moves)
            if move.is_acknowledged and move.slot.startswith(("answer", "guess", "check"))
        }
        return self.violations or moved >= set(players.LABELS)

    def _has_revealed(self, venue):
        return self.violations or any(m.slot.endswith("-reveal") for m in list(venue.ledger.moves))

    def _keep_playing(self, pastime):
        try:
            while True:
                pastime()
        except Over:
            pass
        except Violation as violation:
            self.violations.append(f"In play: {violation}")
        except Exception:  # noqa: BLE001 - a player who drops out must not go unnoticed
            self.violations.append(f"In play: {traceback.format_exc()}")

    def _back_up(self, site):
        path, began = site.folder / "backup", time.monotonic()
        site.manage("backup", str(path))
        return Archive(path, began, time.monotonic())

    def check(self, title, site, ledger, began=inf, ended=inf):
        """Audit a site that is down, start it, resume its games, kill it and audit it again."""
        before = site.read("audit.everything")
        found = before["violations"] + ledger.violations(before["facts"], began, ended)
        site.start()
        venue = Venue(self.crib, ledger.settled(before["facts"]), site.url_once_ready())
        found += players.resume(venue, self.seed, self.token, before)
        site.kill()
        after = site.read("audit.everything")
        found += after["violations"] + venue.ledger.violations(after["facts"])
        self.violations += [f"{title}: {v}" for v in dict.fromkeys(found + site.logged_errors())]
        counts = (len(before[name]) for name in ("facts", "people", "unfinished"))
        self.checked.append(Checked(title, *counts, venue.ledger))
        return venue.ledger

    def restore_in_turn(self, ledger, archive, on_postgres):
        """Restore on each kind of database in turn, each from a backup of the one before."""
        source = self.site
        for number, is_postgres in enumerate(on_postgres, start=1):
            with empty_site(self.folder / f"restored-{number}", on_postgres=is_postgres) as site:
                site.manage("restore", str(archive.path))
                title = f"Restored from {source.database} to {site.database}"
                ledger = self.check(title, site, ledger, archive.began, archive.ended)
                if number < len(on_postgres):
                    source, archive = site, self._back_up(site)


@contextmanager
def fault_run(folder, *, kills, seed, on_sqlite=False):
    """Yields the finished `Run`, while its first site's database still exists."""
    has_postgres = bool(os.environ.get("DATABASE_URL"))
    on_postgres = has_postgres and not on_sqlite
    with empty_site(folder / "played", on_postgres=on_postgres) as site:
        run = Run(folder, seed, site=site)
        try:
            ledger, archive = run.play_under_kills(kills)
            run.check(f"Killed on {site.database}", site, ledger)
            there_and_back = [not on_postgres, on_postgres] if has_postgres else [False]
            run.restore_in_turn(ledger, archive, there_and_back)
        except Violation as violation:
            run.violations.append(str(violation))
        yield run
