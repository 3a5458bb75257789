"""Practise the hardest, pressed on a gradebook or on a report."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from trivia.forms.games import IdempotentForm
from trivia.models import Sitting
from trivia.services.groups import hardest
from trivia.views.groups.base import OwnGroupMixin
from trivia.views.shared.permissions import check_may_host
from trivia.views.sittings.base import OwnSittingMixin


def _practise(
    view: OwnGroupMixin | OwnSittingMixin, sittings: list[Sitting], name: str
) -> HttpResponse:
    check_may_host(view.owner)
    form = IdempotentForm(view.request.POST)
    form.is_valid()
    key = form.cleaned_data.get("ticket", "")
    return redirect(hardest.make_quiz(view.owner, sittings, name, view.now, idempotency_key=key))


class OfGroupView(OwnGroupMixin):
    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        return _practise(self, hardest.recent_sittings(self.group), self.group.title)

    def get_refusal_url(self) -> str:
        return reverse("gradebook:book", args=[self.group.key])


class OfSittingView(OwnSittingMixin):
    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        return _practise(self, [self.sitting], self.sitting.title)

    def get_refusal_url(self) -> str:
        return reverse("results:report", args=[self.sitting.key])
