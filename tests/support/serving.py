"""Runs the real `serve` command on a free loopback port.

    with serve(tmp_path / "data", TRIVIA_SIGNUP="closed") as site:
        httpx.get(site.url)

The site has a database of its own, of the same kind as the test run's. A first start is slow,
so a test that is not about it passes `prepared=True`.
"""

import atexit
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext, suppress
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import psutil

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
PATIENCE_SECONDS = 90


def wait_for(condition, what="the condition"):
    """Poll until `condition()` is truthy, and return its value."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.1)
    return value


def environment(data_dir, **variables):
    """This process's environment, with no setting of the site's but those given."""
    settings = ("TRIVIA_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "EMAIL_URL", "KAFKA_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(settings)}
    return {**inherited, "TRIVIA_DATA_DIR": str(data_dir), **variables}


def manage(data_dir, *arguments, **variables):
    """Run a management command to its end."""
    return subprocess.run(
        [*MANAGE, *arguments],
        env=environment(data_dir, **variables),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        check=False,
    )


@contextmanager
def own_stores():
    """The variables for an empty database and cache, of the kinds that this test run uses."""
    # Redis can be shared: each site's keys have a prefix of their own.
    variables = {"REDIS_URL": os.environ.get("REDIS_URL", "")}
    if not (url := os.environ.get("DATABASE_URL")):
        yield variables
        return
    import psycopg  # noqa: PLC0415 - an extra

    name = f"test_served_{secrets.token_hex(6)}"
    parts = urlsplit(url)
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        try:
            yield {**variables, "DATABASE_URL": f"postgres://{parts.netloc}/{name}?{parts.query}"}
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


def alive(processes):
    """Those that still run. A zombie has ended, though nothing has collected it yet."""
    running = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                running.append(process)
    return running


class Site:
    """A running command, with what it has printed."""

    def __init__(self, command, data_dir, variables, log):
        self.data_dir = data_dir
        self.variables = variables
        self.log = log
        self.url = None  # With no trailing slash.
        with log.open("wb") as output:
            self.process = psutil.Popen(
                command,
                env=environment(data_dir, **variables),
                cwd=log.parent,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def admin_link(self):
        found = re.search(r"one-time link: (\S+)", self.output)
        return found and found[1]

    def wait_until_ready(self):
        wait_for(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, "the site")
        assert self.process.poll() is None, self.output
        self.url = re.findall(r"(?:running at|Listening on) (\S+)/", self.output)[-1]

    def manage(self, *arguments):
        """Run another command on this site's data."""
        return manage(self.data_dir, *arguments, **self.variables)

    def processes(self):
        return [psutil.Process(self.process.pid), *self.process.children(recursive=True)]

    def stop(self):
        if self.process.poll() is not None:
            return
        processes = self.processes()
        self.process.terminate()
        try:
            self.process.wait(PATIENCE_SECONDS)
        finally:
            for process in alive(processes):
                process.kill()


@contextmanager
def launch(command, data_dir, **variables):
    """Start any command that keeps running, and stop it afterwards."""
    with tempfile.TemporaryDirectory() as folder:
        site = Site(command, data_dir, variables, Path(folder) / "output.log")
        try:
            yield site
        finally:
            site.stop()
            sys.stdout.write(site.output)  # pytest shows it if the test fails.


@contextmanager
def serve(data_dir=None, *options, program=MANAGE, prepared=False, **variables):
    """Start `serve`, on a temporary data folder unless given one, and wait until it answers.

    With `prepared`, an empty folder of a site on SQLite is filled from an earlier first start.
    """
    with (
        nullcontext(data_dir) if data_dir else tempfile.TemporaryDirectory() as name,
        nullcontext({}) if "DATABASE_URL" in variables else own_stores() as stores,
    ):
        folder, variables = Path(name), stores | variables
        if prepared and not variables.get("DATABASE_URL") and not any(folder.glob("*")):
            # With a key of its own, a site has its own prefix in Redis.
            own_key = shutil.ignore_patterns("secret_key")
            shutil.copytree(after_first_start(), folder, ignore=own_key, dirs_exist_ok=True)
        with launch([*program, "serve", "--port=0", *options], folder, **variables) as site:
            site.wait_until_ready()
            yield site


@cache
def after_first_start():
    """The data folder of a site on SQLite that has started once. Copy it; don't change it."""
    folder = Path(tempfile.mkdtemp(prefix="triviasite-started-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    with serve(folder, "--no-tasks", DATABASE_URL=""):
        return folder


def submit(client, page, path, **fields):
    """Post a form of `page`, as an httpx client that follows redirects."""
    token = re.search(r'name="csrfmiddlewaretoken" value="([^"]+)"', page.text)[1]
    return client.post(path, data={"csrfmiddlewaretoken": token, **fields}).raise_for_status()


def play_a_game(client, rounds=3):
    """Play clue trivia to its end, always taking the first choice. Returns the last page."""
    page = submit(client, client.get("/trivia/"), "/trivia/", rounds=rounds)
    game = page.url.path
    for number in range(1, rounds + 1):
        page = submit(client, page, f"{game}answer/", round=number, choice=0)
    assert "Game over" in page.text
    return page
