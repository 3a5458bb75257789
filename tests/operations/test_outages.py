"""Each thing that the site depends on fails, and comes back, under a running `serve`."""

import errno
import resource
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from tests.operations import programs
from tests.operations.visiting import PRICE_JOIN, Browser, assert_outage, live_room, run_task
from tests.support.serving import serve, wait_for

UNREACHABLE, FULL = "database cannot be reached", "disk is full"


def test_postgresql_restarted_in_the_middle_of_a_game(data_dir):
    with (
        programs.postgres() as database,
        serve(data_dir, DATABASE_URL=database.url) as site,
        Browser(site.url) as ada,
        Browser(site.url) as phone,
    ):
        ada.sign_up()
        game = ada.press(ada.start_game(), "answer/", choice=0)
        with live_room(ada, phone) as room:
            database.stop()
            assert_outage(ada.send_form(game, "answer/", choice=0), UNREACHABLE)
            assert_outage(ada.get(game.url), UNREACHABLE)
            assert_outage(ada.get("/api/trivia/v1/scores/high_scores"), UNREACHABLE)
            assert_outage(ada.post("/game/join", json=PRICE_JOIN), UNREACHABLE)
            assert ada.get("/healthz").status_code == 503
            wait_for(lambda: "rooms could not be read" in site.output, "the streams to notice")

            database.start()
            game = ada.press(game, "answer/", choice=0)
            assert "Game over" in ada.press(game, "answer/", choice=0).text
            room.play_a_question()
        run_task(site, "beat")


def test_redis_stopped_and_started(data_dir, tmp_path):
    with (
        programs.redis(tmp_path) as redis,
        serve(data_dir, "--no-tasks", DATABASE_URL="", REDIS_URL=redis.url) as site,
        Browser(site.url) as ada,
        Browser(site.url) as phone,
    ):

        def is_cached():
            ada.open("/api/trivia/v1/games/average_correct")
            ask = [programs.find("redis-cli"), "-u", redis.url, "info", "commandstats"]
            return "cmdstat_mget" in subprocess.check_output(ask, text=True)

        assert is_cached()
        redis.stop()
        ada.open("/api/trivia/v1/games/average_correct")
        assert "Redis failed" in site.output
        ada.sign_up()
        ada.move_in_every_game()
        ada.open("/leaderboards/")
        with live_room(ada, phone) as room:
            room.play_a_question()

        redis.start()
        wait_for(is_cached, "the site to use Redis again")


def test_the_mail_server_refusing(data_dir):
    variables = {"DATABASE_URL": "", "TRIVIA_REMINDER_IDLE_MINUTES": "0"}
    with (
        programs.smtp() as mailbox,
        serve(data_dir, EMAIL_URL=mailbox.url, **variables) as site,
        Browser(site.url) as ada,
    ):
        mailbox.is_refusing = True
        ada.sign_up()
        ada.start_game()
        run_task(site, "send_reminders")
        assert mailbox.refusals
        ada.move_in_every_game()

        mailbox.is_refusing = False
        run_task(site, "send_reminders")
        assert [mail["To"] for mail in mailbox.mails] == ["ada@example.org"]


@contextmanager
def filled(site):
    filler = site.data_dir / "filler"
    with pytest.raises(OSError, match=rf"Errno {errno.ENOSPC}\b"):
        filler.write_bytes(bytes(shutil.disk_usage(site.data_dir).total))
    yield
    filler.unlink()


@contextmanager
def limited(site):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    for process in site.processes():
        process.rlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    yield
    for process in site.processes():
        process.rlimit(resource.RLIMIT_FSIZE, before)


@pytest.fixture
def small_disk(started_once, tmp_path):
    """A data folder, and a way to leave its site no room: a full tmpfs, or else a size limit."""
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", folder]
    is_mounted = shutil.which("mount") and subprocess.run(mount, check=False).returncode == 0
    if not is_mounted and not hasattr(resource, "prlimit"):
        pytest.skip("A tmpfs cannot be mounted here, and there is no prlimit.")
    try:
        yield shutil.copytree(started_once, folder / "data"), filled if is_mounted else limited
    finally:
        if is_mounted:
            subprocess.run(["umount", "--lazy", folder], check=True)


def test_the_disk_full(small_disk):
    folder, no_room = small_disk
    with (
        serve(folder, DATABASE_URL="") as site,
        Browser(site.url) as ada,
        Browser(site.url) as phone,
    ):
        ada.sign_up()
        editor = ada.press(ada.open("/quizzes/"), title="Tonight")
        game = ada.press(ada.start_game(), "answer/", choice=0)
        with live_room(ada, phone) as room:
            with no_room(site):
                assert_outage(ada.send_form(game, "answer/", choice=0), FULL)
                user = {"user_name": "Bo", "email": "bo@example.org"}
                assert_outage(ada.post("/api/hangman/v1/user", json=user), FULL)
                # The small one fails as it is stored, and the large one as it arrives.
                assert_outage(ada.add_picture(editor, side=100), FULL)
                assert_outage(ada.add_picture(editor, side=1000), FULL)
                ada.open(game.url)
                wait_for(lambda: ada.get("/healthz").status_code == 503, "the health check to fail")
                assert ada.get("/healthz").json()["data_folder"] == "unwritable"

            wait_for(lambda: ada.get("/healthz").status_code == 200, "the health check to pass")
            game = ada.press(game, "answer/", choice=0)
            assert "Game over" in ada.press(game, "answer/", choice=0).text
            assert "added=1" in str(ada.add_picture(editor, side=100).url)
            room.play_a_question()
        run_task(site, "beat")
