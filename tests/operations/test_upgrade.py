"""What `serve` does with a database from another release."""

import sqlite3
from contextlib import closing

from tests.support.serving import manage, serve

SESSIONS = "SELECT name FROM sqlite_master WHERE name = 'django_session'"


def query(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(sql).fetchall()


def make_older(data_dir):
    query(data_dir / "db.sqlite3", "DROP TABLE django_session")
    query(data_dir / "db.sqlite3", "DELETE FROM django_migrations WHERE app = 'sessions'")


def record_migration(data_dir, app):
    sql = f"INSERT INTO django_migrations VALUES (NULL, '{app}', '9999_future', '2030-01-01')"
    query(data_dir / "db.sqlite3", sql)


def refusal(data_dir):
    refused = manage(data_dir, "serve", "--port=0")
    assert refused.returncode == 1
    [line] = refused.stderr.splitlines()
    return line


def test_an_older_database_is_copied_first_and_five_copies_are_kept(data_dir):
    make_older(data_dir)
    backups = data_dir / "backups"
    backups.mkdir()
    earlier = [backups / f"before-upgrade-2020010{day}.sqlite3" for day in range(1, 6)]
    hosts_own = backups / "a-copy-of-mine.sqlite3"
    for path in (*earlier, hosts_own):
        path.touch()

    with serve(data_dir, "--no-tasks", DATABASE_URL="") as site:
        [copy] = set(backups.iterdir()) - {*earlier, hosts_own}
        assert str(copy) in site.output
    assert set(backups.iterdir()) == {*earlier[1:], hosts_own, copy}
    assert copy.stat().st_mode & 0o777 == 0o600
    assert query(copy, "SELECT count(*) > 0 FROM trivia_question") == [(1,)]
    assert not query(copy, SESSIONS)
    assert query(data_dir / "db.sqlite3", SESSIONS)


def test_a_new_or_current_database_is_not_copied(data_dir):
    record_migration(data_dir, "an_app_since_removed")
    with serve(data_dir, "--no-tasks", DATABASE_URL=""):
        assert not (data_dir / "backups").exists()


def test_nothing_is_migrated_without_a_copy(data_dir):
    make_older(data_dir)
    (data_dir / "backups").touch()
    assert "Cannot copy the database" in refusal(data_dir)
    assert not query(data_dir / "db.sqlite3", SESSIONS)


def test_a_newer_database_is_refused_in_one_line(data_dir):
    make_older(data_dir)
    record_migration(data_dir, "trivia")
    assert "from a newer release" in refusal(data_dir)
    assert not query(data_dir / "db.sqlite3", SESSIONS)
