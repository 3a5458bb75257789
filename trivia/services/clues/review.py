"""Clue trivia on the questions that are due for review."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from trivia.games import REVIEW
from trivia.models import Game, TriviaGame, User
from trivia.rules.bank.reviews import ROUNDS
from trivia.rules.errors import NotAllowed
from trivia.services import games, turns
from trivia.services.bank import reviews
from trivia.services.chance import rng


@transaction.atomic
def start(user: User, now: datetime, *, early: bool = False) -> Game:
    """Return the player's unfinished review, or start one. `early` takes questions not yet due."""
    games.lock_player(user)
    if begun := unfinished(user):
        return begun
    chosen = reviews.upcoming(user)
    if not early:
        chosen = chosen.filter(due__lte=timezone.localdate(now))
    pool = list(chosen.values_list("question_id", flat=True)[:ROUNDS])
    rng.shuffle(pool)
    game = games.prepare(TriviaGame, user, now, ticket="")
    game.kind, game.rounds, game.question_pool = REVIEW.kind, len(pool), pool
    game.save()
    if not turns.ask_from_pool(game, 1, now):
        raise NotAllowed(gettext_noop("You have no questions to review just now."))
    return game


def unfinished(user: User) -> Game | None:
    return user.games.unfinished().filter(kind=REVIEW.kind).first()
