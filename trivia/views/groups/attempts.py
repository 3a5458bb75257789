"""A member's attempt at an assignment. These are the clue game's pages, opened by a code."""

from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext_noop

from trivia.models import Game, User
from trivia.rules.errors import NotFound
from trivia.views.clues import play
from trivia.views.games import OwnGameMixin
from trivia.views.groups.access import ask_for_code, members_at


class MembersGameMixin(OwnGameMixin):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        self.members = members_at(request)
        if not self.members:
            return ask_for_code(request, self.game_url)
        return super().dispatch(request, *args, **kwargs)

    @cached_property
    def owner(self) -> User:
        players = [each.player_id for each in self.members if each.player_id]
        if (
            game := Game.objects.filter(key=self.key, user__in=players)
            .select_related("user")
            .first()
        ):
            return game.user
        raise NotFound(gettext_noop("There is no such attempt."))


class GameView(MembersGameMixin, play.GameView):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(members=self.members, **kwargs)


class AnswerView(MembersGameMixin, play.AnswerView):
    pass


class ClueView(MembersGameMixin, play.ClueView):
    pass
