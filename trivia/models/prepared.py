"""Building a statement's SQL once, and reusing it.

The ORM takes about ten times as long to build a simple statement as the database takes to run it.
Use this module only for statements that run on every move or write many rows. It relies on Django's
private attributes, so tests/models/test_prepared.py compares its results with the ORM's.
"""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, NamedTuple, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models, transaction

Row = TypeVar("Row", bound=models.Model)


class Param(models.Expression):
    """A placeholder in a prepared query. Each call supplies a text or a number for it."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=models.Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Compiled(NamedTuple):
    model: Any
    sql: str
    params: tuple[Any, ...]
    converters: dict[int, Any]
    field_names: list[str]
    annotations: dict[str, int]


class Prepared(Generic[Row]):
    """A query that is compiled to SQL on first use, and returns model instances.

    It supports annotations and deferred fields, but not `select_related()` or `values()`.
    """

    def __init__(self, build: Callable[[], models.QuerySet[Row]]) -> None:
        self._build = build

    @cached_property
    def _compiled(self) -> _Compiled:
        rows = self._build()
        compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        columns = [column for column, _, _ in compiler.select]
        names = [columns[at].target.attname for at in compiler.klass_info["select_fields"]]
        converters = compiler.get_converters(columns)
        return _Compiled(rows.model, sql, params, converters, names, compiler.annotation_col_map)

    def all(self, **values: Any) -> list[Row]:
        query, connection = self._compiled, connections[DEFAULT_DB_ALIAS]
        params = [values[each.name] if isinstance(each, Param) else each for each in query.params]
        with connection.cursor() as cursor:
            cursor.execute(query.sql, params)
            rows = [list(row) for row in cursor.fetchall()]

        found = []
        for row in rows:
            for at, (converters, column) in query.converters.items():
                for convert in converters:
                    row[at] = convert(row[at], column, connection)
            fields = row[: len(query.field_names)]
            instance = query.model.from_db(DEFAULT_DB_ALIAS, query.field_names, fields)
            for name, at in query.annotations.items():
                setattr(instance, name, row[at])
            found.append(instance)
        return found

    def first(self, **values: object) -> Row | None:
        return next(iter(self.all(**values)), None)


def store(instance: models.Model, *names: str) -> None:
    """Update the named fields, which must all be in one table.

    Unlike `save(update_fields=names)`, this sends no signals and skips the model's own `save()`.
    """
    sql, fields = _update_statement(type(instance), names)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, [*_values(instance, fields, cursor.db), instance.pk])


def insert(*instances: models.Model) -> None:
    """Insert new instances of one model, which must have only one table.

    Unlike `save()`, this sends no signals and does not set the instances' ids.
    """
    if instances:
        fields = _fields_to_insert(instances[0])
        sql = _insert_statement(type(instances[0]), tuple(field.name for field in fields))
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.executemany(sql, [_values(each, fields, cursor.db) for each in instances])


def insert_children(instances: Sequence[models.Model], parent: str) -> int:
    """Insert instances of one model, skipping duplicates and those whose `parent` is deleted.

    `parent` is the name of a foreign key. Return how many were inserted.
    """
    instance, connection = instances[0], connections[DEFAULT_DB_ALIAS]
    fields = _fields_to_insert(instance)
    key: Any = instance._meta.get_field(parent)
    # This lock makes a deletion of the parent and this insert wait for each other.
    lock = "FOR KEY SHARE" if connection.features.has_select_for_update else ""
    columns = ", ".join(f'"{field.column}"' for field in fields)
    sql = (
        f'INSERT INTO "{instance._meta.db_table}" ({columns}) '  # noqa: S608
        f'SELECT {", ".join(["%s"] * len(fields))} FROM "{key.related_model._meta.db_table}" '
        f'WHERE "{key.target_field.column}" = %s {lock} ON CONFLICT DO NOTHING'
    )
    rows = [_values(each, [*fields, key], connection) for each in instances]
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        cursor.executemany(sql, rows)
        return int(cursor.rowcount)


def insert_rows(model: type[models.Model], names: tuple[str, ...], rows: list[Any]) -> None:
    """Insert rows without making model instances, which is slow when there are many.

    Each row holds a value for each field in `names`. No value is converted and no default applies.
    """
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.executemany(_insert_statement(model, names), rows)


def _fields_to_insert(instance: models.Model) -> list[Any]:
    table = instance._meta
    return [field for field in table.concrete_fields if field is not table.auto_field]


def _values(instance: models.Model, fields: list[Any], connection: Any) -> list[Any]:
    return [f.get_db_prep_save(getattr(instance, f.attname), connection) for f in fields]


@cache
def _update_statement(model: Any, names: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields = [model._meta.get_field(name) for name in names]
    (table,) = {field.model._meta for field in fields}
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    return f'UPDATE "{table.db_table}" SET {columns} WHERE "{table.pk.column}" = %s', fields  # noqa: S608


@cache
def _insert_statement(model: Any, names: tuple[str, ...]) -> str:
    columns = ", ".join(f'"{model._meta.get_field(name).column}"' for name in names)
    values = ", ".join(["%s"] * len(names))
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({values})'  # noqa: S608
