"""A killed backup, restore or export leaves hidden files only until the next one."""

import io
import os
import subprocess
import sys
import time
from zipfile import ZipFile

import pytest
from django.core.management import call_command

from tests.support.serving import ROOT
from trivia import tasks
from trivia.services.site import scratch

pytestmark = pytest.mark.django_db(transaction=True)

DIES_WHILE_WRITING = """
import os, pathlib, sys
from trivia.services.site import scratch
with scratch.folder_in(pathlib.Path(sys.argv[1])) as folder:
    (folder / "half").write_text("written")
    os._exit(0)
"""


def kill_one_in(folder):
    folder.mkdir(exist_ok=True)
    subprocess.run([sys.executable, "-c", DIES_WHILE_WRITING, folder], cwd=ROOT, check=True)
    assert list(folder.glob("*/half"))


@pytest.mark.parametrize(("command", "name"), [("backup", "a.zip"), ("export_questions", "a.csv")])
def test_the_next_command_clears_up_but_spares_one_that_is_running(tmp_path, command, name):
    with scratch.folder_in(tmp_path) as running:
        kill_one_in(tmp_path)
        call_command(command, str(tmp_path / name), stdout=io.StringIO())
        assert running.is_dir()

    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_killed_restore_is_kept_out_of_backups_and_cleared_by_housekeeping(settings, tmp_path):
    kill_one_in(settings.MEDIA_ROOT)

    call_command("backup", str(tmp_path / "a.zip"), stdout=io.StringIO())
    tasks.clean_up()

    with ZipFile(tmp_path / "a.zip") as archive:
        assert not [name for name in archive.namelist() if name.startswith("uploads")]
    assert not list(settings.MEDIA_ROOT.iterdir())


def age(*paths):
    two_days_ago = time.time() - 2 * 24 * 3600
    for path in paths:
        os.utime(path, (two_days_ago, two_days_ago))


def test_a_backup_clears_only_the_old_cut_off_archives_of_the_first_release(tmp_path):
    call_command("backup", str(tmp_path / "a.zip"), stdout=io.StringIO())
    whole = (tmp_path / "a.zip").read_bytes()
    spared = {
        ".backup-20240101": whole,
        ".backup-settings": b"daily",
        ".backup-finished": b"",
        ".backup-other-name": whole[:100],
    }
    for name, data in (spared | {".backup-k3_x9q0z": whole[:100]}).items():
        (tmp_path / name).write_bytes(data)
    age(*tmp_path.iterdir())
    (tmp_path / ".backup-running1").write_bytes(whole[:100])

    call_command("backup", str(tmp_path / "b.zip"), stdout=io.StringIO())

    assert {path.name for path in tmp_path.glob(".*")} == {*spared, ".backup-running1"}


def test_housekeeping_clears_the_old_restores_of_the_first_release(settings):
    old, other, running = (
        settings.MEDIA_ROOT / f".restore-{end}" for end in ("k3_x9q0z", "mine", "running1")
    )
    for folder in (old, other, running):
        (folder / "uploads").mkdir(parents=True)
    age(old, other)

    tasks.clean_up()

    assert set(settings.MEDIA_ROOT.iterdir()) == {other, running}
