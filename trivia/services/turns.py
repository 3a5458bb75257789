"""Opening and finishing turns, for every game that asks questions."""

import logging
from datetime import datetime
from functools import partial
from typing import Any

from django.utils.translation import gettext_noop

from trivia.games import REVIEW
from trivia.models import Game, TimedGame, TriviaGame, Turn, User
from trivia.models.prepared import insert, store
from trivia.models.turns import QuestionGame
from trivia.rules import timed
from trivia.rules.errors import AlreadyMoved, BadInput
from trivia.rules.questions import Card, Verdict
from trivia.services import bank
from trivia.services.bank import statistics

logger = logging.getLogger(__name__)

LATEST_GAMES = 200


def ask(game: Game, round: int, question_id: int | None, card: Card, now: datetime) -> None:
    turn = Turn(
        game_id=game.pk,
        user_id=game.user_id,
        question_id=question_id,
        round=round,
        shown=card.to_json(),
        asked_at=now,
    )
    insert(turn)


def ask_from_pool(game: QuestionGame, round: int, now: datetime) -> bool:
    """Open that round's turn. Returns False if the game has no question left."""
    while round <= len(game.question_pool):
        question_id = game.question_pool[round - 1]
        card = bank.deal(question_id)
        if card and (timed.suits(card) or not game.needs_quick_questions):
            ask(game, round, question_id, card, now)
            return True
        _replace(game, question_id)
    return False


def draw(game: QuestionGame, count: int, *, pictures: bool = True) -> list[int]:
    """Questions that suit the game and are not in its pool yet."""
    return bank.draw(
        game.user,
        count,
        game.category,
        game.difficulty,
        quick=game.needs_quick_questions,
        pictures=pictures,
        never=game.question_pool,
        needed=max(count, len(game.question_pool)),
    )


def check_pictures(game: QuestionGame, needed: int) -> None:
    """Refuse a game that has enough questions only with the pictures that the player leaves out."""
    if game.user.wants_pictures:
        return
    quick = game.needs_quick_questions
    count = partial(bank.index().count, game.category, game.difficulty, quick=quick)
    if count(pictures=False) < needed <= count():
        raise BadInput(gettext_noop("Those are picture questions, which you have switched off."))


def _replace(game: QuestionGame, question_id: int) -> None:
    """Swap a question that staff have withdrawn or changed for another, if there is one."""
    # The change may have skipped `mark_changed()`, and the question must not be drawn again.
    bank.mark_changed()
    if game.kind != REVIEW.kind:
        # The API may be playing the game, so a picture is drawn only if there is no other sort.
        has_only_pictures = not bank.index().count(game.category, game.difficulty, pictures=False)
        game.question_pool += draw(game, 1, pictures=has_only_pictures)
    game.question_pool.remove(question_id)
    store(game, "question_pool")


def pooled(model: type[QuestionGame], user: User) -> list[int]:
    """The questions of the player's unfinished games of that model."""
    games = model._default_manager.filter(user=user, finished_at=None)
    return [each for pool in games.values_list("question_pool", flat=True) for each in pool]


def drawn_since(moment: datetime) -> list[int]:
    """The questions of the games that anyone has started since then, up to a limit."""
    drawn: list[int] = []
    for model in (TriviaGame, TimedGame):
        latest = model._default_manager.order_by("-pk").values_list("started_at", "question_pool")
        for started_at, pool in latest[:LATEST_GAMES]:
            if started_at >= moment:
                drawn += pool
    return drawn


def open_turn(game: Game, round: int | None) -> Turn:
    """Return the open turn, or refuse a move that names another round."""
    turn = Turn.objects.open_in(game)
    if turn is None or round not in {None, turn.round}:
        raise AlreadyMoved(gettext_noop("Round %(round)s is not being played."), round=round)
    return turn


def finish(turn: Turn, verdict: Verdict) -> None:
    logger.debug("Game %d, round %d: %r", turn.game_id, turn.round, verdict)
    turn.set_verdict(verdict)
    turn.is_finished = True
    store(turn, "response", "credit", "points", "given_answer", "is_correct", "is_finished")
    statistics.fold_soon()


def export(game: Game) -> dict[str, Any]:
    """An open turn is left out, because it would give its answer away."""
    return {"turns": [turn.as_played() for turn in Turn.objects.all_of(game) if turn.is_finished]}
