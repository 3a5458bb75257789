from contextlib import closing, contextmanager

import pytest
from django.db import connection

from trivia.models import SiteValue
from trivia.services.site.status import health

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _nothing_remembered(monkeypatch):
    monkeypatch.setattr(health, "_latest", None)
    monkeypatch.setattr(health, "REUSED_SECONDS", 0)


@contextmanager
def read_only_database():
    is_sqlite = connection.vendor == "sqlite"
    switch = "PRAGMA query_only" if is_sqlite else "SET default_transaction_read_only"
    with connection.cursor() as cursor:
        cursor.execute(f"{switch} = on")
        try:
            yield
        finally:
            cursor.execute(f"{switch} = off")


def check(client):
    reply = client.get("/healthz")
    return reply.status_code, reply.json()["database"], reply.json()["data_folder"]


def test_it_fails_while_the_database_is_read_only(visitor):
    with read_only_database():
        assert check(visitor) == (503, "unwritable", "ok")
    assert check(visitor) == (200, "ok", "ok")


def test_a_move_on_a_read_only_database_says_so(visitor, questions):
    visitor.raise_request_exception = False
    with read_only_database():
        reply = visitor.post("/trivia/", {"rounds": 5})
    assert reply.status_code == 503
    assert b"The database cannot be written to" in reply.content


def test_it_fails_without_the_data_folder_and_only_logs_why(visitor, settings, tmp_path, caplog):
    settings.DATA_DIR = tmp_path / "unmounted"
    assert check(visitor) == (503, "ok", "unwritable")
    assert "No such file" in caplog.text


def test_it_passes_while_another_writer_holds_the_lock(visitor):
    check(visitor)
    before = SiteValue.objects.read(health.CHECKED_AT)
    with closing(connection.copy()) as other, other.cursor() as cursor:
        cursor.execute("BEGIN")
        cursor.execute("UPDATE trivia_sitevalue SET value = ''")
        assert check(visitor) == (200, "ok", "ok")
    assert SiteValue.objects.read(health.CHECKED_AT) == before
    if connection.vendor == "sqlite":
        assert connection.connection.execute("PRAGMA busy_timeout").fetchone() == (60_000,)


def test_a_flood_of_checks_writes_once(visitor, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(health, "REUSED_SECONDS", 600)
    check(visitor)
    with django_assert_num_queries(1):
        assert check(visitor) == (200, "ok", "ok")
