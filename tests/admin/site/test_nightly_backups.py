import re
import threading
from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest
from django.core.management import call_command

from tests.admin.site.test_status import STATUS, row
from tests.conftest import signed_in
from tests.factories import UserFactory
from tests.support.playing import get
from trivia import tasks
from trivia.models import User
from trivia.services.site.backups import automatic, outcomes, rows, saving

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def folder(settings, tmp_path, clock):
    settings.DATA_DIR, settings.TIME_ZONE = tmp_path, "Asia/Tokyo"
    clock.move_to(datetime(2030, 5, 1, 3, tzinfo=UTC))  # Noon in Tokyo
    return tmp_path / "backups"


@pytest.fixture
def quick(monkeypatch):
    """Archives without rows, for tests of when they are made."""
    monkeypatch.setattr(saving.schema.History, "tables", lambda self: {})


def beat():
    tasks.beat()
    for thread in threading.enumerate():
        if thread.name == "backup":
            thread.join()


def made(folder, prefix="nightly"):
    """The day and hour of each."""
    return sorted(path.name.split("-", 1)[1][6:11] for path in folder.glob(f"{prefix}-*0*.zip"))


@pytest.mark.slow
def test_none_is_made_until_they_are_switched_on_and_it_restores(staff, folder):
    beat()
    assert not folder.exists()
    assert "keeping 7 files" in get(staff, STATUS).press("Switch on")
    beat()
    (file,) = folder.iterdir()
    assert re.match(f"Fine The last backup.*{file.name}", row(staff, "Backups"))

    UserFactory(username="Later")
    get(staff, STATUS).press("Save", nights=4)
    call_command("restore", str(file), force=True)
    assert [user.username for user in User.objects.all()] == ["Staff"]
    staff = signed_in(staff.user)
    assert row(staff, "Backups").startswith("Fine")
    assert get(staff, STATUS).fields["nights"] == "4"

    file.unlink()
    assert re.match("Not known.*not on this machine", row(staff, "Backups"))


@pytest.mark.usefixtures("quick")
def test_one_is_made_each_night_or_as_soon_after_as_the_site_runs(staff, folder, clock):
    folder.mkdir()
    others = ["before-upgrade-20200101-000000-0.sqlite3", "nightly-mine.zip", "a.zip"]
    for name in [*others, "manual-20200101-000000.zip"]:
        (folder / name).touch()
    get(staff, STATUS).press("Switch on", nights=2)
    for hours, expected in (
        (0, ["01-12"]),
        (14.9, ["01-12"]),
        (0.2, ["01-12", "02-03"]),
        (1, ["01-12", "02-03"]),
        (77, ["02-03", "05-09"]),
    ):
        clock.shift(timedelta(hours=hours))
        beat()
        assert made(folder) == expected
    get(staff, STATUS).press("Switch off")
    clock.shift(timedelta(days=1))
    beat()
    assert len(list(folder.iterdir())) == 6
    assert made(folder) == ["02-03", "05-09"]


def test_one_that_would_fill_the_disk_stops_and_is_tried_again(staff, folder, clock):
    folder.mkdir()
    old = folder / "nightly-20300430-030000.zip"
    old.touch()
    get(staff, STATUS).press("Switch on", nights=1)
    shrinking = (mock.Mock(free=free) for free in range(automatic.RESERVE_BYTES + 10_000, 0, -100))
    with mock.patch("shutil.disk_usage", side_effect=shrinking):
        beat()
    clock.shift(timedelta(minutes=59))
    beat()
    assert list(folder.iterdir()) == [old]
    assert re.match("Needs attention The nightly.*less than 200.0 MB", row(staff, "Backups"))
    clock.shift(timedelta(minutes=2))
    beat()
    assert made(folder) == ["01-13"]
    assert row(staff, "Backups").startswith("Fine")


def test_a_long_one_holds_up_no_task_and_is_not_started_twice(staff, folder, clock, monkeypatch):
    started, may_end = threading.Event(), threading.Event()

    def slowly(model, file):
        started.set()
        return int(may_end.wait(60))

    monkeypatch.setattr(rows, "dump", slowly)
    get(staff, STATUS).press("Switch on")
    tasks.beat()
    try:
        assert started.wait(60)
        clock.shift(timedelta(hours=2))
        second_cluster = threading.Thread(target=automatic._run)
        second_cluster.start()
        second_cluster.join()
        assert row(staff, "Backups").startswith("Under way")
    finally:
        may_end.set()
        beat()
    assert made(folder) == ["01-12"]


def test_one_that_was_cut_short_says_so(staff, monkeypatch):
    monkeypatch.setattr(saving, "back_up", mock.Mock(side_effect=SystemExit))
    get(staff, STATUS).press("Switch on")
    with pytest.raises(SystemExit):
        automatic._back_up(outcomes.NIGHTLY)
    assert re.match("Needs attention.*site stopped before", row(staff, "Backups"))


@pytest.mark.usefixtures("quick")
def test_back_up_now_counts_once_and_keeps_three(staff, folder, clock):
    for _ in range(4):
        page = get(staff, STATUS)
        assert "waiting for the task cluster" in page.press("Back up now")
        beat()
        clock.shift(timedelta(hours=1))
        page.press("Back up now")
        beat()
    assert (made(folder, "manual"), made(folder)) == (["01-13", "01-14", "01-15"], [])
