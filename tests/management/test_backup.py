import io
import json
import os
import shutil
import stat
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.test import Client

import trivia
from tests.factories import QuestionFactory, UserFactory
from tests.releases import RELEASES
from tests.support.playing import answer, get, is_signed_in, play, sign_in, start
from tests.support.serving import manage, own_stores
from tests.views.groups.making import make_group
from tests.views.groups.owning import co_owner_of, homework
from trivia.models import Grade, Group, Member, Question, Quiz, StarterItem, User
from trivia.services import bank
from trivia.services.site import addresses
from trivia.services.site.backups import archive, rows

pytestmark = pytest.mark.django_db(transaction=True)

RELEASED = RELEASES[0] / "backup.zip"


def run(*arguments):
    out = io.StringIO()
    call_command(*map(str, arguments), stdout=out)
    return out.getvalue()


def contents(path):
    with ZipFile(path) as members:
        return {name: members.read(name) for name in members.namelist()}


def rewritten(path, members):
    """An archive with a right checksum, as a faulty program might write it."""
    with archive.create(path) as written:
        for name, data in members.items():
            written.writestr(name, data)
    return path


def with_manifest(**changes):
    members = contents(RELEASED)
    return members | {"manifest.json": json.dumps(json.loads(members["manifest.json"]) | changes)}


def listing(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*"))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "site.zip"


@pytest.fixture
def uploads(settings):
    settings.MEDIA_ROOT.mkdir()
    (settings.MEDIA_ROOT / "old.webp").write_bytes(b"old")
    return settings.MEDIA_ROOT


@pytest.fixture
def unchanged(owner, uploads):
    yield
    assert is_signed_in(owner)
    assert [user.username for user in User.objects.all()] == ["Owner"]
    assert listing(uploads) == ["old.webp"]


def test_an_archive_is_private_and_holds_nothing_passing(owner, uploads, file, settings):
    (uploads / "imports").mkdir()
    (uploads / "imports" / "1-a.upload").write_text("pending")
    file.write_text("an earlier one")
    assert "and 1 upload to" in run("backup", file)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    members = contents(file)
    assert json.loads(members["manifest.json"])["format"] == 1
    assert [name for name in members if name.startswith("uploads/")] == ["uploads/old.webp"]
    assert not [name for name in members if "ormq" in name or "cache" in name]
    for secret in (settings.SECRET_KEY, owner.session.session_key):
        assert secret.encode() not in b"".join(members.values())


def test_a_backup_that_fails_leaves_the_earlier_one(file):
    file.write_text("an earlier one")
    with (
        mock.patch.object(os, "fsync", side_effect=OSError(28, "No space left on device")),
        pytest.raises(CommandError, match="No space left"),
    ):
        run("backup", file)
    assert (listing(file.parent), file.read_text()) == (["site.zip"], "an earlier one")


def test_a_bad_place_is_named(tmp_path, uploads):
    for arguments, message in [
        (("backup", tmp_path), "is not a file"),
        (("backup", tmp_path / "no" / "site.zip"), "No such file"),
        (("backup", uploads / "site.zip"), "uploads folder"),
        (("restore", tmp_path / "none.zip"), "No such file"),
    ]:
        with pytest.raises(CommandError, match=message):
            run(*arguments)


def test_a_backup_is_of_one_moment_and_holds_nobody_up(owner, questions, file):
    dump = rows.dump

    def play_elsewhere():
        try:
            return "Game over" in play(owner, "R R")
        finally:
            connection.close()

    def play_then_dump(model, member):
        if model._meta.db_table == "trivia_game":
            with ThreadPoolExecutor() as pool:
                assert pool.submit(play_elsewhere).result()
        return dump(model, member)

    play(owner, "R")
    with mock.patch.object(rows, "dump", play_then_dump):
        run("backup", file)
    members = contents(file)
    for table in ("game", "turn"):
        assert members[f"tables/trivia_{table}.jsonl"].count(b"\n") == 1


@pytest.mark.slow
def test_force_replaces_a_site_in_use(owner, questions, uploads, file):
    game = answer(start(owner, rounds=2))
    run("backup", file)
    later = UserFactory(username="Later")
    QuestionFactory()
    addresses.save_address("http://127.0.0.1:9")
    remembered = bank.index()
    (uploads / "old.webp").write_bytes(b"spoilt")
    (uploads / "later.webp").write_bytes(b"later")

    with pytest.raises(CommandError, match="--force"):
        run("restore", file)
    run("restore", file, "--force")

    assert (listing(uploads), (uploads / "old.webp").read_bytes()) == (["old.webp"], b"old")
    assert bank.index() is not remembered
    assert addresses.absolute_url("/") == "http://127.0.0.1:9/"
    assert not is_signed_in(owner)
    assert owner.user.pk < UserFactory(username="Later").pk <= later.pk
    sign_in(owner, "Owner")
    assert "Game over" in answer(get(owner, game.url))


@pytest.mark.slow
def test_groups_come_back_whole(owner, stranger, file):
    def stored():
        models = (Group, Member, Grade, Group.co_owners.through, Quiz.co_owners.through)
        return [list(model.objects.order_by("pk").values()) for model in models]

    group = make_group(owner.user, "Ann", "Bo")
    homework(co_owner_of(group), group, {"Ann": "RWR"})
    group.members.filter(name="Bo").update(account=stranger.user)
    Quiz.objects.get().co_owners.add(owner.user)
    before = stored()
    assert all(before)
    run("backup", file)
    group.delete()
    run("restore", file, "--force")
    assert stored() == before


def test_any_cut_or_changed_byte_is_refused(file, unchanged):
    whole = RELEASED.read_bytes()
    places = [*range(0, len(whole), 397), *range(len(whole) - 90, len(whole), 3)]
    cut = [whole[:at] for at in places]
    changed = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places]
    for data in [*cut, *changed, whole + b"\n"]:
        file.write_bytes(data)
        with pytest.raises(CommandError, match="damaged"):
            run("restore", file, "--force")


