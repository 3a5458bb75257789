"""A group's gradebook, for its owners."""

from functools import cached_property
from typing import Any

from django.http import FileResponse, HttpRequest
from django.views.generic import TemplateView

from trivia.services.clues import assignments
from trivia.services.groups import gradebook, roster
from trivia.services.groups.gradebook import Gradebook
from trivia.views.groups.base import OwnGroupMixin
from trivia.views.shared.downloads import download_table
from trivia.views.shared.paging import page_of

MEMBERS_PER_PAGE = 50
# The table shows the latest sittings. Averages, downloads and a member's page cover them all.
SITTINGS_SHOWN = 100


class GradebookMixin(OwnGroupMixin):
    @cached_property
    def book(self) -> Gradebook:
        assignments.close_overdue(gradebook.sittings_of(self.group), self.now)
        return Gradebook(self.group, self.now)


class BookView(GradebookMixin, TemplateView):
    template_name = "gradebook/book.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        book, shown = self.book, slice(-SITTINGS_SHOWN, None)
        page = page_of(book.members, self.request, MEMBERS_PER_PAGE)
        return super().get_context_data(
            page=page,
            rows=[row._replace(cells=row.cells[shown]) for row in book.rows(page.rows)],
            columns=book.columns[shown],
            averages=book.averages[shown],
            is_cut_short=len(book.columns) > SITTINGS_SHOWN,
            **kwargs,
        )


class MemberView(GradebookMixin, TemplateView):
    template_name = "gradebook/member.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        member = roster.find(self.group, int(self.kwargs["member_id"]))
        (row,), times = self.book.rows([member]), gradebook.hand_in_times(member)
        results = [
            (column, cell, times.get(column.id))
            for column, cell in zip(self.book.columns, row.cells, strict=True)
        ]
        page = page_of(results[::-1], self.request, SITTINGS_SHOWN)
        return super().get_context_data(member=member, row=row, page=page, **kwargs)


class DownloadView(GradebookMixin):
    def get(self, request: HttpRequest, key: str, ending: str) -> FileResponse:
        rows = self.book.download()
        return download_table(rows, f"{self.group.title} gradebook", ending)
