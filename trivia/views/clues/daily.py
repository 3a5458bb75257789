from typing import Any

from django.conf import settings
from django.forms import Form
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from trivia.forms.clues import PastDailyForm
from trivia.games import DAILY, PAST_DAILY, TODAY
from trivia.models import Game, TriviaGame, Turn, User
from trivia.services import standings
from trivia.services.clues import daily
from trivia.views import games
from trivia.views.base import shareable_url
from trivia.views.standings import BoardsMixin

# A correct answer's square shows whether it took no clue, one clue or two clues.
CORRECT_SQUARES = "🟩🟨🟧"
WRONG_SQUARE = "⬛"


class StartView(BoardsMixin, games.StartView):
    game_type = DAILY
    form_class = Form
    template_name = "clues/daily_start.html"

    def content_languages(self) -> set[str]:
        return daily.languages_of_challenge()

    def start(self, player: User, **options: Any) -> Game:
        return daily.start(player, self.now)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        today = timezone.localdate(self.now)
        if self.player:
            kwargs["attempt"] = daily.attempt_on(self.player, today)
            kwargs["streak"] = daily.streak(self.player, today)
        if standings.may_see(self.player):
            kwargs["table"] = self.top(TODAY)
        return super().get_context_data(today=today, is_open=daily.can_be_played(today), **kwargs)


class PastView(games.StartView):
    game_type = PAST_DAILY
    form_class = PastDailyForm
    template_name = "clues/past_dailies.html"

    def content_languages(self) -> set[str]:
        return daily.languages_of_challenge()

    def start(self, player: User, **options: Any) -> Game:
        return daily.start_past(player, self.now, **options)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        days = daily.past_days(timezone.localdate(self.now))
        attempts = daily.attempts_since(self.player, days[-1]) if self.player else {}
        return super().get_context_data(days=[(day, attempts.get(day)) for day in days], **kwargs)


def result(request: HttpRequest, game: TriviaGame, turns: list[Turn]) -> dict[str, Any]:
    squares = "".join(
        CORRECT_SQUARES[turn.clues_used] if turn.is_correct else WRONG_SQUARE for turn in turns
    )
    link = shareable_url(request, reverse("daily"))
    lines = [
        f"{settings.TRIVIA_SITE_NAME} · {DAILY.title} · {game.topic}",
        f"{squares} {game.score}/{sum(turn.card.value for turn in turns)}",
        link,
    ]
    return {"streak": game.attempt.streak, "link": link, "share_text": "\n".join(lines)}