def test_a_newer_or_unsafe_archive_is_refused(file, unchanged):
    for members, message in [
        (with_manifest(format=2), "newer release"),
        (with_manifest(migrations=[["trivia", "9999_later"]]), "newer release.*9999_later"),
        (with_manifest(migrations=[]), "tables are not those"),
        (with_manifest(uploads=2), "files are not those"),
        (with_manifest(uploads=2) | {"uploads/../outside": "x"}, "not a safe file name"),
        (with_manifest(uploads=2) | {"uploads//outside": "x"}, "not a safe file name"),
    ]:
        with pytest.raises(CommandError, match=message):
            run("restore", rewritten(file, members), "--force")


@pytest.mark.slow
def test_a_restore_that_fails_midway_changes_nothing(file, unchanged):
    members = contents(RELEASED)
    members["tables/trivia_user.jsonl"] += b"[1]\n"
    with pytest.raises(CommandError, match="A row of trivia_user cannot be loaded"):
        run("restore", rewritten(file, members), "--force")


@pytest.mark.slow
def test_an_archive_of_earlier_migrations_is_brought_forward(owner, questions, file):
    game = answer(start(owner, rounds=2))
    try:
        call_command("migrate", "trivia", "0002", verbosity=0)
        run("backup", file)
    finally:
        call_command("migrate", verbosity=0)
    assert "tables/trivia_quiz.jsonl" not in contents(file)
    run("restore", file, "--force")
    browser = Client()
    sign_in(browser, "Owner")
    assert "Game over" in answer(get(browser, game.url))


LATER_MIGRATION = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("trivia", {after!r})]
    operations = [migrations.{operation}]
"""


@pytest.mark.slow
def test_a_later_release_that_changes_rows_and_columns_opens_it(tmp_path, settings, monkeypatch):
    later = shutil.copytree(Path(trivia.__file__).parent / "migrations", tmp_path / "later")
    present = last = max(later.glob("[0-9]*.py")).stem
    for name, operation in {
        "9998_rows": 'RunSQL("UPDATE trivia_apitoken SET label = upper(label), user_id = 1", "")',
        "9999_column": 'RenameField("apitoken", "label", "title")',
    }.items():
        (later / f"{name}.py").write_text(LATER_MIGRATION.format(after=last, operation=operation))
        last = name
    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = {"trivia": "later"}
    run("restore", RELEASED)
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT title FROM trivia_apitoken")
            assert cursor.fetchall() == [("TOKEN 1",)]
    finally:
        call_command("migrate", "trivia", present, verbosity=0)


def test_rows_are_streamed_both_ways(tmp_path):
    def peak(count):
        StarterItem.objects.bulk_create(StarterItem(f"{n:090}") for n in range(count))
        with (tmp_path / "rows").open("w+b") as lines:
            tracemalloc.start()
            try:
                rows.dump(StarterItem, lines)
                StarterItem.objects.all().delete()
                lines.seek(0)
                with transaction.atomic():
                    assert rows.load(StarterItem, ["name"], lines) == count
                return tracemalloc.get_traced_memory()[1]
            finally:
                tracemalloc.stop()
                StarterItem.objects.all().delete()

    assert peak(10_000) < 2 * peak(1000)


@pytest.mark.slow
def test_starter_content_is_no_obstacle():
    run("seed_questions")
    run("restore", RELEASED)
    assert Question.objects.count() == 30


def tables_of(path):
    """PostgreSQL writes JSON with its own spacing and order of keys."""

    def parsed(value):
        return json.loads(value) if isinstance(value, str) and value[:1] in {"{", "["} else value

    return {
        name: sorted(
            json.dumps([parsed(value) for value in json.loads(line)], sort_keys=True)
            for line in data.splitlines()
            if b'_version"' not in line
        )
        if name.startswith("tables/")
        else data
        for name, data in contents(path).items()
        if name != "manifest.json"
    }


@pytest.mark.slow
def test_sqlite_to_the_test_runs_database_and_back_loses_nothing(tmp_path):
    """Each folder is new, and was never migrated."""
    source = RELEASED
    with own_stores() as stores:
        for name, variables in {"first": {}, "moved": stores, "back": {}}.items():
            copy = tmp_path / f"{name}.zip"
            for arguments in (("restore", str(source)), ("backup", str(copy))):
                done = manage(tmp_path / name, *arguments, **variables)
                assert done.returncode == 0, done.stderr
            source = copy
    first = tables_of(tmp_path / "first.zip")
    assert len(first["tables/trivia_game.jsonl"]) == 17
    assert first == tables_of(tmp_path / "moved.zip") == tables_of(tmp_path / "back.zip")
