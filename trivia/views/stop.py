from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from math import ceil
from typing import Any

from django.contrib import messages
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseRedirect,
    JsonResponse,
)
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from trivia.forms.games import IdempotentForm
from trivia.forms.stop import SuggestionForm, words_typed
from trivia.games import STOP
from trivia.models import Game, Round, StopScore, User
from trivia.rules import stop as rules
from trivia.rules.clocks import Clock
from trivia.services.stop import play, playable, suggestions
from trivia.views import games
from trivia.views.base import FormPage, is_from_script, local_url
from trivia.views.shared.paging import page_of


class StartView(games.StartView):
    game_type = STOP
    form_class = IdempotentForm
    template_name = "stop/start.html"

    def content_languages(self) -> set[str]:
        return playable.languages_of_round()

    def start(self, player: User, **options: Any) -> Game:
        return play.start(player, self.now, **options)


def _running(round: Round, now: datetime, unsaved: Mapping[int, str]) -> dict[str, Any]:
    """Return the context of a running round. Each row is a field and the word to show in it."""
    rows = [(f, rules.tidy(unsaved.get(f.category_id, f.word))) for f in play.fields_of(round)]
    left = rules.SECONDS - (now - round.started_at).total_seconds()
    return {"rows": rows, "clock": Clock(rules.SECONDS, min(max(left, 0), rules.SECONDS))}


class RoundView(games.GameView):
    model = Round

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().get(request, *args, **kwargs)
        if self.game.deadline:
            # Without JavaScript, this header loads the result page when time runs out.
            response["Refresh"] = ceil((self.game.deadline - self.now).total_seconds()) + 1
        return response

    @cached_property
    def game(self) -> Round:
        return play.time_out(self.owner, self.key, self.now)

    def get_template_names(self) -> list[str]:
        return ["stop/result.html" if self.game.game_over else "stop/round.html"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if not self.game.game_over:
            return super().get_context_data(**_running(self.game, self.now, {}), **kwargs)
        fields = play.fields_of(self.game)
        return super().get_context_data(
            fields=fields,
            waiting=suggestions.waiting_among(fields),
            added=suggestions.added_among(fields),
            total=StopScore.objects.filter(user=self.owner).first(),
            **kwargs,
        )


class CheckView(games.MoveView):
    """Checks the words. JavaScript gets the verdicts as JSON, and a plain form gets a redirect."""

    model = Round

    def post(self, request: HttpRequest, key: str) -> HttpResponseBase:
        fields = play.check(self.owner, key, self.now, words_typed(request.POST))
        if not is_from_script(self.request):
            return redirect(self.game_url)
        verdicts = [
            {
                "name": f"word-{f.category_id}",
                "word": f.word,
                "verdict": f.verdict,
                "message": f.message,
            }
            for f in fields
        ]
        return JsonResponse({"fields": verdicts})

    def refuse(self, reason: str) -> HttpResponse:
        if is_from_script(self.request):
            return JsonResponse({"message": reason}, status=429)
        # The unsaved words stay in their fields, so that the player can still submit them.
        messages.warning(self.request, reason)
        context = _running(self.game, self.now, words_typed(self.request.POST))
        context |= {"game": self.game, "game_url": self.game_url}
        return render(self.request, "stop/round.html", context, status=429)


class SubmitView(games.MoveView):
    model = Round

    def move(self, **fields: Any) -> None:
        play.submit(self.owner, self.key, self.now, words_typed(self.request.POST))


class SuggestView(FormPage):
    form_class = SuggestionForm
    template_name = "stop/suggest.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if self.player:
            sent = self.player.suggestions.select_related("category").order_by("-id")
            kwargs["page"] = page_of(sent, self.request)
        return super().get_context_data(**kwargs)

    def form_valid(self, form: SuggestionForm) -> HttpResponse:
        suggestion = suggestions.suggest(self.contributor(), **form.cleaned_data)
        text = _("Thank you! “%s” is waiting for review. You get 10 points if it is approved.")
        messages.success(self.request, text % suggestion.word)
        return HttpResponseRedirect(
            local_url(self.request, self.request.GET.get("next"), default=self.request.path)
        )
