"""Locks that let one process of the whole site do a job. A lock ends if its process dies."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass

from django.db import OperationalError, connection
from filelock import FileLock, Timeout


@dataclass(frozen=True)
class SiteLock:
    """An advisory lock on PostgreSQL, and a lock on a file beside the database on SQLite."""

    advisory_id: int
    file_suffix: str

    @contextmanager
    def taken(self, *, wait: bool) -> Iterator[bool]:
        """Yield whether the lock was taken, which with `wait` it always is."""
        take = self._take_advisory if connection.vendor == "postgresql" else self._take_file
        with ExitStack() as stack:
            yield take(stack, wait)

    def is_held(self) -> bool:
        with self.taken(wait=False) as is_taken:
            return not is_taken

    def _take_advisory(self, stack: ExitStack, wait: bool) -> bool:
        # The lock has its own connection, so nothing that is done under it can commit or close it.
        holder = stack.enter_context(closing(connection.copy()))
        # The lock ends with this transaction. A session's lock would outlive the process behind
        # PgBouncer, which keeps the server's sessions open.
        holder.set_autocommit(False)
        stack.callback(holder.rollback)
        function = "pg_advisory_xact_lock" if wait else "pg_try_advisory_xact_lock"
        with holder.cursor() as cursor:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute(f"SELECT {function}(%s)", [self.advisory_id])
            return wait or bool(cursor.fetchone()[0])

    def _take_file(self, stack: ExitStack, wait: bool) -> bool:
        path = f"{connection.settings_dict['NAME']}{self.file_suffix}"
        try:
            stack.enter_context(FileLock(path, blocking=wait))
        except Timeout:
            return False
        except OSError as error:
            # The command line explains a database error without a traceback.
            raise OperationalError(f"cannot lock {path}: {error.strerror}") from error
        return True


MIGRATION = SiteLock(int.from_bytes(b"trivia"), ".lock")
BACKUP = SiteLock(int.from_bytes(b"backup"), ".backup.lock")
