"""Pages for reviewing the words of Stop! players, and for viewing their rounds and scores."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from trivia.admin.shared.base import PlayRecordAdmin, ReadOnlyMixin
from trivia.admin.shared.confirming import ask, is_confirmed
from trivia.models import Round, StopScore, Submission, Suggestion
from trivia.rules.errors import Refusal
from trivia.rules.stop import SUGGESTION_POINTS, Verdict
from trivia.services.stop import scores, suggestions
from trivia.wording import wording


class ReviewAdmin(PlayRecordAdmin):
    """Lets staff record a decision on a row, but not edit the player's word."""

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        return super().get_queryset(request).prefetch_related("category")

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.has_perm(f"trivia.change_{self.opts.model_name}")

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [*self.readonly_fields, *self.form.declared_fields]


class FeedbackForm(forms.Form):
    feedback = forms.CharField(
        label=_("Feedback"),
        required=False,
        max_length=Suggestion._meta.get_field("feedback").max_length,
        help_text=_("The player sees it."),
        widget=forms.TextInput({"class": "vTextField"}),
    )


class SuggestionForm(forms.ModelForm):
    decision = forms.ChoiceField(
        label=_("Decision"),
        choices=[("approved", _("Approve")), ("rejected", _("Reject"))],
        widget=forms.RadioSelect,
    )
    feedback = FeedbackForm.base_fields["feedback"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["decision"] = self.instance.status

    def clean_decision(self) -> bool:
        approve: bool = self.cleaned_data["decision"] == Suggestion.Status.APPROVED
        if self.instance.status == Suggestion.Status.APPROVED and not approve:
            raise forms.ValidationError(_("An approval is final. Delete the answer instead."))
        return approve


class StatusFilter(admin.SimpleListFilter):
    """Shows the pending suggestions by default."""

    title = _("status")
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[Any]:
        return [*Suggestion.Status.choices, ("all", _("All"))]

    def value(self) -> str:
        return super().value() or Suggestion.Status.PENDING

    def choices(self, changelist: Any) -> Any:
        return list(super().choices(changelist))[1:]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset if self.value() == "all" else queryset.filter(status=self.value())


@admin.register(Suggestion)
class SuggestionAdmin(ReviewAdmin):
    form = SuggestionForm
    ordering = ("pk",)
    readonly_fields = ("word", "category", "user", "created_at", "status")
    list_display = (*readonly_fields, "feedback")
    queue = {"status": Suggestion.Status.PENDING}
    list_filter = (StatusFilter, "category")
    actions = ("approve", "reject")

    def save_model(self, request: HttpRequest, obj: Suggestion, form: Any, change: bool) -> None:
        data = form.cleaned_data
        suggestions.decide(obj, approve=data["decision"], feedback=data["feedback"])

    @admin.action(permissions=["change"], description=_("Approve selected suggestions"))
    def approve(self, request: HttpRequest, rows: QuerySet[Suggestion]) -> HttpResponse | None:
        return self._decide(request, rows, approve=True)

    @admin.action(permissions=["change"], description=_("Reject selected suggestions"))
    def reject(self, request: HttpRequest, rows: QuerySet[Suggestion]) -> HttpResponse | None:
        return self._decide(request, rows, approve=False)

    def _decide(
        self, request: HttpRequest, rows: QuerySet[Suggestion], *, approve: bool
    ) -> HttpResponse | None:
        form = FeedbackForm(request.POST if is_confirmed(request) else None)
        if not form.is_valid():
            verb = _("Approve") if approve else _("Reject")
            note = _("Each word becomes valid, and earns its player %d points.") % SUGGESTION_POINTS
            return ask(
                self,
                request,
                rows,
                title=verb,
                button=verb,
                note=note if approve else "",
                form=form,
            )

        count = 0
        for row in rows:
            # An approved word cannot be rejected, so it must not get the rejection's feedback.
            is_open = approve or row.status != Suggestion.Status.APPROVED
            if is_open and suggestions.decide(row, approve=approve, **form.cleaned_data):
                self.log_change(request, row, "Approved." if approve else "Rejected.")
                count += 1
        if approve:
            text = ngettext(
                "Approved %(count)d suggestion.", "Approved %(count)d suggestions.", count
            )
        else:
            text = ngettext(
                "Rejected %(count)d suggestion.", "Rejected %(count)d suggestions.", count
            )
        self.message_user(request, text % {"count": count}, messages.SUCCESS)
        if left := len(rows) - count:
            text = ngettext(
                "%(count)d was decided already.", "%(count)d were decided already.", left
            )
            self.message_user(request, text % {"count": left}, messages.WARNING)
        return None


class VerdictFilter(admin.SimpleListFilter):
    title = _("verdict")
    parameter_name = "verdict"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[Any]:
        return [
            (Verdict.VALID.value, _("Valid")),
            (Verdict.UNKNOWN.value, _("Not known")),
            (Verdict.WRONG_LETTER.value, _("Wrong letter")),
            (Verdict.DUPLICATE.value, _("Duplicate")),
        ]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset.filter(verdict=self.value()) if self.value() else queryset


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
