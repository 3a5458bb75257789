"""A quiz as homework: clue trivia on a fixed list, under a nickname, until it closes."""

from datetime import UTC, datetime
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, Subquery, Sum
from django.utils import timezone
from django.utils.translation import gettext_noop

from trivia.games import ASSIGNMENT
from trivia.models import (
    Assignment,
    Attempt,
    Game,
    Mark,
    Quiz,
    Seat,
    SeatAnswer,
    TriviaGame,
    Turn,
    User,
)
from trivia.rules.errors import NotAllowed, NotFound
from trivia.rules.questions import Verdict
from trivia.services import games, lists
from trivia.services.clues import attempts
from trivia.services.site import idempotency
from trivia.services.sittings import locks, quotas, seats

UNTIL_FURTHER_NOTICE = datetime(9000, 1, 1, tzinfo=UTC)


@transaction.atomic
def create(
    quiz: Quiz, *, closes_at: datetime | None, holds_answers_back: bool, idempotency_key: str = ""
) -> Assignment:
    games.lock_player(quiz.owner)
    key = idempotency.row_key(
        quiz.owner, idempotency_key, "assignment", quiz.pk, closes_at, holds_answers_back
    )
    if sent_before := Assignment.objects.filter(key=key).first():
        return sent_before
    now = timezone.now()
    quotas.check_can_open(quiz.owner, now)
    question_list, rounds = lists.of_quiz(quiz, for_room=False)
    assignment = Assignment.objects.create(
        key=key,
        kind="assignments",
        owner=quiz.owner,
        title=quiz.title,
        question_list=question_list,
        rounds=rounds,
        rounds_counted=rounds,
        closes_at=closes_at,
        holds_answers_back=holds_answers_back,
    )
    quotas.count_copy(assignment, now)
    return assignment


def find(key: str, **conditions: Any) -> Assignment:
    try:
        return Assignment.objects.get(key=key, **conditions)
    except Assignment.DoesNotExist:
        raise NotFound(gettext_noop("There is no such assignment.")) from None


def attempt_at(user: User, assignment: Assignment) -> Attempt | None:
    return user.attempts.filter(question_list=assignment.question_list_id).first()


@transaction.atomic
def join(user: User, key: str, now: datetime, *, nickname: str) -> Game:
    """Return the player's game, and start it if they have none yet."""
    # The assignment is locked, so that closing it cannot miss a game that is just starting.
    assignment = locks.lock(find(key))
    is_new = attempt_at(user, assignment) is None
    if is_new and assignment.is_closed(now):
        raise NotAllowed(gettext_noop("This assignment has closed."))
    game = attempts.start(user, assignment.question_list, ASSIGNMENT, assignment.title, now)
    if is_new:
        quotas.check_has_free_seat(assignment)
        seats.name(Seat(sitting=assignment, game=game), nickname)
        _schedule(assignment, pk=game.pk)
    return game


def record(game: TriviaGame, round: int, verdict: Verdict) -> Verdict:
    """Copy an answer to the report, if that still exists, and return it as the owner has marked."""
    seat = Seat.objects.filter(game=game.pk).first()
    if seat is None:
        return verdict
    answer = SeatAnswer(sitting_id=seat.sitting_id, seat=seat, round=round)
    answer.set_verdict(verdict)
    answer.save()
    marks = Mark.objects.filter(sitting=seat.sitting_id, digest=answer.digest)
    mark = marks.first() if answer.digest else None
    return verdict.marked(mark.is_accepted) if mark else verdict


def rescore(mark: Mark) -> None:
    """Copy a mark to the players' own games, which outlive the report. The sitting is locked."""
    # An answer that is being stored now holds its game's lock, and so is waited for and included.
    games.lock_all(Game.objects.filter(seat__sitting=mark.sitting_id))
    given = SeatAnswer.objects.filter(sitting=mark.sitting_id, round=mark.round, digest=mark.digest)
    marked_games = given.values("seat__game")
    full_points = given.filter(seat__game=OuterRef("game")).values("full_points")
    Turn.objects.filter(game__in=marked_games, round=mark.round).update(
        is_correct=mark.is_accepted,
        credit=float(mark.is_accepted),
        points=Subquery(full_points) if mark.is_accepted else 0,
    )
    own_turns = Turn.objects.filter(game=OuterRef("pk")).values("game")
    score = own_turns.annotate(total=Sum("points")).values("total")
    Game.objects.filter(pk__in=marked_games).update(score=Subquery(score))


@transaction.atomic
def close(assignment: Assignment, now: datetime) -> None:
    close_locked(locks.lock(assignment), now)


def close_locked(assignment: Assignment, now: datetime) -> None:
    if not assignment.is_closed(now):
        assignment.closes_at = now
        assignment.save(update_fields=["closes_at"])
        _schedule(assignment)


def _schedule(assignment: Assignment, **which: int) -> None:
    """Copy the closing time to the games, where everything that shows a game can see it."""
    played = Game.objects.filter(seat__sitting=assignment, **which)
    played.unfinished().update(deadline=assignment.closes_at)
    if assignment.holds_answers_back:
        played.update(sealed_until=assignment.closes_at or UNTIL_FURTHER_NOTICE)


@transaction.atomic
def time_out(user: User, key: str, now: datetime) -> TriviaGame:
    """An attempt that is unfinished at closing time counts as far as it got."""
    game = games.find(TriviaGame, user, key, lock=True)
    if game.deadline and now >= game.deadline:
        game.turns.filter(is_finished=False).delete()
        games.record_move(game, game.deadline, finished=True)
    return game
