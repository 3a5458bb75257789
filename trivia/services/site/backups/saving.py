"""Making a backup while people play."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.utils import timezone

from trivia.rules.errors import BadInput, NotAllowed
from trivia.services.site.backups import archive, files, rows, schema


def back_up(path: Path, *, reserve: int = 0) -> archive.Manifest:
    """Write an archive, unless that would leave fewer than `reserve` bytes free on its disk."""
    path = path.resolve()
    _check_destination(path)
    with archive.create(path, reserve) as members:
        with _snapshot():
            history, now = schema.History.of_database(), timezone.now()
            _check_source(history)
            tables = []
            for name, model in sorted(history.tables().items()):
                with members.open(archive.table_member(name), "w", force_zip64=True) as member:
                    count = rows.dump(model, member)
                tables.append(archive.Table(name, list(rows.fields_by_column(model)), count))
        # Pictures are stored before they are shown and never change, so copying them after the rows
        # misses none.
        manifest = archive.Manifest(now.isoformat(), history.applied, tables, files.pack(members))
        archive.write_manifest(members, manifest)
    return manifest


def _check_destination(path: Path) -> None:
    database = Path(connections[DEFAULT_DB_ALIAS].settings_dict["NAME"])
    if path.exists() and not path.is_file():
        raise BadInput("%(path)s is not a file. Give the name of the file to write.", path=path)
    if path.is_relative_to(files.folder().resolve()):
        raise BadInput("A backup cannot be kept in the uploads folder, which the site serves.")
    if database.is_absolute() and path == database.resolve():
        raise BadInput("%(path)s is the site's database. Give another name.", path=path)


def _check_source(history: schema.History) -> None:
    if not any(app == "trivia" for app, _ in history.applied):
        raise NotAllowed(
            "There is no site here to back up. Check TRIVIA_DATA_DIR and DATABASE_URL."
        )
    if history.unknown:
        raise NotAllowed("The database is from a newer release. Back it up with that release.")


@contextmanager
def _snapshot() -> Iterator[None]:
    """Open a transaction that reads one snapshot of the database and blocks no writer."""
    connection: Any = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql":
        with transaction.atomic(durable=True), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
        return
    # Connecting resets `transaction_mode`, so it has to happen before the mode is changed.
    connection.ensure_connection()
    # The site's usual transactions take SQLite's only write lock at once. A deferred one does not.
    usual, connection.transaction_mode = connection.transaction_mode, "DEFERRED"
    try:
        with transaction.atomic(durable=True):
            yield
    finally:
        connection.transaction_mode = usual
