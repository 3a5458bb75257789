"""Writing a site value that is not worth waiting for, if the database is busy."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection, transaction

from trivia.models import SiteValue

POSTGRES_LOCK_TIMEOUT = "55P03"


def write_unless_busy(name: str, value: str, wait_ms: int = 50) -> None:
    """Write the value, or drop it if another writer is in the way. Other failures are raised."""
    try:
        with _waiting_at_most(wait_ms):
            SiteValue.objects.write(name, value)
    except OperationalError as error:
        cause = error.__cause__
        is_sqlite_busy = getattr(cause, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
        if not is_sqlite_busy and getattr(cause, "sqlstate", "") != POSTGRES_LOCK_TIMEOUT:
            raise


@contextmanager
def _waiting_at_most(wait_ms: int) -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute(f"SET LOCAL lock_timeout = {wait_ms:d}")
                yield
            return
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {wait_ms:d}")
        try:
            yield
        finally:
            # Django refuses queries in a transaction that has failed, so this goes around it.
            connection.connection.execute(f"PRAGMA busy_timeout = {usual:d}")
