"""Challenging a friend to the questions of a finished game."""

from datetime import datetime

from django.core import signing
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from trivia.games import CHALLENGE, CLUES
from trivia.models import Attempt, Game, QuestionList, TriviaGame, Turn, User
from trivia.models.prepared import Param, Prepared
from trivia.rules.errors import NotFound
from trivia.services import lists
from trivia.services.clues import attempts

_made_from = Prepared(lambda: QuestionList.objects.filter(original=Param("game")))
_signer = signing.Signer(salt="trivia.challenge", sep=".")


def token_for(original_id: int) -> str:
    """The token is a signed id, so a link stores nothing and keeps the game's key private."""
    return _signer.sign(str(original_id))


def find(token: str) -> Game:
    """The original game, whose questions the challenge asks again."""
    try:
        originals = Game.objects.finished().filter(kind=CLUES.kind).select_related("user")
        return originals.get(pk=_signer.unsign(token))
    except (signing.BadSignature, Game.DoesNotExist):
        raise NotFound(gettext_noop("This challenge is gone, or its link is cut short.")) from None


@transaction.atomic
def accept(user: User, original: Game, now: datetime, *, nickname: str = "") -> Game:
    question_list, is_new = QuestionList.objects.get_or_create(original=original)
    if is_new:
        played = Turn.objects.all_of(original)
        lists.fill(question_list, [(turn.question_id, turn.card) for turn in played])
        Attempt.objects.create(question_list=question_list, user=original.user, game=original)
    # The topic is not the challenger's name, which would outlive their account.
    return attempts.start(user, question_list, CHALLENGE, original.topic, now, nickname)


def set_nickname(game: Game, *, nickname: str = "") -> None:
    Game.objects.filter(pk=game.pk).update(nickname=nickname)


def attempt_at(user: User, original: Game) -> Attempt | None:
    return user.attempts.filter(question_list__original=original).select_related("game").first()


def list_of(game: TriviaGame) -> QuestionList | None:
    """The list that the game was played on, or that was made from it."""
    return game.question_list or _made_from.first(game=game.pk)


def rivals(game: Game, question_list: QuestionList) -> QuerySet[Game]:
    """Everyone else's finished games on the list, the best first."""
    others = (
        Game.objects.finished().filter(attempt__question_list=question_list).exclude(pk=game.pk)
    )
    return others.select_related("user").order_by("-score", "pk")
