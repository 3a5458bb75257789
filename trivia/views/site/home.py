from typing import Any

from django.utils import timezone
from django.views.generic import TemplateView

from trivia.games import GAMES, REVIEW
from trivia.rules.clues import DEFAULT_ROUNDS
from trivia.services import games
from trivia.services.bank import reviews
from trivia.services.clues import daily, scores
from trivia.views.base import PageMixin

UNFINISHED_SHOWN = 6


class HomeView(PageMixin, TemplateView):
    template_name = "home.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        latest = []
        if self.player:
            games.close_overdue(self.now, self.player)
            latest = list(self.player.games.unfinished().newest_first()[: UNFINISHED_SHOWN + 1])
            today = timezone.localdate(self.now)
            kwargs["attempt"] = daily.attempt_on(self.player, today)
            kwargs["streak"] = daily.streak(self.player, today)
            kwargs["reviews_due"] = reviews.count_due(self.player, today)
        return super().get_context_data(
            # A newcomer has nothing to review, and a player gets a line that says what is due.
            game_types=[game for game in GAMES.values() if game.start_url_name and game != REVIEW],
            default_rounds=DEFAULT_ROUNDS,
            unfinished=latest[:UNFINISHED_SHOWN],
            has_more_unfinished=len(latest) > UNFINISHED_SHOWN,
            average=scores.average.read(),
            **kwargs,
        )
