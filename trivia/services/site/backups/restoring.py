"""Replacing a site's data with an archive's, wholly or not at all.

One transaction drops the tables, builds them as they were when the archive was made, loads the rows
and migrates forward. So an old archive is upgraded by the very steps that upgrade an old site.
"""

from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.models import F, Max, Model

from trivia.models import Game, Room, SiteValue, User
from trivia.rules.errors import BadInput, NotAllowed
from trivia.services.site import addresses, caches
from trivia.services.site.backups import archive, automatic, files, outcomes, rows, schema

# An archive's copies of these describe another time or machine.
_NEVER_RESTORED = (*outcomes.SOURCES, automatic.ASKED, addresses.PHONE_SEEN)
# These are taken from the archive only if the site has none.
_RESTORED_IF_UNSET = (addresses.ADDRESS, automatic.NIGHTS_KEPT)


class _Preserved(NamedTuple):
    """The values of the running site that must survive a restore."""

    site_values: dict[str, str]
    latest_room_version: int


def restore(path: Path, *, force: bool = False) -> archive.Manifest:
    with archive.verified(path) as (members, manifest):
        history = schema.History(manifest.migrations)
        models = _models(history, manifest)
        if not force:
            # Checking before the tables are locked means that a refusal blocks no requests.
            _refuse_if_in_use()
        try:
            # SQLite can switch its foreign keys off only outside a transaction.
            with (
                files.replacing(members),
                connection.constraint_checks_disabled(),
                transaction.atomic(durable=True),
            ):
                preserved = _clear(force=force)
                history.build()
                _load(members, manifest, models)
                schema.migrate_forward()
                _refresh_running_site(preserved)
        finally:
            ContentType.objects.clear_cache()
    cache.clear()
    return manifest


def _models(history: schema.History, manifest: archive.Manifest) -> dict[str, type[Model]]:
    if history.unknown:
        raise archive.newer(f"migration {'.'.join(history.unknown[0])}")
    models = history.tables()
    expected = {name: set(rows.fields_by_column(model)) for name, model in models.items()}
    found = {table.name: set(table.columns) for table in manifest.tables}
    if not found or found != expected:
        raise archive.damaged("its tables are not those that its migrations make")
    return models


def _refuse_if_in_use() -> None:
    present = connection.introspection.table_names()
    if any(model._meta.db_table in present and model.objects.exists() for model in (User, Game)):
        raise NotAllowed(
            "This site has players or games. To replace them with the archive's, add --force."
        )


def _clear(*, force: bool) -> _Preserved:
    """Drop all of the site's tables, and return the values that must survive."""
    tables = schema.own_tables()
    schema.lock(tables)
    if not force:
        _refuse_if_in_use()
    names = (*_NEVER_RESTORED, *_RESTORED_IF_UNSET) if SiteValue._meta.db_table in tables else ()
    values = dict(SiteValue.objects.filter(name__in=names).values_list("name", "value"))
    rooms = Room.objects.all() if Room._meta.db_table in tables else Room.objects.none()
    preserved = _Preserved(values, rooms.aggregate(latest=Max("version"))["latest"] or 0)
    schema.drop(tables)
    return preserved


def _refresh_running_site(preserved: _Preserved) -> None:
    """Make running processes and open room screens discard their cached state."""
    caches.mark_all_changed()
    # Screens ignore a room unless its version is higher than the last one they saw.
    Room.objects.update(version=F("version") + preserved.latest_room_version)
    SiteValue.objects.filter(name__in=_NEVER_RESTORED).delete()
    for name, value in preserved.site_values.items():
        SiteValue.objects.write(name, value)


def _load(members: ZipFile, manifest: archive.Manifest, models: dict[str, type[Model]]) -> None:
    with connection.cursor() as cursor:
        # Rows that the migrations inserted are deleted, because the archive has them too.
        for name in models:
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(name)}")  # noqa: S608
        for table in manifest.tables:
            _load_table(members, table, models[table.name])
        try:
            connection.check_constraints()
        except IntegrityError:
            raise archive.damaged("some of its rows refer to rows that it lacks") from None
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
        # Without fresh statistics, PostgreSQL plans queries as if the tables were still empty.
        if connection.vendor == "postgresql":
            cursor.execute(f"ANALYZE {', '.join(map(connection.ops.quote_name, models))}")


def _load_table(members: ZipFile, table: archive.Table, model: type[Model]) -> None:
    try:
        with members.open(archive.table_member(table.name)) as lines:
            count = rows.load(model, table.columns, lines)
    except (*archive.UNREADABLE, ValidationError, DataError, IntegrityError) as error:
        raise BadInput(
            "A row of %(table)s cannot be loaded: %(reason)s",
            table=table.name,
            reason=str(error).partition("\n")[0],
        ) from error
    if count != table.rows:
        raise archive.damaged(f"{table.name} has {count} rows, not {table.rows}")
