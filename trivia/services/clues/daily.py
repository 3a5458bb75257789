"""The daily challenge: the same ten questions for everyone, each day in the site's time zone."""

from datetime import date, datetime, time, timedelta

from django.db import transaction
from django.db.models import Count, F, Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from trivia.games import DAILY, PAST_DAILY, TODAY
from trivia.models import Attempt, Game, QuestionList, Standing, TriviaGame, User
from trivia.rules.errors import NotAllowed
from trivia.services import bank, content_languages, games, lists, standings, turns
from trivia.services.clues import attempts

QUESTIONS = 10
DAY = timedelta(days=1)
# Each of this many past days has a challenge, which is drawn late if nobody played it on the day.
PAST_DAYS = 30
# A game counts towards a streak if it is finished this soon after it began. The limit is not
# midnight, which would be unfair to someone who starts at 23:58.
TIME_TO_FINISH = DAY


@transaction.atomic
def start(user: User, now: datetime) -> Game:
    day = timezone.localdate(now)
    return attempts.start(user, _list_of(day, now), DAILY, day.isoformat(), now)


@transaction.atomic
def start_past(user: User, now: datetime, *, day: date) -> Game:
    """Return the player's game of that day, and start an unranked one if they have none."""
    today = timezone.localdate(now)
    if day >= today or not (day in past_days(today) or _was_drawn(day)):
        raise NotAllowed(gettext_noop("That day has no past challenge."))
    return attempts.start(user, _list_of(day, now), PAST_DAILY, day.isoformat(), now)


def past_days(today: date) -> list[date]:
    return [today - ago * DAY for ago in range(1, PAST_DAYS + 1)]


def _list_of(day: date, now: datetime) -> QuestionList:
    # If two players start the day's first game at once, one waits here and gets the other's list.
    question_list, is_new = QuestionList.objects.get_or_create(day=day)
    if is_new:
        # Games started earlier today could not avoid this list, so the list avoids their questions.
        midnight = timezone.make_aware(datetime.combine(timezone.localdate(now), time.min))
        dealt = bank.draw_for_day(day, QUESTIONS, avoid=turns.drawn_since(midnight))
        if len(dealt) < QUESTIONS:
            raise NotAllowed(gettext_noop("The daily challenge needs ten questions in the bank."))
        lists.fill(question_list, dealt)
    return question_list


def _was_drawn(day: date) -> bool:
    return QuestionList.objects.filter(day=day).exists()


def languages_of_challenge() -> set[str]:
    return bank.languages_of_game(None, "", QUESTIONS, content_languages.of_site())


def can_be_played(day: date) -> bool:
    return bank.index().count() >= QUESTIONS or _was_drawn(day)


def attempt_on(user: User, day: date) -> Attempt | None:
    return user.attempts.filter(question_list__day=day).select_related("game").first()


def attempts_since(user: User, day: date) -> dict[date | None, Attempt]:
    attempts = user.attempts.filter(question_list__day__gte=day)
    attempts = attempts.select_related("game", "question_list")
    return {each.question_list.day: each for each in attempts}


def streak(user: User, today: date) -> int:
    """Return how many days in a row were played. Yesterday's streak counts until today ends."""
    recent = user.attempts.filter(question_list__day__in=[today, today - DAY], streak__gt=0)
    return recent.order_by("-question_list__day").values_list("streak", flat=True).first() or 0


def record_finished(game: TriviaGame) -> None:
    day = QuestionList.objects.get(games=game).day
    recount(games.lock_player(game.user), since=day or date.min)


def recount(user: User, since: date = date.min + DAY) -> None:
    """Recompute streaks and standings from `since` on, because a game can finish days late."""
    finished = user.attempts.filter(
        question_list__day__gte=since - DAY, game__kind=DAILY.kind, game__finished_at__isnull=False
    ).annotate(
        day=F("question_list__day"),
        score=F("game__score"),
        taken=F("game__finished_at") - F("game__started_at"),
        correct=Count("game__turns", filter=Q(game__turns__is_correct=True)),
    )
    streaks: dict[date, int] = {}
    changed, rows = [], []
    for attempt in finished.order_by("day"):
        if attempt.day >= since:
            is_in_time = attempt.taken <= TIME_TO_FINISH
            attempt.streak = streaks.get(attempt.day - DAY, 0) + 1 if is_in_time else 0
            figures = {"score": attempt.score, "correct": attempt.correct, "streak": attempt.streak}
            rows.append(
                Standing(board=TODAY.key(attempt.day), value=attempt.score, figures=figures)
            )
            changed.append(attempt)
        streaks[attempt.day] = attempt.streak
    Attempt.objects.bulk_update(changed, ["streak"])
    standings.record(user, *rows)
