"""The hooks of Stop!, which the rest of the site calls through `trivia.games`."""

from typing import Any

from trivia.models import Game, Submission, User
from trivia.services.stop.play import time_out
from trivia.services.stop.playable import languages_of_round as party_languages
from trivia.services.stop.scores import recount
from trivia.services.stop.together import deal_for_party, look_up_words, offer_words
from trivia.services.stop.words import load_starter

__all__ = [
    "deal_for_party",
    "export",
    "export_player",
    "hand_over",
    "load_starter",
    "look_up_words",
    "offer_words",
    "party_languages",
    "recount",
    "time_out",
]


def export(game: Game) -> dict[str, Any]:
    fields = Submission.objects.filter(round=game.pk).order_by("category")
    return {"words": list(fields.values("category__name", "word", "verdict", "points"))}


def export_player(user: User) -> dict[str, Any]:
    suggestions = user.suggestions.values("category__name", "word", "status", "feedback")
    return {"stop_suggestions": list(suggestions)}


def hand_over(guest: User, user: User) -> None:
    Submission.objects.filter(user=guest).update(user=user)
    guest.suggestions.update(user=user)
