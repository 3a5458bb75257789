"""Paging through a table without counting all of it."""

from functools import cached_property

from django.core.paginator import Paginator
from django.db.models import QuerySet

ROWS_AHEAD = 1000
# This cap keeps a mistyped page number within the range of the database's integers.
LAST_PAGE = 10**9


class CappedPaginator(Paginator):
    """Counts only ROWS_AHEAD rows from the start of the current page, to stay fast on big tables.

    While `has_more` is true, `count` is not the total, and the templates say "more than `cap`".
    """

    def __init__(self, rows: QuerySet, per_page: int, page_number: int) -> None:
        super().__init__(rows, per_page)
        self.rows = rows
        self.cap = (min(max(page_number, 1), LAST_PAGE) - 1) * per_page + ROWS_AHEAD

    @cached_property
    def count(self) -> int:
        return self.rows.order_by().values("pk")[: self.cap + 1].count()

    @property
    def has_more(self) -> bool:
        return self.count > self.cap
