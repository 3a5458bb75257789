"""Players' scores and leaderboard standings in Hangman."""

from datetime import datetime

from django.db.models import Avg, Count, F, Q
from django.utils.translation import gettext_noop

from trivia.games import HANGMAN_HIGH_SCORES, HANGMAN_RANKINGS
from trivia.models import HangmanGame, HangmanScore, Standing, User
from trivia.rules import hangman as rules
from trivia.services import games, standings
from trivia.services.averages import CachedSentence, with_average

# This board ranks all games, whoever chose the word. Only the API shows it.
RANKINGS_OF_ALL = "hangman-all"


def record_finished(game: HangmanGame, now: datetime) -> None:
    won = game.gallows.is_won
    score = HangmanScore.objects.create(
        game=game,
        user=game.user,
        date=now,
        won=won,
        attempts_used=game.attempts_used,
        attempts=game.attempts,
        is_ranked=game.is_site_word and game.attempts <= rules.DEFAULT_ATTEMPTS,
        rank=rules.game_rank(won=won, attempts_used=game.attempts_used, finished_at=now),
    )
    user = games.lock_player(game.user)
    boards = [RANKINGS_OF_ALL, HANGMAN_RANKINGS.key()] if score.is_ranked else [RANKINGS_OF_ALL]
    before = dict(user.standings.filter(board__in=boards).values_list("board", "figures"))
    for board in boards:
        figures = before.get(board, {"won": 0, "played": 0})
        standings.record(user, _ranking(board, figures["won"] + won, figures["played"] + 1))
    if score.is_ranked:
        standings.record_if_better(user, _high_score(score))


def recount(user: User) -> None:
    every = user.hangman_scores.all()
    ranked = every.filter(is_ranked=True)
    for board, scores in ((RANKINGS_OF_ALL, every), (HANGMAN_RANKINGS.key(), ranked)):
        totals = scores.aggregate(wins=Count("pk", filter=Q(won=True)), played=Count("pk"))
        if totals["played"]:
            standings.record(user, _ranking(board, totals["wins"], totals["played"]))
    if best := ranked.order_by("-rank").first():
        standings.record(user, _high_score(best))


def _ranking(board: str, won: int, played: int) -> Standing:
    figures = {"percent": 100 * won / played, "won": won, "played": played}
    return Standing(board=board, value=rules.player_rank(won, played), figures=figures)


def _high_score(score: HangmanScore) -> Standing:
    figures = {"won": score.won, "used": score.attempts_used}
    return Standing(board=HANGMAN_HIGH_SCORES.key(), value=score.rank, figures=figures)


def _average_sentence() -> object:
    unfinished = HangmanGame.objects.filter(finished_at=None)
    mean = unfinished.aggregate(mean=Avg(F("attempts") - F("attempts_used")))["mean"]
    sentence = gettext_noop("The average number of attempts remaining is %(average)s.")
    return "" if mean is None else with_average(sentence, f"{mean:.2f}")


average = CachedSentence("trivia.tasks.cache_average_attempts", _average_sentence)
