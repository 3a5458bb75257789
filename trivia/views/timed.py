from functools import cached_property
from math import ceil
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from trivia.forms.games import AnswerForm, MoveForm
from trivia.forms.timed import TimedGameForm
from trivia.games import TIMED
from trivia.models import Difficulty, Game, TimedGame, Turn, User
from trivia.rules import timed as rules
from trivia.rules.clocks import Clock
from trivia.services import bank
from trivia.services.timed import play
from trivia.views import games


class WelcomeView(games.StartView):
    game_type = TIMED
    form_class = TimedGameForm
    template_name = "timed/welcome.html"

    def content_languages(self) -> set[str]:
        name, difficulty = self.chosen("category", "difficulty").values()
        category, difficulty = bank.index().named(name), difficulty or Difficulty.NORMAL
        return bank.languages_of_game(category, difficulty, rules.QUESTIONS, quick=True)

    def start(self, player: User, **options: Any) -> Game:
        return play.start(player, self.now, **options)


class GameView(games.GameView):
    model = TimedGame

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        response = super().get(request, *args, **kwargs)
        if self.game.deadline:
            # Without JavaScript, this header loads the "Wrong" page when time runs out.
            left = (self.game.deadline - timezone.now()).total_seconds()
            response["Refresh"] = max(0, ceil(left)) + 1
        return response

    @cached_property
    def game(self) -> TimedGame:
        return play.serve(self.owner, self.key, self.now, shown_at=timezone.now())

    @cached_property
    def turns(self) -> list[Turn]:
        # A turn that another tab has just opened has no deadline yet, so it must stay hidden.
        turns = Turn.objects.all_of(self.game)
        return [turn for turn in turns if turn.is_finished or self.game.deadline]

    def get_template_names(self) -> list[str]:
        latest = self.turns[-1]
        if not latest.is_finished:
            return ["timed/question.html"]
        if not latest.is_correct:
            return ["timed/wrong.html"]
        return ["timed/winner.html" if self.game.game_over else "timed/correct.html"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        game, turn = self.game, self.turns[-1]
        taken = (timezone.now() - turn.asked_at).total_seconds()
        return super().get_context_data(
            turns=self.turns,
            turn=turn,
            card=turn.card,
            rounds_to_come=range(turn.round + 1, rules.QUESTIONS + 1),
            struck=game.struck_in(turn),
            clock=Clock(rules.SECONDS, rules.seconds_left(taken), rounds_down=True),
            worth=rules.points_for(taken),
            rules=rules,
            again=game.game_over and {"category": game.category, "difficulty": game.difficulty},
            **kwargs,
        )


class AnswerView(games.MoveView):
    model = TimedGame
    form_class = AnswerForm

    def move(self, **fields: Any) -> None:
        play.answer(self.owner, self.key, self.now, **fields)


class JokerView(games.MoveView):
    model = TimedGame
    form_class = MoveForm

    def move(self, **fields: Any) -> None:
        play.play_joker(self.owner, self.key, self.now, **fields)


class NextView(games.MoveView):
    model = TimedGame
    form_class = MoveForm

    def move(self, **fields: Any) -> None:
        play.go_on(self.owner, self.key, self.now, **fields)


class CancelView(games.CancelView):
    model = TimedGame
