"""Copying questions from the bank into a quiz."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from trivia.forms.quizzes.quizzes import BankSearchForm, RandomQuestionsForm
from trivia.services.quizzes import exchange
from trivia.views.base import FormPage
from trivia.views.quizzes.base import OwnQuizMixin
from trivia.views.shared.paging import page_of

# A request can hold no more fields than this, so only a made-up address is cut short.
MAX_TICKS = 1000


def say_added(request: HttpRequest, count: int) -> None:
    messages.info(
        request,
        ngettext("Added %(count)d question.", "Added %(count)d questions.", count)
        % {"count": count},
    )


def _ids(texts: list[str]) -> list[int]:
    return sorted({int(text) for text in texts[:MAX_TICKS] if text.isdecimal() and len(text) < 19})


class BankView(OwnQuizMixin, FormPage):
    form_class = RandomQuestionsForm
    template_name = "quizzes/bank.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        search = BankSearchForm(self.request.GET, auto_id="search_%s")
        ids = _ids(self.request.GET.get("ticked", "").split("-"))
        ticked = list(exchange.search(self.owner, "", None, "").filter(pk__in=ids)) if ids else []
        shown = []
        if search.is_valid():
            page = page_of(exchange.search(self.owner, **search.cleaned_data), self.request)
            kwargs["page"], shown = page, page.rows
        elsewhere = [question for question in ticked if question not in shown]
        return super().get_context_data(search=search, ticked=ticked, elsewhere=elsewhere, **kwargs)

    def form_valid(self, form: RandomQuestionsForm) -> HttpResponse:
        if added := exchange.copy_random(self.owner, self.quiz, self.now, **form.arguments):
            say_added(self.request, added)
        return redirect(self.quiz)


class ChosenView(OwnQuizMixin):
    """Adds the ticked questions. Searching and paging come here too, to carry the ticks along."""

    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        ids = _ids(request.POST.getlist("question"))
        if "go_to_page" in request.POST:
            return HttpResponseRedirect(self.get_refusal_url() + "#choose")
        if not ids:
            return self.refuse(_("Tick the questions to add."))
        added = exchange.copy_chosen(self.owner, self.quiz, ids, self.now)
        if added:
            say_added(request, added)
        if left := len(ids) - added:
            text = ngettext(
                "%(count)d ticked question is in the quiz already, or no longer on offer.",
                "%(count)d ticked questions are in the quiz already, or no longer on offer.",
                left,
            )
            messages.info(request, text % {"count": left})
        return redirect(self.quiz)

    def get_refusal_url(self) -> str:
        """The bank's page, with the search and the ticks that were posted."""
        posted = self.request.POST
        query = {name: posted.get(name, "") for name in BankSearchForm.base_fields}
        query["page"] = posted.get("go_to_page", "")
        query["ticked"] = "-".join(map(str, _ids(posted.getlist("question"))))
        filled = {name: value for name, value in query.items() if value}
        return reverse("quizzes:bank", args=[self.quiz.key], query=filled)
