"""Giving a colleague their own copy of a quiz."""

from functools import cached_property
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.generic import TemplateView

from trivia.forms.games import IdempotentForm
from trivia.forms.quizzes.library import ShareForm
from trivia.models import Quiz
from trivia.rules.errors import BadInput
from trivia.services.quizzes import library, sharing
from trivia.views.base import FormPage, shareable_url
from trivia.views.quizzes.base import OwnQuizMixin
from trivia.views.shared.permissions import HostRequiredMixin


class ShareView(OwnQuizMixin, TemplateView):
    """The owner's page, which turns the link on and off."""

    admits_co_owners = False
    template_name = "quizzes/share.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if share_key := self.quiz.share_key:
            path = reverse("quizzes:shared", args=[share_key])
            kwargs["link"] = shareable_url(self.request, path)
        return super().get_context_data(**kwargs)

    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        form = ShareForm(request.POST)
        if not form.is_valid():
            raise BadInput(gettext_noop("That is not one of this page’s buttons."))
        if form.cleaned_data["link"] == "on":
            sharing.turn_on(self.quiz)
        else:
            sharing.turn_off(self.quiz)
            messages.info(request, _("The link is off. Copies made with it stay."))
        return redirect(request.path)


class SharedView(HostRequiredMixin, FormPage):
    """The page that the link opens."""

    form_class = IdempotentForm
    template_name = "quizzes/shared.html"

    @cached_property
    def quiz(self) -> Quiz:
        return sharing.find(self.kwargs["share_key"])

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        quiz = self.quiz
        return super().get_context_data(quiz=quiz, length=quiz.questions.count(), **kwargs)

    def form_valid(self, form: IdempotentForm) -> HttpResponse:
        return redirect(library.copy(self.quiz, self.account, self.now, **form.arguments))
