"""Clue trivia's hooks, which the rest of the site calls through `trivia.games`."""

from django.utils.translation import gettext as _

from trivia import question_html
from trivia.models import Game, GameSummary, TriviaGame, User
from trivia.rules.questions import Card
from trivia.rules.rooms.party import USUAL_CLUE_ROUNDS
from trivia.services import bank, turns
from trivia.services.clues import attempts, daily, scores
from trivia.services.clues.assignments import time_out
from trivia.services.clues.scores import average
from trivia.services.turns import export

__all__ = [
    "average",
    "deal_for_party",
    "describe",
    "export",
    "hand_over",
    "party_languages",
    "questions_in_play",
    "recount",
    "time_out",
]


def deal_for_party(count: int) -> list[tuple[int, Card]]:
    return bank.deal_all(bank.draw(None, count, needed=USUAL_CLUE_ROUNDS))


def party_languages() -> set[str]:
    return bank.languages_of_game(None, "", USUAL_CLUE_ROUNDS)


def describe(game: Game) -> list[str]:
    clue_game = TriviaGame.objects.get(pk=game.pk)
    turn = clue_game.current_turn
    if turn is None:
        return []
    return [
        _("Rounds left: %(count)d") % {"count": clue_game.rounds_remaining},
        _("Question: %(text)s") % {"text": question_html.plain(turn.card.text, turn.card)},
        _("Clues used: %(count)d") % {"count": turn.clues_used},
    ]


def hand_over(guest: User, user: User) -> None:
    attempts.hand_over(guest, user)
    GameSummary.objects.filter(user=guest).update(user=user)


def questions_in_play(user: User) -> list[int]:
    return turns.pooled(TriviaGame, user)


def recount(user: User) -> None:
    scores.recount(user)
    daily.recount(user)
