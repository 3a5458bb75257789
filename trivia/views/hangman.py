from functools import cached_property
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.generic import TemplateView

from trivia.forms.hangman import GuessForm, HangmanGameForm, PuzzleForm
from trivia.games import HANGMAN
from trivia.models import Game, HangmanGame, HangmanPuzzle, User
from trivia.services.hangman import play, scores, words
from trivia.views import games
from trivia.views.base import PageMixin, shareable_url
from trivia.views.shared.nicknames import NicknamePage, name_for_friends
from trivia.views.shared.paging import page_of

# The session keeps the chosen options for "Play again", since a game stores only the drawn word.
LAST_OPTIONS = "hangman_options"
ANY_WORD = {"category": "", "difficulty": ""}


class StartView(games.StartView):
    game_type = HANGMAN
    form_class = HangmanGameForm
    template_name = "hangman/start.html"

    def content_languages(self) -> set[str]:
        return words.languages_of_game(**self.chosen(*ANY_WORD))

    def start(self, player: User, **options: Any) -> Game:
        game = play.start(player, self.now, **options)
        chosen = {name: options[name] for name in ANY_WORD}
        if chosen != self.request.session.get(LAST_OPTIONS, ANY_WORD):
            self.request.session[LAST_OPTIONS] = chosen
        return game

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        has_puzzles = self.player and self.player.puzzles.exists()
        return super().get_context_data(
            average=scores.average.read(), has_puzzles=has_puzzles, **kwargs
        )


class GameView(games.GameView):
    model = HangmanGame
    template_name = "hangman/game.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        game, gallows = self.game, self.game.gallows
        commentary = play.commentary(gallows)
        if game.game_over:
            chosen = self.request.session.get(LAST_OPTIONS, ANY_WORD)
            kwargs["again"] = {"attempts": game.attempts, **chosen}
            kwargs["moves"] = [(step, play.commentary(step)) for step in gallows.history()]
        else:
            # A notice above the game would push the keys from under the player's finger.
            commentary = " ".join(map(str, messages.get_messages(self.request))) or commentary
            kwargs["messages"] = ()
        return super().get_context_data(gallows=gallows, commentary=commentary, **kwargs)


class GuessView(games.MoveView):
    model = HangmanGame
    form_class = GuessForm

    def move(self, **fields: Any) -> None:
        _, remark = play.guess(self.owner, self.key, self.now, **fields)
        if remark:
            messages.info(self.request, remark)


class CancelView(games.CancelView):
    model = HangmanGame


class SetPuzzleView(NicknamePage):
    form_class = PuzzleForm
    template_name = "hangman/set.html"

    def form_valid(self, form: PuzzleForm) -> HttpResponse:
        return redirect(play.set_puzzle(self.contributor(), **form.cleaned_data))


class PuzzleListView(PageMixin, TemplateView):
    template_name = "hangman/puzzles.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if self.player:
            kwargs["page"] = page_of(self.player.puzzles.order_by("-pk"), self.request)
        return super().get_context_data(**kwargs)


class PuzzleView(NicknamePage, games.StartView):
    """Invites a friend to play. The word's author gets its link and its results instead."""

    game_type = HANGMAN

    @cached_property
    def puzzle(self) -> HangmanPuzzle:
        return play.find_puzzle(self.kwargs["key"])

    @property
    def is_author(self) -> bool:
        return self.puzzle.author == self.player

    def asks_nickname(self) -> bool:
        has_started = self.player and self.puzzle.games.filter(user=self.player).exists()
        return self.is_author or (super().asks_nickname() and not has_started)

    def get_template_names(self) -> list[str]:
        return ["hangman/own_puzzle.html" if self.is_author else "hangman/puzzle.html"]

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        puzzle = self.puzzle
        if self.is_author:
            played = puzzle.games.exclude(finished_at=None).select_related("user")
            best_first = played.order_by("-score", "attempts_used", "finished_at")
            kwargs["link"] = shareable_url(self.request, self.request.path)
            kwargs["page"] = page_of(best_first, self.request)
        author = name_for_friends(puzzle.author, puzzle.nickname)
        return super().get_context_data(puzzle=puzzle, author=author, **kwargs)

    def form_valid(self, form: Form) -> HttpResponse:
        # The link is looked up first, so that a bad link does not create a guest.
        puzzle = self.puzzle
        player = self.player_or_new_guest()
        return redirect(play.start_puzzle(player, puzzle, self.now, **form.cleaned_data))
