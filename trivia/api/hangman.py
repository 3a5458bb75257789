"""Hangman."""

from datetime import datetime

from django.db.models import QuerySet
from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel, Field

from trivia.api import errors, users
from trivia.api.access import (
    TOKEN_OPTIONAL,
    acting_for,
    check_may_see_scores,
    owner_for,
    player_named,
    scorer_named,
    token,
)
from trivia.api.base import (
    MAX_LIMIT,
    IdempotencyKey,
    Integer,
    Listed,
    Message,
    Text,
    Window,
    example,
    replies,
)
from trivia.arrival import arrival_time
from trivia.games import HANGMAN_RANKINGS
from trivia.models import HangmanGame, HangmanScore, Standing
from trivia.rules import hangman as rules
from trivia.rules.errors import BadInput, NotFound
from trivia.services import games
from trivia.services.hangman import play, scores

router = Router(tags=["Hangman"])


class HangmanState(BaseModel):
    urlsafe_key: str
    user_name: str
    word: str
    guessed: list[str]
    attempts: int
    attempts_remaining: int
    game_over: bool
    won: bool
    message: str


class NewHangmanGame(BaseModel):
    model_config = example(user_name="Ann", attempts=rules.DEFAULT_ATTEMPTS)

    user_name: Text
    answer: Text | None = None
    attempts: Integer | None = Field(
        rules.DEFAULT_ATTEMPTS, ge=rules.MIN_ATTEMPTS, le=rules.MAX_ATTEMPTS
    )
    ticket: IdempotencyKey = None


class Guess(BaseModel):
    model_config = example(move="e")

    move: Text


class Move(Message):
    move: str
    is_correct: bool
    word: str


class HangmanResult(BaseModel):
    user_name: str
    date: datetime
    won: bool
    attempts_used: int
    attempts: int


class Ranking(BaseModel):
    name: str
    won: int
    total_played: int
    win_ratio: float


def _game(game: HangmanGame, remark: str = "") -> HangmanState:
    gallows = game.gallows
    return HangmanState(
        urlsafe_key=game.key,
        user_name=str(game.user),
        word=gallows.shown,
        guessed=list(gallows.guessed),
        attempts=gallows.attempts,
        attempts_remaining=gallows.attempts_remaining,
        game_over=gallows.is_over,
        won=gallows.is_won,
        message=remark or play.commentary(gallows),
    )


def _move(after: rules.Gallows) -> Move:
    letter, message = after.guessed[-1], play.commentary(after)
    return Move(move=letter, is_correct=letter in after.letters, word=after.shown, message=message)


def _result(score: HangmanScore) -> HangmanResult:
    names = ("date", "won", "attempts_used", "attempts")
    return HangmanResult(user_name=str(score.user), **{n: getattr(score, n) for n in names})


def _ranking(standing: Standing) -> Ranking:
    won, played = standing.figures["won"], standing.figures["played"]
    return Ranking(name=str(standing.user), won=won, total_played=played, win_ratio=won / played)


def _not_empty(rows: QuerySet) -> QuerySet:
    if not rows.exists():
        raise NotFound("No game has been finished yet.")
    return rows


# Operation ids must be unique, so the three that clue trivia also uses get a prefix.
@router.post(
    "user",
    operation_id="hangman_create_user",
    response=replies(users.Welcome, 401, 403, 409, 429, status=201),
    openapi_extra=TOKEN_OPTIONAL,
)
def create_user(request: HttpRequest, body: users.NewUserWithEmail) -> Status:
    """The token is shown only this once."""
    if not body.email.strip():
        raise BadInput("email: must not be empty.")
    return users.create(request, body)


@router.post("game", auth=token, response=replies(HangmanState, 401, 403, 404, status=201))
def new_game(request: HttpRequest, body: NewHangmanGame) -> Status:
    """Without an `answer`, the site picks the word."""
    player = acting_for(request, player_named(body.user_name))
    now, attempts = arrival_time(request), body.attempts or rules.DEFAULT_ATTEMPTS
    with errors.about("answer"):
        game = play.start(
            player, now, attempts=attempts, word=body.answer, ticket=body.ticket or ""
        )
    return Status(201, _game(game))


