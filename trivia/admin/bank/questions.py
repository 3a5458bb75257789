"""The pages for editing, approving and exporting the bank's questions."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from trivia import question_html
from trivia.admin.bank.opentdb import OpenTDBPage
from trivia.admin.bank.question_export import export_action
from trivia.admin.bank.question_figures import picks_of, stats_of
from trivia.admin.bank.question_form import PUBLIC_STATUSES, MoveForm, QuestionForm
from trivia.admin.bank.question_import import ImportPages
from trivia.admin.bank.reports import say_resolved
from trivia.admin.shared.base import ChoiceFilter
from trivia.admin.shared.confirming import RemovalAdmin, ask, is_confirmed
from trivia.models import Question
from trivia.models.questions import WRONG_FIELDS
from trivia.services.bank import questions, todays_list


class StatusFilter(ChoiceFilter):
    title = _("status")
    parameter_name = "status"
    options = PUBLIC_STATUSES


@admin.register(Question)
class QuestionAdmin(OpenTDBPage, ImportPages, RemovalAdmin):
    form = QuestionForm
    list_display = (
        "__str__",
        "answer",
        "category",
        "difficulty",
        "status",
        "times_asked",
        "share_correct",
    )
    queue = {"status": Question.Status.PENDING}
    list_filter = (StatusFilter, "difficulty", "category")
    list_select_related = ("stats",)
    search_fields = ("text", "correct", *WRONG_FIELDS, "source")
    search_help_text = _("Words of the question, its answers or its source.")
    actions = (
        "approve",
        "reject",
        "retire",
        "move",
        "export",
        "export_xlsx",
        "export_gift",
        "export_gift_txt",
        "delete_selected",
    )
    readonly_fields = (
        "credit",
        "preview",
        "author",
        "created_at",
        "times_asked",
        "share_correct",
        "picks",
    )
    removal_note = _("A question that has been played is retired instead, so its history stays.")

    export = export_action("questions.csv", _("Export as CSV (approved only, pictures left out)"))
    export_xlsx = export_action(
        "questions.xlsx", _("Export as Excel (approved only, pictures left out)")
    )
    export_gift = export_action(
        "questions.gift", _("Export as GIFT (approved only, pictures left out)")
    )
    export_gift_txt = export_action(
        "questions.gift.txt",
        _("Export for Moodle, as .gift.txt (approved only, pictures left out)"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Question]:
        public = super().get_queryset(request).exclude(status=Question.Status.STAGED)
        # Categories are prefetched, because a join can make SQLite sort the whole bank.
        return public.prefetch_related("category")

    @admin.display(description=_("correct answer"))
    def answer(self, question: Question) -> str:
        return Truncator(question_html.plain(question.correct, question)).chars(40)

    def get_fieldsets(self, request: HttpRequest, obj: Question | None = None) -> list[Any]:
        preview = ("preview",) if obj and obj.picture else ()
        source = ("source", "credit") if obj and obj.source else ("source",)
        fieldsets = [
            (None, {"fields": ("text", "correct", *WRONG_FIELDS, "is_formatted")}),
            (_("In the bank"), {"fields": ("category", "difficulty", "value", "status", *source)}),
            (_("Clues and explanation"), {"fields": ("clue1", "clue2", "explanation")}),
            (_("Picture"), {"fields": (*preview, "picture", "picture_alt")}),
        ]
        if obj and self._may_resolve(request) and obj.reports.filter(is_resolved=False).exists():
            fieldsets.insert(0, (_("Players' reports"), {"fields": ("resolve",)}))
        record = ("author", "created_at", "times_asked", "share_correct", "picks")
        return [*fieldsets, (_("Record"), {"fields": record})] if obj else fieldsets

    def _may_resolve(self, request: HttpRequest) -> bool:
        return request.user.has_perms(["trivia.change_question", "trivia.change_report"])

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        field = super().formfield_for_dbfield(db_field, request, **kwargs)
        if field and db_field.name == "category":
            field.widget.can_delete_related = False
        return field

    def save_model(self, request: HttpRequest, obj: Question, form: Any, change: bool) -> None:
        if not change:
            obj.author_id = request.user.pk
        questions.save(obj)
        for problem in question_html.problems(obj, obj.as_kind()):
            self.message_user(request, problem, messages.WARNING)
        if (reports := form.cleaned_data["resolve"]) and self._may_resolve(request):
            say_resolved(request, questions.resolve(reports))

    def follow_up(self) -> list[str]:
        return todays_list.refresh()

    def remove(self, request: HttpRequest, rows: QuerySet[Question]) -> None:
        deleted, retired = questions.remove(rows)
        if deleted:
            text = ngettext("Deleted %(count)d question.", "Deleted %(count)d questions.", deleted)
            self.message_user(request, text % {"count": deleted}, messages.SUCCESS)
        if retired:
            text = ngettext(
                "%(count)d question has been played, so it was retired instead of deleted.",
                "%(count)d questions have been played, so they were retired instead of deleted.",
                retired,
            )
            self.message_user(request, text % {"count": retired}, messages.WARNING)

    @admin.display(description=_("times asked"))
    def times_asked(self, question: Question) -> int:
        return stats_of(question).times_asked

    @admin.display(description=_("share correct"))
    def share_correct(self, question: Question) -> str:
        stats = stats_of(question)
        if not stats.times_asked:
            return self.get_empty_value_display()
        return f"{stats.times_correct / stats.times_asked:.0%}"

    @admin.display(description=_("choices picked"))
    def picks(self, question: Question) -> str:
        asked = stats_of(question).times_asked
        context = {"question": question, "picks": picks_of(question), "asked": asked}
        return render_to_string("admin/trivia/question/picks.html", context)

    @admin.display(description=_("credited as"))
    def credit(self, question: Question) -> str:
        return render_to_string("partials/source.html", {"card": question, "is_revealed": True})

    @admin.display(description=_("preview"))
    def preview(self, question: Question) -> str:
        # A form that comes back with errors may hold a picture that was never stored.
        if not (question.picture.name and question.picture.storage.exists(question.picture.name)):
            return self.get_empty_value_display()
        return format_html(
            '<img src="{}" alt="{}" width="240">', question.picture.url, question.picture_alt
        )

    @admin.action(permissions=["change"], description=_("Approve selected questions"))
    def approve(self, request: HttpRequest, rows: QuerySet[Question]) -> None:
        count = questions.update(rows, status=Question.Status.APPROVED)
        text = ngettext("Approved %(count)d question.", "Approved %(count)d questions.", count)
        self.message_user(request, text % {"count": count}, messages.SUCCESS)

    @admin.action(permissions=["change"], description=_("Reject selected questions"))
    def reject(self, request: HttpRequest, rows: QuerySet[Question]) -> None:
        count = questions.update(rows, status=Question.Status.REJECTED)
        text = ngettext("Rejected %(count)d question.", "Rejected %(count)d questions.", count)
        self.message_user(request, text % {"count": count}, messages.SUCCESS)

    @admin.action(permissions=["change"], description=_("Retire selected questions"))
    def retire(self, request: HttpRequest, rows: QuerySet[Question]) -> None:
        count = questions.update(rows, status=Question.Status.RETIRED)
        text = ngettext("Retired %(count)d question.", "Retired %(count)d questions.", count)
        self.message_user(request, text % {"count": count}, messages.SUCCESS)

    @admin.action(permissions=["change"], description=_("Move selected questions to a category"))
    def move(self, request: HttpRequest, rows: QuerySet[Question]) -> HttpResponse | None:
        form = MoveForm(request.POST if is_confirmed(request) else None)
        if not form.is_valid():
            title = _("Move to a category")
            return ask(self, request, rows, title=title, button=_("Move"), form=form)
        category = form.cleaned_data["category"]
        count = questions.update(rows, category=category)
        text = ngettext(
            "Moved %(count)d question to %(category)s.",
            "Moved %(count)d questions to %(category)s.",
            count,
        )
        self.message_user(request, text % {"count": count, "category": category}, messages.SUCCESS)
        return None
