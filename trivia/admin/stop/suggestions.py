"""The queue of words that Stop!'s players have suggested."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from trivia.admin.shared.base import ChoiceFilter
from trivia.admin.shared.confirming import ask, is_confirmed
from trivia.admin.stop.review import ReviewAdmin
from trivia.models import Suggestion
from trivia.rules.stop import SUGGESTION_POINTS
from trivia.services.stop import suggestions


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


class StatusFilter(ChoiceFilter):
    """Shows the pending suggestions by default."""

    title = _("status")
    parameter_name = "status"
    options = [*Suggestion.Status.choices, ("all", _("All"))]

    def value(self) -> str:
        return super().value() or Suggestion.Status.PENDING

    def choices(self, changelist: Any) -> Any:
        return list(super().choices(changelist))[1:]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        return queryset if self.value() == "all" else super().queryset(request, queryset)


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
