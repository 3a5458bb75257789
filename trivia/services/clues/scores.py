"""Players' totals and leaderboard standings in clue trivia."""

from datetime import date, datetime, time, timedelta
from math import floor

from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext_noop

from trivia.games import HIGH_SCORES, RANKINGS, THIS_WEEK, monday_of
from trivia.models import GameSummary, Score, Standing, TriviaGame, Turn, User
from trivia.services import games, standings
from trivia.services.averages import CachedSentence, with_average

# A standing's value is an integer, so a rating is stored in millionths.
RATING_SCALE = 1_000_000
WEEK = timedelta(weeks=1)


def record_finished(game: TriviaGame) -> None:
    summary = GameSummary(user_id=game.user_id, game=game, date=game.moved_at)
    for turn in Turn.objects.all_of(game):
        summary.add_turn(turn)
    summary.save()

    user = games.lock_player(game.user)
    score = Score.objects.filter(user=user).first() or Score(user=user)
    score.add(summary)
    _publish(user, score, _week(user, timezone.localdate(summary.date)))
    average.refresh_soon()


def recount(user: User) -> None:
    score, weeks = Score(user=user), set()
    for summary in user.summaries.iterator():
        score.add(summary)
        weeks.add(monday_of(timezone.localdate(summary.date)))
    standings.record(user, *(_week(user, monday) for monday in weeks))
    if score.num_answered:
        _publish(user, score)
    else:
        Score.objects.filter(user=user).delete()


def _publish(user: User, score: Score, *others: Standing) -> None:
    score.save()
    figures = {
        "score": score.score,
        "correct": score.num_correct,
        "incorrect": score.num_incorrect,
        "clues": score.clues_used,
        "rating": float(score.rating),
    }
    standings.record(
        user,
        Standing(board=HIGH_SCORES.slug, value=score.score, figures=figures),
        Standing(board=RANKINGS.slug, value=floor(score.rating * RATING_SCALE), figures=figures),
        *others,
    )


def _week(user: User, day: date) -> Standing:
    monday = timezone.make_aware(datetime.combine(monday_of(day), time.min))
    figures = user.summaries.filter(date__gte=monday, date__lt=monday + WEEK).aggregate(
        score=Sum("score"), correct=Sum("num_correct"), clues=Sum("clues_used")
    )
    return Standing(board=THIS_WEEK.key(day), value=figures["score"], figures=figures)


def _average_sentence() -> object:
    share = GameSummary.objects.average_share_correct()
    sentence = gettext_noop("The average share of correct answers per game is %(average)s%%.")
    return "" if share is None else with_average(sentence, f"{100 * share:.1f}")


average = CachedSentence("trivia.tasks.cache_average_correct", _average_sentence)
