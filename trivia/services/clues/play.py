"""Starting a game of clue trivia, and its moves."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.games import CLUES
from trivia.models import Category, TriviaGame, Turn, User
from trivia.models.prepared import store
from trivia.rules import clues as rules
from trivia.rules.errors import AlreadyMoved, BadInput
from trivia.rules.questions import Answer
from trivia.services import games, turns
from trivia.services.clues import attempts
from trivia.services.clues.modes import MODES


@transaction.atomic
def start(
    user: User,
    now: datetime,
    *,
    rounds: int,
    category: Category | None = None,
    difficulty: str = "",
    ticket: str = "",
    pictures: bool = True,
) -> TriviaGame:
    game = games.prepare(TriviaGame, user, now, ticket, rounds, category, difficulty)
    if game.pk:
        return game
    game.kind, game.topic = CLUES.kind, category.name if category else ""
    game.rounds, game.category, game.difficulty = rounds, category, difficulty
    turns.check_pictures(game, 1)
    game.question_pool = turns.draw(game, rounds, pictures=pictures)
    game.save()
    if not _ask(game, 1, now):
        raise BadInput(gettext_noop("There are no questions to play with those options."))
    return game


@transaction.atomic
def answer(user: User, key: str, now: datetime, *, round: int | None, choice: Answer) -> TriviaGame:
    """Without a `round`, a move is for the current one."""
    game, turn = _open_turn(user, key, round, now)
    verdict = rules.judge(turn.card, turn.clues_used, choice)
    mode = MODES[game.kind]
    if mode.record_answer:
        verdict = mode.record_answer(game, turn, verdict)
    turns.finish(turn, verdict)
    goes_on = _ask(game, turn.round + 1, now)
    games.record_move(game, now, points=verdict.points, finished=not goes_on)
    if game.game_over:
        for record_game in mode.after_game:
            record_game(game)
    return game


@transaction.atomic
def buy_clue(user: User, key: str, now: datetime, *, round: int | None, clue: int | None) -> Turn:
    game, turn = _open_turn(user, key, round, now)
    clues_used = rules.buy_clue(turn.card, turn.clues_used, clue)
    if clues_used != turn.clues_used:
        turn.clues_used = clues_used
        store(turn, "clues_used")
        games.record_move(game, now)
    return turn


def _open_turn(user: User, key: str, round: int | None, now: datetime) -> tuple[TriviaGame, Turn]:
    game = games.lock_for_move(TriviaGame, user, key)
    if game.deadline and now >= game.deadline:
        raise AlreadyMoved(gettext_noop("This assignment has closed."))
    return game, turns.open_turn(game, round)


def _ask(game: TriviaGame, round: int, now: datetime) -> bool:
    return (attempts.ask if game.question_list_id else turns.ask_from_pool)(game, round, now)
