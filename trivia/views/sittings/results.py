"""The report of a room or an assignment, for its owner."""

from typing import Any

from django.http import FileResponse, HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.generic import TemplateView

from trivia.models import Group, Sitting
from trivia.services.sittings.reports import results, spreadsheet
from trivia.views.base import AccountRequiredMixin, PageMixin
from trivia.views.shared.deleting import DeleteMixin
from trivia.views.shared.downloads import download_table
from trivia.views.shared.paging import page_of
from trivia.views.shared.time_zones import InOwnZoneMixin
from trivia.views.sittings.base import OwnSittingMixin

# A page shows as many players as fit in this many answers.
CELLS_PER_PAGE = 6000


class ListView(InOwnZoneMixin, AccountRequiredMixin, PageMixin, TemplateView):
    template_name = "results/list.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        page = page_of(Sitting.objects.run_by(self.account).order_by("-pk"), self.request)
        return super().get_context_data(page=page, **kwargs)


class ReportView(OwnSittingMixin, TemplateView):
    template_name = "results/report.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        report = results.of(self.sitting)
        page = page_of(report.ranking, self.request, CELLS_PER_PAGE // (len(report.questions) + 4))
        kwargs |= {"report": report, "page": page, "players": report.with_answers(page.rows)}
        # A room stays its host's, even after they have stopped co-owning its group.
        kwargs["runs_group"] = (
            Group.objects.run_by(self.owner).filter(sittings=self.sitting).exists()
        )
        return super().get_context_data(**kwargs)


class DownloadView(OwnSittingMixin):
    def get(self, request: HttpRequest, key: str, ending: str) -> FileResponse:
        rows = spreadsheet.rows(self.sitting)
        return download_table(rows, f"{self.sitting.title} results", ending)


class DeleteView(DeleteMixin, OwnSittingMixin, TemplateView):
    template_name = "results/delete.html"
    done_message = _("The report is deleted.")
    done_page = "results:list"

    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        self.remember_deletion()
        results.delete(self.sitting)
        return self.done()
