"""A group's league, for its owners and for whoever has the public link."""

from typing import Any, cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.generic import TemplateView

from trivia.forms.groups.league import BestNightsForm
from trivia.models import Group, User
from trivia.services.groups import league
from trivia.views.base import FormPage, PageMixin, shareable_url
from trivia.views.groups.base import OwnGroupMixin
from trivia.views.shared.paging import page_of

MEMBERS_PER_PAGE = 50


def _table(view: PageMixin, group: Group) -> dict[str, Any]:
    table = league.League(group, view.now)
    page = page_of(table.entries, view.request, MEMBERS_PER_PAGE)
    return {"league": table, "page": page, "rows": table.with_nights(page.rows)}


class LeagueView(OwnGroupMixin, FormPage):
    form_class = BestNightsForm
    template_name = "gradebook/league.html"

    def get_initial(self) -> dict[str, Any]:
        return {"best_nights": self.group.best_nights}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if key := self.group.league_key:
            path = reverse("gradebook:public-league", args=[key])
            kwargs["link"] = shareable_url(self.request, path)
        return super().get_context_data(**_table(self, self.group), **kwargs)

    def form_valid(self, form: BestNightsForm) -> HttpResponse:
        league.set_best_nights(self.group, form.cleaned_data["best_nights"])
        return redirect("gradebook:league", self.group.key)


class PublishView(OwnGroupMixin):
    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        league.publish(self.group)
        return redirect(reverse("gradebook:league", args=[key]) + "#publishing")


class UnpublishView(OwnGroupMixin):
    def post(self, request: HttpRequest, key: str) -> HttpResponse:
        league.unpublish(self.group)
        if self.group.league_key:
            messages.success(request, _("The league is private, and its link no longer works."))
        return redirect("gradebook:league", key)


class PublicView(PageMixin, TemplateView):
    template_name = "gradebook/public_league.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        group = league.find_published(self.kwargs["league_key"])
        # A night has the date that it had at the pub, wherever the reader is.
        zone = cast(User, group.owner).time_zone or None
        return super().get_context_data(group=group, zone=zone, **_table(self, group), **kwargs)
