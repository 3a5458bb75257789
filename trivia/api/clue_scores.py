"""The operations for clue trivia's summaries, scores and rankings."""

from datetime import datetime
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.http import HttpRequest
from ninja import Query, Router
from pydantic import BaseModel

from trivia.api.access import (
    TOKEN_OPTIONAL,
    acting_for,
    check_may_see_scores,
    player_named,
    scorer_named,
    token,
)
from trivia.api.base import Listed, Message, Window, replies
from trivia.api.clues import Turn, present_turn
from trivia.games import HIGH_SCORES, RANKINGS
from trivia.models import GameSummary, Standing, User
from trivia.models import Score as StoredScore
from trivia.models import Turn as StoredTurn
from trivia.models.clues import Totals
from trivia.services import standings
from trivia.services.clues import scores

router = Router(tags=["Clue trivia: scores"])


class Score(BaseModel):
    user_name: str
    score: int
    num_correct: int
    num_incorrect: int
    clues_used: int


class RankedScore(Score):
    rank: int
    rating: float


class Summary(Score):
    urlsafe_key: str
    date: datetime


class Detail(Summary):
    turns: list[Turn]


def _score(user: User, totals: Totals) -> dict[str, Any]:
    names = ("score", "num_correct", "num_incorrect", "clues_used")
    return {"user_name": str(user), **{name: getattr(totals, name) for name in names}}


def _summary(summary: GameSummary) -> dict[str, Any]:
    return _score(summary.user, summary) | {"urlsafe_key": summary.game.key, "date": summary.date}


def _detail(summary: GameSummary) -> dict[str, Any]:
    return _summary(summary) | {"turns": [present_turn(turn) for turn in summary.game.turns.all()]}


def _summaries(player: User) -> QuerySet[GameSummary]:
    return player.summaries.select_related("game").order_by("-date", "-pk")


def _board(key: str) -> QuerySet[Standing]:
    return Standing.objects.on(key).best_first().select_related("user__score")


@router.get(
    "user/{name}/summary",
    response=replies(Listed[Summary], 401, 403, 404),
    openapi_extra=TOKEN_OPTIONAL,
)
def get_user_trivia_game_summary(request: HttpRequest, name: str, window: Query[Window]) -> object:
    """Lists the summaries of the user's finished games, newest first."""
    return window.of(_summaries(scorer_named(request, name)), _summary)


@router.get("user/{name}/detail", auth=token, response=replies(Listed[Detail], 401, 403, 404))
def get_user_trivia_game_detail(request: HttpRequest, name: str, window: Query[Window]) -> object:
    summaries = _summaries(acting_for(request, player_named(name)))
    turns = Prefetch("game__turns", StoredTurn.objects.order_by("round"))
    return window.of(summaries.prefetch_related(turns), _detail)


@router.get(
    "scores/user/{name}", response=replies(Score, 401, 403, 404), openapi_extra=TOKEN_OPTIONAL
)
def get_user_score(request: HttpRequest, name: str) -> object:
    player = scorer_named(request, name)
    return _score(player, StoredScore.objects.filter(user=player).first() or StoredScore())


@router.get(
    "scores/high_scores", response=replies(Listed[Score], 401), openapi_extra=TOKEN_OPTIONAL
)
def get_high_scores(request: HttpRequest, window: Query[Window]) -> object:
    check_may_see_scores(request)
    return window.of(_board(HIGH_SCORES.key()), lambda row: _score(row.user, row.user.score))


@router.get(
    "users/rankings", response=replies(Listed[RankedScore], 401), openapi_extra=TOKEN_OPTIONAL
)
def get_rankings(request: HttpRequest, window: Query[Window]) -> object:
    check_may_see_scores(request)
    board = _board(RANKINGS.key())
    items = [
        _score(row.standing.user, row.standing.user.score)
        | {"rank": row.place, "rating": row.standing.figures["rating"]}
        for row in standings.with_places(window.rows(board), window.offset)
    ]
    return {"items": items, "count": board.count()}


@router.get("games/average_correct", response=replies(Message))
def get_average_correct(request: HttpRequest) -> Message:
    """The message is empty until a background task has computed the average."""
    return Message(message=scores.average.read())
