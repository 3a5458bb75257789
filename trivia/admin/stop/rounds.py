"""Stop!'s rounds and scores, and overruling the verdict on a player's word."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from trivia.admin.shared.base import ChoiceFilter, PlayRecordAdmin, ReadOnlyMixin
from trivia.admin.stop.review import ReviewAdmin
from trivia.models import Round, StopScore, Submission
from trivia.rules.errors import Refusal
from trivia.rules.stop import Verdict
from trivia.services.stop import scores
from trivia.wording import wording


class VerdictFilter(ChoiceFilter):
    title = _("verdict")
    parameter_name = "verdict"
    options = [
        (Verdict.VALID.value, _("Valid")),
        (Verdict.UNKNOWN.value, _("Not known")),
        (Verdict.WRONG_LETTER.value, _("Wrong letter")),
        (Verdict.DUPLICATE.value, _("Duplicate")),
    ]


class SubmissionForm(forms.ModelForm):
    decision = forms.ChoiceField(
        label=_("Decision"),
        choices=[("valid", _("Valid")), ("invalid", _("Not valid"))],
        help_text=_("The round's points and the player's score follow. The word lists do not."),
        widget=forms.RadioSelect,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["decision"] = "valid" if self.instance.is_valid else "invalid"


class VerdictColumn:
    @admin.display(description=_("verdict"))
    def message(self, submission: Submission) -> str:
        return submission.message


@admin.register(Submission)
class SubmissionAdmin(VerdictColumn, ReviewAdmin):
    form = SubmissionForm
    list_display = ("word", "category", "letter", "message", "points", "user")
    readonly_fields = (*list_display, "round")
    list_filter = (VerdictFilter, "category", "is_overruled")
    actions = ("mark_valid", "mark_invalid")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Submission]:
        # Running rounds are found by their deadline, which is indexed and which finished rounds
        # lack.
        running = Round._default_manager.filter(deadline__isnull=False).values("pk")
        words = super().get_queryset(request).exclude(word="").exclude(round__in=running)
        return words.prefetch_related("round")

    @admin.display(description=_("letter"))
    def letter(self, submission: Submission) -> str:
        return submission.round.letter

    def save_model(self, request: HttpRequest, obj: Submission, form: Any, change: bool) -> None:
        scores.overrule(obj, is_valid=form.cleaned_data["decision"] == "valid")

    @admin.action(permissions=["change"], description=_("Overrule: selected words are valid"))
    def mark_valid(self, request: HttpRequest, rows: QuerySet[Submission]) -> None:
        self._overrule(request, rows, is_valid=True)

    @admin.action(permissions=["change"], description=_("Overrule: selected words are not valid"))
    def mark_invalid(self, request: HttpRequest, rows: QuerySet[Submission]) -> None:
        self._overrule(request, rows, is_valid=False)

    def _overrule(self, request: HttpRequest, rows: QuerySet, *, is_valid: bool) -> None:
        count = 0
        # Words are overruled oldest first, because the earliest use of a word earns the bonus.
        for row in rows.order_by("pk"):
            try:
                if scores.overrule(row, is_valid=is_valid):
                    self.log_change(request, row, "Valid." if is_valid else "Not valid.")
                    count += 1
            except Refusal as refusal:
                reason = wording(refusal)
                self.message_user(request, f"{row}: {reason}", messages.ERROR)
        text = ngettext("Overruled %(count)d verdict.", "Overruled %(count)d verdicts.", count)
        self.message_user(request, text % {"count": count}, messages.SUCCESS)


class SubmissionInline(ReadOnlyMixin, VerdictColumn, admin.TabularInline):
    template = "admin/trivia/read_only_rows.html"
    model = Submission
    ordering = ("category",)
    fields = readonly_fields = ("category", "message", "points")
    show_change_link = True

    def get_queryset(self, request: HttpRequest) -> QuerySet[Submission]:
        return super().get_queryset(request).exclude(word="").select_related("category", "round")


@admin.register(Round)
class RoundAdmin(PlayRecordAdmin):
    list_display = ("started_at", "user", "letter", "score", "finished_at")
    fields = (*list_display, "checks_used")

    def get_inlines(self, request: HttpRequest, obj: Round | None = None) -> list[Any]:
        return [SubmissionInline] if obj and obj.game_over else []


@admin.register(StopScore)
class StopScoreAdmin(PlayRecordAdmin):
    fields = list_display = ("user", "score", "rounds")