@router.get("game/{key}", auth=token, response=replies(HangmanState, 401, 404))
def get_game(request: HttpRequest, key: str) -> HangmanState:
    return _game(games.find(HangmanGame, owner_for(request, key), key))


@router.put("game/{key}", auth=token, response=replies(HangmanState, 401, 404, 409))
def make_move(request: HttpRequest, key: str, body: Guess) -> HangmanState:
    """`move` is one letter or digit. A repeated guess costs nothing."""
    with errors.about("move"):
        return _game(
            *play.guess(owner_for(request, key), key, arrival_time(request), move=body.move)
        )


@router.delete("game/{key}/cancel", auth=token, response=replies(Message, 401, 403, 404))
def cancel_game(request: HttpRequest, key: str) -> Message:
    games.cancel(HangmanGame, owner_for(request, key), key)
    return Message(message="The game is cancelled.")


@router.get("game/{key}/history", auth=token, response=replies(Listed[Move], 401, 404))
def get_game_history(request: HttpRequest, key: str, window: Query[Window]) -> object:
    return window.of(games.find(HangmanGame, owner_for(request, key), key).gallows.history(), _move)


@router.get(
    "user/{name}/games",
    auth=token,
    operation_id="hangman_get_user_games",
    response=replies(Listed[HangmanState], 401, 403),
)
def get_user_games(request: HttpRequest, name: str, window: Query[Window]) -> object:
    """Lists the user's unfinished games, newest first. An unknown user gives a 400 here."""
    try:
        player = acting_for(request, player_named(name))
    except NotFound as refusal:
        raise BadInput(refusal.template, **refusal.params) from None
    unfinished = HangmanGame.objects.filter(user=player).unfinished().newest_first()
    return window.of(unfinished.select_related("user"), _game)


@router.get("scores", response=replies(Listed[HangmanResult], 401), openapi_extra=TOKEN_OPTIONAL)
def get_scores(request: HttpRequest, window: Query[Window]) -> object:
    """Lists the scores of finished games, newest first."""
    check_may_see_scores(request)
    return window.of(HangmanScore.objects.public().order_by("-pk"), _result)


@router.get(
    "scores/user/{name}",
    response=replies(Listed[HangmanResult], 401, 403, 404),
    openapi_extra=TOKEN_OPTIONAL,
)
def get_user_scores(request: HttpRequest, name: str, window: Query[Window]) -> object:
    return window.of(scorer_named(request, name).hangman_scores.order_by("-pk"), _result)


@router.get(
    "scores/high_scores",
    operation_id="hangman_get_high_scores",
    response=replies(Listed[HangmanResult], 401, 404),
    openapi_extra=TOKEN_OPTIONAL,
)
def get_high_scores(
    request: HttpRequest,
    window: Query[Window],
    number_of_results: int | None = Query(None, ge=1, le=MAX_LIMIT),
    site_words: bool = False,
) -> object:
    """Lists won games first, then those with fewer attempts used, then the earlier ones."""
    check_may_see_scores(request)
    results = HangmanScore.objects.public().best_first()
    if number_of_results:
        most = window.limit if "limit" in request.GET else MAX_LIMIT
        window.limit = min(number_of_results, most)
    return window.of(_not_empty(results.filter(is_ranked=True) if site_words else results), _result)


@router.get(
    "users/rankings", response=replies(Listed[Ranking], 401, 404), openapi_extra=TOKEN_OPTIONAL
)
def get_user_rankings(
    request: HttpRequest, window: Query[Window], site_words: bool = False
) -> object:
    """Ranks players by their share of games won. In a tie, fewer games played ranks higher."""
    check_may_see_scores(request)
    board = Standing.objects.on(HANGMAN_RANKINGS.key() if site_words else scores.RANKINGS_OF_ALL)
    return window.of(_not_empty(board.best_first().select_related("user")), _ranking)


@router.get("games/average_attempts", response=replies(Message))
def get_average_attempts(request: HttpRequest) -> Message:
    """The message is empty until a background task has computed the average."""
    return Message(message=scores.average.read())
