"""The forms of the question pages."""

from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from trivia.forms.media.files import FileFormMixin
from trivia.forms.questions import FormattedField
from trivia.models import Category, Question, Report

PUBLIC_STATUSES = [
    (status.value, status.label) for status in Question.Status if status != Question.Status.STAGED
]

REPORTS_SHOWN = 20


class Lines(forms.Textarea):
    """A textarea that turns CRLF into LF, since browsers count a line break as one character."""

    def __init__(self, rows: int) -> None:
        super().__init__({"rows": rows, "class": "vLargeTextField"})

    def value_from_datadict(self, data: Any, files: Any, name: str) -> str | None:
        text = super().value_from_datadict(data, files, name)
        return text.replace("\r\n", "\n") if text else None


class ReportsField(forms.ModelMultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, report: Any) -> str:
        return f"{report.reason} ({report.user})" if report.user else str(report.reason)

    def offer(self, question: Question) -> None:
        # Any of its reports may be sent, because a colleague may have resolved one meanwhile.
        self.queryset = question.reports.all()
        waiting = question.reports.filter(is_resolved=False).select_related("user").order_by("pk")
        self.choices = [
            (each.pk, self.label_from_instance(each)) for each in waiting[:REPORTS_SHOWN]
        ]


class QuestionForm(FileFormMixin, forms.ModelForm):
    status = forms.ChoiceField(
        label=_("Status"),
        choices=PUBLIC_STATUSES,
        initial=Question.Status.APPROVED,
        help_text=_("Only approved questions are played."),
    )
    is_formatted = FormattedField()
    resolve = ReportsField(
        Report.objects.none(),
        label=_("Resolve"),
        required=False,
        help_text=_("The reports that you tick are resolved when you save."),
    )

    class Meta:
        widgets = {"text": Lines(3), "clue1": Lines(2), "clue2": Lines(2), "explanation": Lines(3)}
        help_texts = {
            "clue2": _("A clue left empty strikes out a wrong choice instead."),
            "explanation": _("Shown after answering."),
            "picture_alt": _("For players who cannot see it. Do not give the answer away."),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            cast(ReportsField, self.fields["resolve"]).offer(self.instance)


class MoveForm(forms.Form):
    category = forms.ModelChoiceField(Category.objects.all(), label=_("Category"))
