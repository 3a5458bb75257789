"""The page on which an owner accepts or rejects typed answers."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext_noop
from django.views.generic import TemplateView

from trivia.forms.answers import MarkForm
from trivia.models import ListedQuestion
from trivia.rules.errors import BadInput
from trivia.services.sittings import distinct_answers, marking
from trivia.views.shared.paging import page_of
from trivia.views.sittings.base import OwnSittingMixin

ANSWERS_PER_PAGE = 100


class MarkingView(OwnSittingMixin, TemplateView):
    template_name = "results/marking.html"

    @cached_property
    def question(self) -> ListedQuestion:
        return marking.find_question(self.sitting, int(self.kwargs["round"]))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        answers = distinct_answers.to_mark(self.sitting, self.question)
        page = page_of(answers, self.request, ANSWERS_PER_PAGE)
        earlier, later = marking.neighbours(self.sitting, self.question.round)
        kwargs |= {"room": getattr(self.sitting, "room", None), "earlier": earlier, "later": later}
        return super().get_context_data(card=self.question.card, page=page, **kwargs)

    def post(self, request: HttpRequest, key: str, round: str) -> HttpResponse:
        form = MarkForm(request.POST)
        if not form.is_valid():
            raise BadInput(gettext_noop("Press Accept or Reject beside an answer."))
        marking.mark(self.sitting, self.question.round, self.now, **form.cleaned_data)
        return HttpResponseRedirect(f"{request.get_full_path()}#answer-{form['digest'].data}")
