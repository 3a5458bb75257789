"""Which failures are outages, wherever in a request they come."""

import sqlite3
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection

from tests.support.playing import Page
from triviasite.web import outages

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="These are SQLite's errors.")


def sqlite_error(code):
    error = sqlite3.OperationalError("It failed.")
    error.sqlite_errorcode = code
    return error


def page_after(client, error, statement=""):
    def execute(run, sql, *rest):
        if sql.startswith(statement):
            with connection.wrap_database_errors:
                raise error
        return run(sql, *rest)

    client.raise_request_exception = False
    with connection.execute_wrapper(execute):
        return client.get("/history/")


@pytest.mark.parametrize(
    ("code", "status", "heading"),
    [
        (sqlite3.SQLITE_FULL, 503, "The server's disk is full"),
        (sqlite3.SQLITE_CANTOPEN, 503, "The database cannot be reached"),
        (sqlite3.SQLITE_ERROR, 500, "Something broke"),
        (sqlite3.SQLITE_BUSY, 503, "The database is busy"),
    ],
)
def test_only_an_outage_is_a_503(owner, caplog, code, status, heading):
    page = Page(page_after(owner, sqlite_error(code)))
    assert (page.status, page.heading) == (status, heading)
    assert ("Traceback" in caplog.text) == (status == 500)


@pytest.mark.parametrize(
    ("state", "status"), [("53100", 503), ("57P01", 503), ("40P01", 500), ("57014", 500)]
)
def test_postgresqls_errors_are_told_apart_by_their_state(owner, monkeypatch, state, status):
    monkeypatch.setattr(outages, "connection", SimpleNamespace(vendor="postgresql"))
    error = sqlite_error(0)
    error.sqlstate = state
    reply = page_after(owner, error)
    assert reply.status_code == status
    assert ("disk is full" in reply.text) == (state == "53100")


def test_a_session_that_cannot_be_saved_is_a_503_and_signs_nobody_out(owner, clock):
    clock.shift(timedelta(hours=2))
    reply = page_after(owner, sqlite_error(sqlite3.SQLITE_FULL), 'UPDATE "django_session"')
    assert (reply.status_code, reply["Refresh"], reply["Retry-After"]) == (503, "10", "10")
    assert owner.get("/accounts/").status_code == 200
