"""Changing many rows in short transactions, so that other writers get a turn between them."""

import math
import time
from collections.abc import Iterator
from typing import Any

from django.db import connection, transaction
from django.db.models import Count, Exists, OuterRef, QuerySet

ROWS = 2000
# Deleting a row also deletes the rows that refer to it, so a batch takes fewer of such rows.
PARENT_ROWS = 100
WORK_SECONDS = 0.05
# A writer that waits for SQLite's lock tries again only every 0.1 seconds.
PAUSE_SECONDS = 0.11


class OutOfTime(Exception):
    """The work so far is committed, and the rest is left for another run."""


class Pace:
    """Makes one long job pause for other writers, and stop once its `seconds` are used up."""

    def __init__(self, seconds: float = math.inf) -> None:
        self._resumed_at = time.monotonic()
        self._deadline = self._resumed_at + seconds

    def give_way(self) -> None:
        """Call this between transactions. It may sleep, or raise `OutOfTime`."""
        now = time.monotonic()
        if now >= self._deadline:
            raise OutOfTime
        if now - self._resumed_at > WORK_SECONDS and connection.vendor == "sqlite":
            time.sleep(PAUSE_SECONDS)
            self._resumed_at = time.monotonic()


def of(rows: QuerySet[Any], pace: Pace | None = None) -> Iterator[QuerySet[Any]]:
    """Yield the rows a batch at a time, and pause for other writers after each."""
    pace = pace or Pace()
    ids = list(rows.order_by("pk").values_list("pk", flat=True))
    for start in range(0, len(ids), ROWS // 4):
        yield rows.model._base_manager.filter(pk__in=ids[start : start + ROWS // 4])
        pace.give_way()


def delete(rows: QuerySet[Any], pace: Pace, *, holding: str = "") -> None:
    """Delete the rows, and those that depend on them, in short transactions.

    `holding` names a relation that can be long, whose rows count towards the size of a batch.
    """
    table = rows.model._base_manager
    while ids := _next_batch(rows, holding):
        with transaction.atomic():
            # The rows are looked up again, because one may have come back into use.
            still_due = table.filter(Exists(rows.filter(pk=OuterRef("pk"))), pk__in=ids)
            locked = still_due.select_for_update(of=["self"]).order_by("pk")
            table.filter(pk__in=list(locked.values_list("pk", flat=True))).delete()
        pace.give_way()


def _next_batch(rows: QuerySet[Any], holding: str) -> list[Any]:
    most = PARENT_ROWS if rows.model._meta.related_objects else ROWS
    ids = list(rows.order_by().values_list("pk", flat=True)[:most])
    if not (ids and holding):
        return ids
    sizes = rows.model._base_manager.filter(pk__in=ids).values_list("pk").annotate(Count(holding))
    batch, total = [], 0
    for pk, size in sizes:
        batch.append(pk)
        if (total := total + size) >= ROWS:
            break
    return batch
