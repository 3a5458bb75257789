"""Clue trivia on a fixed list of questions, with one attempt for each player."""

from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.games import GameType
from trivia.models import Attempt, Game, ListedQuestion, QuestionList, TriviaGame, User
from trivia.rules.errors import NotAllowed
from trivia.services import games, turns
from trivia.services.chance import rng


@transaction.atomic
def start(
    user: User,
    question_list: QuestionList,
    game_type: GameType,
    topic: str,
    now: datetime,
    nickname: str = "",
) -> Game:
    """Return the player's game on that list, and start it if they have none yet."""
    games.lock_player(user)
    if started := latest_game(user, question_list.pk):
        return started
    ids = list(question_list.questions.order_by("round").values_list("question_id", flat=True))
    game = create_game(
        user,
        question_list,
        game_type,
        now,
        topic=topic,
        nickname=nickname,
        rounds=len(ids),
        question_pool=[each for each in ids if each],
    )
    Attempt.objects.create(question_list=question_list, user=user, game=game)
    return game


def latest_game(user: User, question_list_id: int) -> Game | None:
    """The player's game on that list, if they have started one. Refuses if they cancelled it."""
    attempt = user.attempts.filter(question_list=question_list_id).first()
    if attempt and attempt.game is None:
        raise NotAllowed(gettext_noop("You cancelled your one attempt at these questions."))
    return attempt.game if attempt else None


def create_game(
    user: User, question_list: QuestionList, game_type: GameType, now: datetime, **fields: Any
) -> TriviaGame:
    """Save a game on that list, and ask its first question."""
    game = TriviaGame(user=user, started_at=now, moved_at=now, **fields)
    game.kind, game.question_list = game_type.kind, question_list
    game.save()
    ask(game, 1, now)
    return game


def ask(game: TriviaGame, round: int, now: datetime) -> bool:
    """Open that round's turn, unless the list has ended."""
    if round > game.rounds:
        return False
    question = listed(game, round)
    turns.ask(game, round, question.question_id, question.card.reshuffled(rng), now)
    return True


def listed(game: TriviaGame, round: int) -> ListedQuestion:
    return ListedQuestion.objects.get(
        question_list=game.question_list_id, round=game.listed_round(round)
    )


def hand_over(guest: User, user: User) -> None:
    """Give the guest's attempts to the account. Where both have one, the account's stays."""
    second_attempts = guest.attempts.filter(question_list__in=user.attempts.values("question_list"))
    # A game that a challenge repeats was the guest's own, and keeps its points.
    Game.objects.filter(attempt__in=second_attempts, challenge=None).delete()
    second_attempts.delete()
    guest.attempts.update(user=user)
