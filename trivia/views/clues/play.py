from datetime import datetime, timedelta
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from trivia import question_html
from trivia.arrival import arrival_time
from trivia.forms.answers import AnyAnswerForm, draft_in, draft_query
from trivia.forms.clues import ClueForm, ClueGameForm
from trivia.games import ASSIGNMENT, CHALLENGE, CLUES, DAILY, REVIEW
from trivia.models import Game, TriviaGame, Turn, User
from trivia.rules import clues as rules
from trivia.rules.clocks import Clock
from trivia.rules.errors import AlreadyMoved
from trivia.rules.quizzes.assignments import MAX_MINUTES
from trivia.services import bank
from trivia.services.clues import play, scores
from trivia.services.clues.assignments import time_out
from trivia.views import games
from trivia.views.clues import challenges, daily, review
from trivia.views.clues.results import add_spreads, summary
from trivia.views.sittings import taking

LONGEST_CLOCK = timedelta(minutes=MAX_MINUTES)


class StartView(games.StartView):
    game_type = CLUES
    form_class = ClueGameForm
    template_name = "clues/start.html"

    def start(self, player: User, **options: Any) -> Game:
        return play.start(player, self.now, **options)

    def content_languages(self) -> set[str]:
        name, difficulty = self.chosen("category", "difficulty").values()
        return bank.languages_of_game(bank.index().named(name), difficulty, 1)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        chosen, index = self.chosen("category", "difficulty"), bank.index()
        categories, category = index.listed(), index.named(chosen["category"])
        new, total = bank.count_new(self.player, category, chosen["difficulty"])
        return super().get_context_data(
            categories=categories, new=new, total=total, counted=urlencode(chosen), **kwargs
        )


class GameView(games.GameView):
    model = TriviaGame

    @cached_property
    def game(self) -> Any:
        game = super().game
        is_overdue = game.deadline and self.now >= game.deadline
        return time_out(self.owner, self.key, self.now) if is_overdue else game

    def get_template_names(self) -> list[str]:
        if self.game.game_over and self.game.is_sealed:
            return ["clues/handed_in.html"]
        return [
            f"clues/{self.game.kind}_result.html" if self.game.game_over else "clues/round.html"
        ]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context_data(**kwargs)
        scores.average.refresh_soon()
        if not self.game.game_over:
            return context | _round(self.game, self.request)
        turns = Turn.objects.all_of(self.game)
        if mode_result := MODE_RESULTS.get(self.game.kind):
            context |= mode_result(self.request, self.game, turns)
        return summary(turns) | context


def _round(game: TriviaGame, request: HttpRequest) -> dict[str, Any]:
    turn = game.current_turn
    if turn is None:
        # Another tab has just finished the game.
        raise AlreadyMoved(gettext_noop("This game is over."))
    worth = rules.points_for(turn.card.value, turn.clues_used)
    cost = worth - rules.points_for(turn.card.value, turn.clues_used + 1)
    has_clue = turn.clues_used < len(turn.card.clues)
    last_turn = game.last_turn
    if last_turn and game.question_list_id:
        add_spreads(game.question_list_id, [last_turn], game.listed_rounds)
    is_homework = game.kind == ASSIGNMENT.kind
    progress = _("Question %(round)d of %(rounds)d")
    return {
        "turn": turn,
        "clock": _clock(game, arrival_time(request)),
        "offers_clue": turn.card.kind.is_scored and (turn.card.clues or not is_homework),
        "card": turn.card,
        "last_turn": last_turn,
        "draft": draft_in(request.GET, turn.round),
        # Only a room's phone shows an answer that has been sent.
        "picked": None,
        "is_locked": False,
        "clues": question_html.clues(turn.card, turn.clues_used),
        "struck": rules.struck_out(turn.card, turn.clues_used),
        "progress": progress % {"round": turn.round, "rounds": game.rounds},
        "worth": ngettext("Worth %(count)d point", "Worth %(count)d points", worth)
        % {"count": worth},
        "clue_cost": (_("Costs %d") % cost if cost else _("Free")) if has_clue else _("None left"),
    }


def _clock(game: TriviaGame, now: datetime) -> Clock | None:
    """A deadline that is hours away needs no clock."""
    if game.deadline is None or game.deadline - now > LONGEST_CLOCK:
        return None
    total = min(game.deadline - game.started_at, LONGEST_CLOCK)
    return Clock(total.total_seconds(), (game.deadline - now).total_seconds())


def _own_result(request: HttpRequest, game: TriviaGame, turns: list[Turn]) -> dict[str, Any]:
    options = {"rounds": game.rounds, "category": game.category, "difficulty": game.difficulty}
    return {"again": options} | challenges.result(request, game, turns)


# These functions add each mode's own context to the result page.
MODE_RESULTS = {
    ASSIGNMENT.kind: taking.result,
    CLUES.kind: _own_result,
    DAILY.kind: daily.result,
    CHALLENGE.kind: challenges.result,
    REVIEW.kind: review.result,
}


class AnswerView(games.MoveView):
    model = TriviaGame
    form_class = AnyAnswerForm

    def move(self, **fields: Any) -> None:
        play.answer(self.owner, self.key, self.now, **fields)

    def refuse(self, reason: str) -> HttpResponse:
        messages.warning(self.request, reason)
        return redirect(f"{self.game_url}?{draft_query(self.request.POST)}")


class ClueView(games.MoveView):
    model = TriviaGame
    form_class = ClueForm

    def move(self, **fields: Any) -> None:
        play.buy_clue(self.owner, self.key, self.now, **fields)


class CancelView(games.CancelView):
    model = TriviaGame
