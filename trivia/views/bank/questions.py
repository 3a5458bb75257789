from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from trivia import question_html
from trivia.forms.questions import ReportForm, SubmitQuestionForm
from trivia.models import Question
from trivia.services.bank import questions
from trivia.views.base import FormPage, local_url
from trivia.views.shared.paging import page_of


class SubmitView(FormPage):
    form_class = SubmitQuestionForm
    template_name = "questions/new.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if self.player:
            sent = self.player.questions.exclude(status=Question.Status.STAGED).order_by("-id")
            kwargs["page"] = page_of(sent, self.request)
        return super().get_context_data(**kwargs)

    def form_valid(self, form: SubmitQuestionForm) -> HttpResponse:
        question = questions.submit(self.contributor(), form.question_as_typed())
        if question.status == Question.Status.APPROVED:
            messages.success(self.request, _("Thank you! Your question is in the bank."))
        else:
            messages.success(self.request, _("Thank you! Your question is waiting for approval."))
        for problem in question_html.problems(question, question.as_kind()):
            messages.warning(self.request, problem)
        return redirect("submit-question")


class ReportView(FormPage):
    form_class = ReportForm
    template_name = "questions/report.html"

    @cached_property
    def question(self) -> Question:
        return questions.find_by_report_key(self.kwargs["key"])

    @property
    def back_url(self) -> str:
        return local_url(self.request, self.request.GET.get("next"))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(question=self.question, back_url=self.back_url, **kwargs)

    def form_valid(self, form: ReportForm) -> HttpResponse:
        question = self.question
        questions.report(self.contributor(), question, form.cleaned_data["reason"])
        messages.success(self.request, _("Thank you. The site’s staff will look at it."))
        return HttpResponseRedirect(self.back_url)
