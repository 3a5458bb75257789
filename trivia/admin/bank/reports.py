"""The queue of players' reports on questions."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from trivia.admin.shared.base import BaseAdmin
from trivia.admin.shared.pages import may_list
from trivia.models import Question, Report
from trivia.services.bank import questions, todays_list


@admin.register(Report)
class ReportAdmin(BaseAdmin):
    ordering = ("is_resolved", "pk")
    queue = {"is_resolved__exact": "0"}
    list_filter = ("is_resolved",)
    list_select_related = ("question", "user")
    fields = ("reason", "question", "status", "user", "created_at", "is_resolved")
    actions = ("resolve", "retire")

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        question = "question_link" if may_list(request, Question) else "question"
        return ["complaint", question, "status", "user", "created_at", "is_resolved"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Report | None = None) -> bool:
        """Allow the list's actions, but not the editing of a player's report."""
        return obj is None and super().has_change_permission(request)

    def has_retire_permission(self, request: HttpRequest) -> bool:
        may_retire = request.user.has_perm("trivia.change_question")
        return may_retire and self.has_change_permission(request)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        context["may_resolve"] = self.has_change_permission(request)
        context["may_retire"] = self.has_retire_permission(request)
        return super().render_change_form(request, context, *args, **kwargs)

    def follow_up(self) -> list[str]:
        return todays_list.refresh()

    @admin.display(description=_("what is wrong?"))
    def complaint(self, report: Report) -> str:
        return Truncator(report.reason).chars(200)

    @admin.display(description=_("question"))
    def question_link(self, report: Report) -> str:
        url = reverse("admin:trivia_question_change", args=[report.question_id])
        return format_html('<a href="{}">{}</a>', url, report.question)

    @admin.display(description=_("question's status"))
    def status(self, report: Report) -> str:
        return report.question.get_status_display()

    @admin.action(permissions=["change"], description=_("Resolve selected reports"))
    def resolve(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        say_resolved(request, questions.resolve(rows))

    @admin.action(
        permissions=["retire"], description=_("Retire the questions and resolve their reports")
    )
    def retire(self, request: HttpRequest, rows: QuerySet[Report]) -> None:
        retired, resolved = questions.retire_reported(rows)
        text = ngettext("Retired %(count)d question.", "Retired %(count)d questions.", retired)
        self.message_user(request, text % {"count": retired}, messages.SUCCESS)
        say_resolved(request, resolved)


def say_resolved(request: HttpRequest, count: int) -> None:
    text = ngettext("Resolved %(count)d report.", "Resolved %(count)d reports.", count)
    text %= {"count": count}
    messages.success(request, text if count else _("That was resolved already."))
