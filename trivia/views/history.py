from typing import Any

from django.views.generic import TemplateView

from trivia.models import Score
from trivia.services import bank, games
from trivia.views.base import PageMixin
from trivia.views.shared.paging import page_of

# The page lists this many rooms and assignments, and as many words set for friends.
LATEST_SHOWN = 3


class HistoryView(PageMixin, TemplateView):
    template_name = "history.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        if self.player is None:
            return context
        games.close_overdue(self.now, self.player)
        played = self.player.games.newest_first()
        if "unfinished" in self.request.GET:
            played = played.unfinished()
        return context | {
            "page": page_of(played, self.request),
            "hosted": self.player.sittings.order_by("-pk")[:LATEST_SHOWN],
            "puzzles": self.player.puzzles.order_by("-pk")[:LATEST_SHOWN],
            "totals": Score.objects.filter(user=self.player).first(),
            "playable": {category.name for category in bank.index().categories},
        }
