"""Starting a timed quiz, and its moves."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.games import TIMED
from trivia.models import Category, TimedGame, Turn, User
from trivia.models.prepared import store
from trivia.rules import timed as rules
from trivia.rules.errors import AlreadyMoved, BadInput, NotAllowed
from trivia.rules.questions import Verdict
from trivia.services import games, turns
from trivia.services.bank import reviews
from trivia.services.chance import rng
from trivia.services.timed import scores


@transaction.atomic
def start(
    user: User, now: datetime, *, category: Category | None, difficulty: str, ticket: str = ""
) -> TimedGame:
    game = games.prepare(TimedGame, user, now, ticket, category, difficulty)
    if game.pk:
        return game
    game.kind, game.category, game.difficulty = TIMED.kind, category, difficulty
    game.topic = " · ".join(str(part) for part in (category, difficulty.capitalize()) if part)
    turns.check_pictures(game, rules.QUESTIONS)
    game.question_pool = turns.draw(game, rules.QUESTIONS)
    game.save()
    if len(game.question_pool) < rules.QUESTIONS or not turns.ask_from_pool(game, 1, now):
        raise BadInput(gettext_noop("There are fewer than ten questions for those options."))
    return game


@transaction.atomic
def serve(user: User, key: str, now: datetime, *, shown_at: datetime) -> TimedGame:
    """The game as it stands now. Showing a question for the first time starts its clock.

    `shown_at` is later than `now` by the request's wait for a thread, which costs no points.
    """
    game = time_out(user, key, now)
    if game.deadline is None and (turn := Turn.objects.open_in(game)):
        turn.asked_at = shown_at
        game.deadline = shown_at + timedelta(seconds=rules.SECONDS_TO_ARRIVE)
        store(turn, "asked_at")
        store(game, "deadline")
    return game


@transaction.atomic(savepoint=False)
def time_out(user: User, key: str, now: datetime) -> TimedGame:
    game = games.find(TimedGame, user, key, lock=True)
    if game.deadline and now > game.deadline and (turn := Turn.objects.open_in(game)):
        _close(game, turn, rules.TIMED_OUT, game.deadline)
    return game


@transaction.atomic
def answer(user: User, key: str, now: datetime, *, round: int, choice: int | None) -> None:
    game, turn = _running_turn(user, key, round)
    taken = (now - turn.asked_at).total_seconds()
    _close(game, turn, rules.judge(turn.card, game.struck_in(turn), choice, taken), now)


@transaction.atomic
def play_joker(user: User, key: str, now: datetime, *, round: int) -> None:
    game, turn = _running_turn(user, key, round)
    if game.joker_round == round:
        return
    if game.joker_round:
        raise NotAllowed(gettext_noop("You have used your joker."))
    game.joker_round, game.joker_strikes = round, rules.joker_strikes(turn.card, rng)
    store(game, "joker_round", "joker_strikes")
    games.record_move(game, now)


@transaction.atomic
def go_on(user: User, key: str, now: datetime, *, round: int) -> None:
    """Leave the Correct page of that round for the next question."""
    game = games.lock_for_move(TimedGame, user, key)
    latest = game.latest_turns[0]
    if latest.round != round or not latest.is_finished:
        raise AlreadyMoved(gettext_noop("The game has moved on."))
    has_question = turns.ask_from_pool(game, round + 1, now)
    games.record_move(game, now, finished=not has_question)
    if game.game_over:
        _record_finished(game)


def _running_turn(user: User, key: str, round: int) -> tuple[TimedGame, Turn]:
    game = games.lock_for_move(TimedGame, user, key)
    if game.deadline is None:
        raise AlreadyMoved(gettext_noop("No question is being shown."))
    return game, turns.open_turn(game, round)


def _close(game: TimedGame, turn: Turn, verdict: Verdict, now: datetime) -> None:
    turns.finish(turn, verdict)
    game.deadline = None
    is_over = not verdict.is_correct or turn.round == len(game.question_pool)
    games.record_move(game, now, points=verdict.points, finished=is_over)
    if is_over:
        _record_finished(game)


def _record_finished(game: TimedGame) -> None:
    scores.record_finished(game)
    reviews.record_finished(game)
