"""The `triviasite` command: Django's own, but a bad set-up prints one line and no traceback."""

import os
import sys
import tempfile

import django
from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError

from trivia.version import version
from triviasite.config.readers import SettingError

UNMIGRATED = (
    "The database is new, or from an older release. Run `serve` or `migrate` first, "
    "or check TRIVIA_DATA_DIR and DATABASE_URL."
)
POSTGRES_NO_TABLE_OR_COLUMN = {"42P01", "42703"}


def main() -> None:
    if sys.argv[1:] in (["--version"], ["version"]):
        print(f"Triviasite {version()}, Django {django.get_version()}")  # noqa: T201
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "triviasite.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - Django would swallow the error and carry on.
        # This keeps libraries' temporary files in the data folder too.
        tempfile.tempdir = str(settings.FILE_UPLOAD_TEMP_DIR)
        execute_from_command_line(sys.argv)
    except SettingError as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if _is_unmigrated(error) and "--traceback" not in sys.argv:
            sys.exit(UNMIGRATED)
        # These errors mean that the database is unreachable, full or damaged. Other subclasses,
        # such as IntegrityError, are bugs and keep their traceback.
        unusable = isinstance(error, OperationalError) or type(error) is DatabaseError
        if not unusable or "--traceback" in sys.argv:
            raise
        sys.exit(str(_database_error(error)))


def _is_unmigrated(error: DatabaseError) -> bool:
    state = getattr(error.__cause__, "sqlstate", None)
    on_sqlite = str(error).startswith(("no such table", "no such column"))
    return on_sqlite or state in POSTGRES_NO_TABLE_OR_COLUMN


def _database_error(error: DatabaseError) -> SettingError:
    variable = "DATABASE_URL" if os.environ.get("DATABASE_URL") else "TRIVIA_DATA_DIR"
    reason = str(error).partition("\n")[0]
    return SettingError(variable, f"cannot use the database: {reason}")
