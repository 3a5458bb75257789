"""The preview of a formatted question, for every form in which one is written."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from trivia import question_html
from trivia.forms.quizzes.formatting import read_draft
from trivia.rules.errors import Refusal, TooOften
from trivia.services.site import rate_limits
from trivia.views.base import PageMixin, is_from_script
from trivia.wording import wording


class PreviewView(PageMixin):
    def get(self, request: HttpRequest) -> HttpResponse:
        return redirect("submit-question")

    def post(self, request: HttpRequest) -> HttpResponse:
        try:
            draft = read_draft(request.POST)
            rate_limits.PREVIEWS.consume(self._author(), self.now)
        except Refusal as refusal:
            status = 429 if isinstance(refusal, TooOften) else 400
            return self._reply({"problems": [wording(refusal)]}, status)
        return self._reply({"draft": draft, "problems": question_html.problems_in(draft.texts())})

    def _author(self) -> str:
        """Guests are counted by address, because anyone can become a new guest."""
        if self.player and not self.player.is_guest:
            return f"account {self.player.pk}"
        return self.network

    def _reply(self, context: dict[str, Any], status: int = 200) -> HttpResponse:
        if is_from_script(self.request):
            html = render_to_string("formatting/preview.html", context)
            return JsonResponse({"html": html, "is_drawn": "draft" in context}, status=status)
        context["is_ticked"] = "is_formatted" in self.request.POST
        return render(self.request, "formatting/preview_page.html", context, status=status)
