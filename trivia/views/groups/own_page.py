"""A member's own page."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.generic import TemplateView

from trivia.services import games
from trivia.services.groups import own_work
from trivia.views.base import PageMixin
from trivia.views.groups.access import members_at


class OwnPageView(PageMixin, TemplateView):
    template_name = "members/own_page.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (members := members_at(request)):
            return redirect("join")
        for member in members:
            if member.player:
                games.close_overdue(self.now, member.player)
        work = [own_work.of(member, self.now) for member in members]
        return self.render_to_response({"members": members, "work": work})
