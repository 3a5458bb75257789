from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest

PER_PAGE = 25
LAST_PAGE = 1_000_000

Row = TypeVar("Row")


@dataclass(frozen=True)
class Page(Generic[Row]):
    rows: list[Row]
    number: int
    has_next: bool
    rows_before: int


def page_number(request: HttpRequest) -> int:
    try:
        return min(max(int(request.GET.get("page", 1)), 1), LAST_PAGE)
    except ValueError:
        return 1


def page_of(
    rows: "QuerySet[Any, Row] | Sequence[Row]", request: HttpRequest, size: int = PER_PAGE
) -> Page[Row]:
    """Return the requested page. Fetching one extra row shows if more follow, without a count."""
    number = page_number(request)
    fetched = list(rows[(number - 1) * size : number * size + 1])
    if number > 1 and not fetched:
        number, fetched = 1, list(rows[: size + 1])
    return Page(fetched[:size], number, len(fetched) > size, (number - 1) * size)
