"""A member's own page."""

from typing import Any

from django.views.generic import TemplateView

from trivia.views.base import PageMixin
from trivia.views.groups.access import members_at


class OwnPageView(PageMixin, TemplateView):
    template_name = "members/own_page.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(members=members_at(self.request), **kwargs)
