"""The manual's nginx and systemd examples, given to the real programs."""

import shutil
import ssl
import subprocess
import sys
from contextlib import ExitStack

import pytest

from tests.operations import programs
from tests.operations.visiting import PASSWORD, Browser, live_room
from tests.support.serving import MANAGE, launch, wait_for


def machine(folder, started_once, uploads):
    """A data folder that shares only its uploads."""
    shutil.copytree(started_once / "static", folder / "static")
    (folder / "uploads").symlink_to(uploads)
    return folder


def test_two_machines_behind_nginx_are_one_site(started_once, tmp_path):
    programs.find("nginx")
    port, uploads = programs.free_port(), tmp_path / "uploads"
    uploads.mkdir()
    with ExitStack() as stack:
        enter = stack.enter_context
        database, mailbox = enter(programs.postgres()), enter(programs.smtp())
        variables = {
            "DATABASE_URL": database.url,
            "REDIS_URL": enter(programs.redis(tmp_path)).url,
            "EMAIL_URL": mailbox.url,
            "TRIVIA_SECRET_KEY": "shared by both machines, " * 3,
            "TRIVIA_SITE_URL": f"https://127.0.0.1:{port}",
            "TRIVIA_PROXY_COUNT": "1",
            "TRIVIA_REMINDER_IDLE_MINUTES": "0",
        }
        folders = [machine(tmp_path / name, started_once, uploads) for name in "ab"]
        sites = [enter(launch([*MANAGE, "serve", "--port=0"], at, **variables)) for at in folders]
        for site in sites:
            site.wait_until_ready()
        for table, columns in {
            "django_migrations": "app, name",
            "django_q_schedule": "name",
            "trivia_question": "text, correct",
        }.items():
            rows = database.query(f"SELECT {columns} FROM {table}")
            assert len(rows) == len(set(rows)) > 0

        proxy = enter(programs.nginx(tmp_path, port, [site.url for site in sites]))
        trust = ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        newcomer, ada, phone = (enter(Browser(proxy.url, verify=trust)) for _ in range(3))
        newcomer.sign_up()
        ada.press(ada.open("/accounts/login/"), username="Ada", password=PASSWORD)
        game = ada.start_game()
        [(due_at,)] = database.query(
            "UPDATE django_q_schedule SET next_run = now() WHERE name = 'Reminders' RETURNING now()"
        )

        editor = ada.press(ada.open("/quizzes/"), title="Tonight")
        assert "added=1" in str(ada.add_picture(editor, side=1000).url)  # 3 MB
        with live_room(ada, phone, quiz=editor.url.path.split("/")[2]) as room:
            room.play_a_question()
        [(picture,)] = database.query("SELECT picture FROM trivia_quizquestion")
        for _ in sites:
            assert phone.open(f"/pictures/{picture}").headers["Content-Type"] == "image/webp"
        used = (tmp_path / "upstreams.log").read_text().split()
        assert {f"http://{address}" for address in used} == {site.url for site in sites}

        # Each cluster looks at the schedules every 30 seconds.
        runs = (
            "SELECT success FROM django_q_task "
            f"WHERE func = 'trivia.tasks.send_reminders' AND started >= '{due_at}'"
        )
        wait_for(lambda: database.query(runs), "the scheduled reminders")
        wait_for(lambda: not database.query("SELECT id FROM django_q_ormq"), "an empty queue")
        for site in sites:
            site.stop()
        assert database.query(runs) == [(True,)]
        [mail] = mailbox.mails
        assert str(game.url) in mail.get_content()


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed.")
def test_systemd_accepts_the_service(tmp_path):
    unit = (programs.EXAMPLES / "triviasite.service").read_text(encoding="utf-8")
    path = tmp_path / "triviasite.service"
    path.write_text(unit.replace("/opt/triviasite/bin/triviasite", sys.executable))
    verdict = subprocess.run(
        ["systemd-analyze", "verify", path], capture_output=True, text=True, check=False
    )
    assert verdict.returncode == 0, verdict.stderr
    assert path.name not in verdict.stderr  # An unknown key is only a warning.
