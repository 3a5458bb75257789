"""Hangman's hooks, which the rest of the site calls through `trivia.games`."""

from typing import Any

from django.utils.translation import gettext as _

from trivia.models import Game, HangmanGame, User
from trivia.rules.kinds.hangman import PARTY_TITLE, Hangman
from trivia.rules.questions import Card
from trivia.services.hangman import words
from trivia.services.hangman.scores import average, recount
from trivia.services.hangman.words import load_starter

__all__ = [
    "average",
    "deal_for_party",
    "describe",
    "export",
    "export_player",
    "hand_over",
    "load_starter",
    "party_languages",
    "recount",
]


def describe(game: Game) -> list[str]:
    gallows = HangmanGame.objects.get(pk=game.pk).gallows
    return [
        _("Word: %s") % gallows.shown,
        _("Attempts remaining: %d") % gallows.attempts_remaining,
    ]


def deal_for_party(count: int) -> list[tuple[None, Card]]:
    cards = (
        Card(word.category, kind=Hangman(word.text), category=PARTY_TITLE)
        for word in words.draw(count)
    )
    return [(None, card) for card in cards]


def party_languages() -> set[str]:
    return words.languages_of_game()


def export(game: Game) -> dict[str, Any]:
    gallows = HangmanGame.objects.get(pk=game.pk).gallows
    return {"word": gallows.shown, "attempts": gallows.attempts, "guesses": list(gallows.guessed)}


def export_player(user: User) -> dict[str, Any]:
    return {"hangman_words_set": list(user.puzzles.values("word", "hint", "attempts", "nickname"))}


def hand_over(guest: User, user: User) -> None:
    guest.hangman_scores.update(user=user)
    guest.puzzles.update(author=user)
