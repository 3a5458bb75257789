"""Lets one process of the whole site make a backup. The lock is released if the process dies."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from django.db import connection
from filelock import FileLock, Timeout

ADVISORY_LOCK_ID = int.from_bytes(b"backup")


@contextmanager
def if_free() -> Iterator[bool]:
    """Yield whether the lock was taken. It never waits."""
    with ExitStack() as stack:
        yield _take_advisory(stack) if connection.vendor == "postgresql" else _take_file(stack)


def is_held() -> bool:
    with if_free() as is_taken:
        return not is_taken


def _take_advisory(stack: ExitStack) -> bool:
    # The lock ends with this connection's transaction, which also holds behind PgBouncer.
    holder = stack.enter_context(closing(connection.copy()))
    holder.set_autocommit(False)
    stack.callback(holder.rollback)
    with holder.cursor() as cursor:
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [ADVISORY_LOCK_ID])
        return bool(cursor.fetchone()[0])


def _take_file(stack: ExitStack) -> bool:
    path = f"{connection.settings_dict['NAME']}.backup.lock"
    try:
        stack.enter_context(FileLock(path, blocking=False))
    except Timeout:
        return False
    return True
