"""Files that are too big, and imports that are killed, interrupted or overtaken."""

import io
import signal
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from datetime import timedelta
from functools import partial

import pytest
from django.core.management import CommandError
from django.utils import timezone

from tests.factories import CategoryFactory, QuestionFactory
from tests.management.transfer.importing import names, run
from tests.support import serving
from tests.support.playing import get
from tests.support.question_files import (
    moodle_xml,
    numbered,
    png,
)
from tests.support.racing import at_once
from trivia.formats import reading
from trivia.formats.records import Options
from trivia.models import Category, Question
from trivia.services import bank
from trivia.services.transfer import exporting, importing
from trivia.services.transfer.importing import staging

pytestmark = pytest.mark.django_db


@pytest.fixture
def short_transactions(monkeypatch):
    monkeypatch.setattr(staging, "ROWS_PER_TRANSACTION", 4)


def swollen_workbook():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as workbook:
        workbook.writestr("xl/workbook.xml", "<workbook/>")
        with workbook.open("xl/worksheets/sheet1.xml", "w") as sheet:
            sheet.writelines([b" " * 2**20] * 501)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: b"a" * (50 * 2**20 + 1), "50 MB"),
        (swollen_workbook, "500 MB"),
        (lambda: '<?xml version="1.0"?><!DOCTYPE quiz [<!ENTITY a "b">]><quiz>&a;</quiz>', "entit"),
        (lambda: '{"results":' + "[" * 51 + "]" * 51 + "}", "50 "),
    ],
)
def test_a_file_over_a_limit_is_refused_by_name(write, make, limit):
    with pytest.raises(CommandError, match=rf"\.csv: .*{limit}"):
        run(write(make()))


def test_a_picture_over_a_limit_skips_its_question_by_name(write):
    report = run(write(moodle_xml(png((8000, 5001)), png() + bytes(10 * 2**20), b"no", png())))
    for reason in (
        "40 megapixels",
        "10 MB",
        "not a picture",
        "Imported 1, duplicates 0, skipped 3",
    ):
        assert reason in report


def import_text(text, **options):
    return importing.import_reading(reading.read(text.encode(), Options()), **options)


@pytest.mark.usefixtures("short_transactions")
def test_nothing_shows_until_everything_does(staff):
    QuestionFactory()
    seen = []

    def look(done, total):
        seen.append(staging.staged().count())
        assert (bank.index().count(), exporting.playable().count(), names()) == (1, 1, {"General"})
        for query in ("", "?status=staged"):
            assert "Fact 0?" not in get(staff, f"/admin/trivia/question/{query}")

    import_text(numbered(10, "New"), progress=look)
    assert seen == [4, 8, 10]
    assert bank.index().count(Category.objects.get(name="New")) == 10
    assert not Question.objects.filter(batch__isnull=False).exists()


@pytest.mark.usefixtures("short_transactions")
@pytest.mark.parametrize("has_categories", [True, False])
def test_an_interrupted_import_leaves_no_row_or_category(has_categories):
    before = {CategoryFactory().name} if has_categories else set()

    def interrupt(done, total):
        if done > 4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        import_text(numbered(10, "New"), progress=interrupt)
    assert (Question.objects.count(), names()) == (0, before)


KILLED_MIDWAY = """
import os, signal, sys, django
django.setup()
from django.core.management import call_command
from trivia.models import Category, prepared
call_command("migrate", verbosity=0)
Category.objects.named("Old")
insert, calls = prepared.insert_rows, []
def insert_then_die(*args):
    insert(*args)
    if calls:
        os.kill(os.getpid(), signal.SIGKILL)
    calls.append(1)
prepared.insert_rows = insert_then_die
call_command("import_questions", sys.argv[1])
"""


@pytest.mark.slow
def test_a_killed_import_shows_nothing_and_the_next_clears_up(write, tmp_path):
    path, data = write(numbered(2500, "New")), tmp_path / "data"

    def stored():
        with closing(sqlite3.connect(data / "db.sqlite3")) as database:
            statuses = database.execute("SELECT status, count(*) FROM trivia_question GROUP BY 1")
            return dict(statuses), database.execute(
                "SELECT count(*) FROM trivia_category"
            ).fetchone()

    killed = subprocess.run(
        [sys.executable, "-c", KILLED_MIDWAY, path],
        cwd=serving.ROOT,
        check=False,
        env=serving.environment(data, DJANGO_SETTINGS_MODULE="triviasite.settings"),
    )
    assert killed.returncode == -signal.SIGKILL
    assert stored() == ({"staged": 1000}, (1,))
    assert "Imported 2500," in serving.manage(data, "import_questions", path).stdout
    assert stored() == ({"approved": 2500}, (2,))


def test_leftovers_and_their_pictures_go_after_an_hour(settings):
    [record] = reading.read(moodle_xml(png()).encode(), Options()).records
    QuestionFactory(status="staged", batch="dead", picture=importing.question_from(record).picture)
    importing.clear_abandoned(timezone.now())
    assert Question.objects.exists()
    importing.clear_abandoned(timezone.now() + timedelta(minutes=61))
    assert not Question.objects.exists()
    assert not list(settings.MEDIA_ROOT.iterdir())


@pytest.mark.usefixtures("short_transactions")
@pytest.mark.parametrize(
    ("meanwhile", "imported", "total"),
    [
        (partial(import_text, numbered(3, "New")), 7, 10),
        (partial(import_text, numbered(3, "Other")), 10, 13),
        (partial(import_text, numbered(6, "Other")), 10, 16),
        (lambda: importing.clear_abandoned(timezone.now() + timedelta(days=1)), 10, 10),
    ],
)
def test_an_import_stays_whole_whatever_overtakes_it(meanwhile, imported, total):
    CategoryFactory()
    waiting = [meanwhile]
    outcome = import_text(numbered(10, "New"), progress=lambda *_: waiting and waiting.pop()())
    assert (outcome.imported, outcome.usable) == (imported, 10)
    assert Question.objects.count() == bank.index().count() == total


@pytest.mark.django_db(transaction=True)
@pytest.mark.usefixtures("short_transactions")
@pytest.mark.parametrize("count", [3, 30])
def test_imports_of_one_file_at_once_add_it_once(count):
    CategoryFactory()
    outcomes = at_once([partial(import_text, numbered(count, "New"))] * 4)
    assert sorted(outcome.imported for outcome in outcomes) == [0, 0, 0, count]
    assert Question.objects.count() == bank.index().count() == count
