from collections import defaultdict
from functools import cached_property
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from trivia.forms.nicknames import OptionalNicknameForm
from trivia.games import CHALLENGE
from trivia.models import Game, TriviaGame, Turn
from trivia.services.clues import challenges
from trivia.views import games
from trivia.views.base import shareable_url
from trivia.views.shared.nicknames import NicknamePage, name_for_friends
from trivia.views.shared.paging import page_of


class InvitationView(NicknamePage, games.StartView):
    game_type = CHALLENGE
    template_name = "clues/challenge_start.html"

    @cached_property
    def original(self) -> Game:
        return challenges.find(self.kwargs["token"])

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        original = self.original
        if original.user == self.player:
            return redirect(original)
        attempt = challenges.attempt_at(self.player, original) if self.player else None
        if attempt and attempt.game:
            return redirect(attempt.game)
        return self.render_to_response(self.get_context_data(is_used_up=attempt is not None))

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        original = self.original
        challenger = name_for_friends(original.user, original.nickname)
        return super().get_context_data(
            original=original, challenger=challenger, rounds=original.turns.count(), **kwargs
        )

    def form_valid(self, form: Form) -> HttpResponse:
        # The link is looked up first, so that a bad link does not create a guest.
        original = self.original
        player = self.player_or_new_guest()
        return redirect(challenges.accept(player, original, self.now, **form.cleaned_data))


class NicknameView(games.OwnGameMixin, NicknamePage):
    """Names a guest in a game that they have played, for the friends whom they challenge to it."""

    model = TriviaGame
    template_name = "clues/nickname.html"

    def get_initial(self) -> dict[str, Any]:
        return {"nickname": self.game.nickname}

    def form_valid(self, form: OptionalNicknameForm) -> HttpResponse:
        challenges.set_nickname(self.game, **form.cleaned_data)
        name = form.cleaned_data.get("nickname") or self.owner
        messages.success(self.request, _("Friends see you as “%s”.") % name)
        return redirect(self.game)


def result(request: HttpRequest, game: TriviaGame, turns: list[Turn]) -> dict[str, Any]:
    """Return the context for the challenge link and for comparing turns with the other players."""
    question_list = challenges.list_of(game)
    context: dict[str, Any] = {}
    if original_id := question_list.original_id if question_list else game.pk:
        path = reverse("challenge", args=[challenges.token_for(original_id)])
        context["challenge_url"] = shareable_url(request, path)
    if question_list:
        page = page_of(challenges.rivals(game, question_list), request)
        by_round: dict[int, dict[int, Turn]] = defaultdict(dict)
        for turn in Turn.objects.filter(game__in=page.rows).defer("shown"):
            by_round[turn.round][turn.game_id] = turn
        context["page"] = page
        context["side_by_side"] = [
            [turn, *(by_round[turn.round].get(rival.pk) for rival in page.rows)] for turn in turns
        ]
    return context
