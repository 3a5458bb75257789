"""Finding out whether the site can write, by trying it."""

import logging
import tempfile
import time
from typing import NamedTuple

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils import timezone

from trivia.services.site import quick_writes

logger = logging.getLogger(__name__)

CHECKED_AT = "health_checked_at"
# Anyone can ask for /healthz, so a process writes for it at most once in this time.
REUSED_SECONDS = 2
TRIAL_BYTES = 2**16


class WriteErrors(NamedTuple):
    """Why the database and the data folder cannot be written. Each is empty if it can be."""

    database: str
    data_folder: str


_latest: tuple[float, WriteErrors] | None = None


def recent_write_errors() -> WriteErrors:
    global _latest  # noqa: PLW0603
    if _latest is None or time.monotonic() - _latest[0] >= REUSED_SECONDS:
        errors = write_errors()
        if any(errors):
            logger.warning("The site cannot write: %s", errors)
        _latest = time.monotonic(), errors
    return _latest[1]


def write_errors() -> WriteErrors:
    return WriteErrors(_database_error(), _folder_error())


def _database_error() -> str:
    try:
        quick_writes.write_unless_busy(CHECKED_AT, timezone.now().isoformat())
    except DatabaseError as error:
        return str(error).partition("\n")[0]
    return ""


def _folder_error() -> str:
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
            file.write(bytes(TRIAL_BYTES))
    except OSError as error:
        return error.strerror or str(error)
    return ""
