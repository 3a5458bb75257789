"""A participant's row in the report: which of their attempts it shows, and the owner's changes."""

from collections import defaultdict
from datetime import datetime

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery, Sum
from django.utils.translation import gettext_noop

from trivia.models import (
    Assignment,
    Attempt,
    Game,
    Mark,
    Member,
    Seat,
    SeatAnswer,
    TriviaGame,
    Turn,
)
from trivia.rules.errors import NotFound
from trivia.rules.quizzes import assignments as rules
from trivia.services import games
from trivia.services.groups import grades
from trivia.services.sittings import locks, totals


def attempts_of(seat: Seat) -> QuerySet[Seat]:
    """All of that participant's seats, one for each attempt, in order."""
    own = Seat.objects.filter(sitting=seat.sitting_id, member=seat.member_id).order_by("attempt")
    if seat.member_id:
        return own
    # Two people may have had the same nickname. Each first attempt begins another person's seats.
    named = own.filter(nickname=seat.nickname)
    firsts = list(named.filter(attempt=1).values_list("pk", flat=True))
    named = named.filter(pk__gte=max((pk for pk in firsts if pk <= seat.pk), default=0))
    later = [pk for pk in firsts if pk > seat.pk]
    return named.filter(pk__lt=min(later)) if later else named


def end_attempt(game: TriviaGame, *, is_handed_in: bool = True) -> None:
    """Update the report for a game that has just ended. The caller has locked the game."""
    if seat := Seat.objects.filter(game=game.pk).first():
        if is_handed_in:
            Seat.objects.filter(pk=seat.pk).update(is_handed_in=True, handed_in_at=game.finished_at)
        recount(Assignment.objects.get(pk=seat.sitting_id), seat)


def recount(assignment: Assignment, seat: Seat) -> None:
    _choose_attempt(assignment, seat)
    if seat.member_id:
        grades.refresh(assignment, seat.member_id)


def _choose_attempt(assignment: Assignment, seat: Seat) -> None:
    """Put the attempt that counts in the report, which shows only seats with a `nickname_key`."""
    if seat.attempt == 1 and assignment.attempts == 1:
        return
    seats = list(attempts_of(seat).select_related("game"))
    points = totals.points_by_seat(assignment, [each.pk for each in seats])
    results = [None if each.is_under_way else points.get(each.pk, 0) for each in seats]
    chosen = seats[rules.attempt_that_counts(results, counts_last=assignment.counts_last)]
    key = next((each.nickname_key for each in seats if not each.is_removed), None)
    if chosen.is_removed and key:
        attempts_of(seat).update(nickname_key=None)
        Seat.objects.filter(pk=chosen.pk).update(nickname_key=key)


def rescore(assignment: Assignment, mark: Mark) -> None:
    """Copy a mark to the players' own games, which outlive the report. The sitting is locked."""
    # An answer that is being stored now holds its game's lock, and so is waited for and included.
    games.lock_all(Game.objects.filter(seat__sitting=mark.sitting_id))
    given = SeatAnswer.objects.filter(sitting=mark.sitting_id, round=mark.round, digest=mark.digest)
    full_points = given.filter(seat__game=OuterRef("game")).values("full_points")
    by_turn = defaultdict(list)
    for game_id, dealt in given.values_list("seat__game", "seat__dealt_rounds"):
        by_turn[dealt.index(mark.round) + 1 if dealt else mark.round].append(game_id)
    for round, game_ids in by_turn.items():
        Turn.objects.filter(game__in=game_ids, round=round).update(
            is_correct=mark.is_accepted,
            credit=float(mark.is_accepted),
            points=Subquery(full_points) if mark.is_accepted else 0,
        )
    own_turns = Turn.objects.filter(game=OuterRef("pk")).values("game")
    score = own_turns.annotate(total=Sum("points")).values("total")
    Game.objects.filter(pk__in=given.values("seat__game")).update(score=Subquery(score))
    if not assignment.counts_last:
        for seat in assignment.seats.filter(attempt=2):
            _choose_attempt(assignment, seat)
    grades.refresh(assignment)


def find(assignment: Assignment, seat_id: int) -> Seat:
    try:
        return assignment.seats.get(pk=seat_id)
    except Seat.DoesNotExist:
        raise NotFound(gettext_noop("That row is no longer in the report.")) from None


@transaction.atomic
def reset(assignment: Assignment, seat_id: int) -> None:
    """Delete the participant's attempts, so that they can start again."""
    played = _delete_row(assignment, seat_id)
    Attempt.objects.filter(game__in=played).delete()
    played.delete()


@transaction.atomic
def drop(assignment: Assignment, seat_id: int, now: datetime) -> None:
    """Take the participant out of the report. They keep their games, and cannot start again."""
    unfinished = _delete_row(assignment, seat_id).filter(finished_at=None)
    Turn.objects.filter(game__in=unfinished, is_finished=False).delete()
    unfinished.update(finished_at=now, deadline=None)


@transaction.atomic
def let_back_in(assignment: Assignment, member: Member) -> None:
    """Let a member whose row was dropped start again."""
    if member.player and not locks.lock(assignment).seats.filter(member=member).exists():
        member.player.attempts.filter(question_list=assignment.question_list_id).delete()
        member.player.games.filter(triviagame__question_list=assignment.question_list_id).delete()


def _delete_row(assignment: Assignment, seat_id: int) -> QuerySet[Game]:
    """Return the games that the row had, locked."""
    seat = find(locks.lock(assignment), seat_id)
    played = Game.objects.filter(pk__in=list(attempts_of(seat).values_list("game", flat=True)))
    games.lock_all(played)
    attempts_of(seat).delete()
    if seat.member_id:
        grades.refresh(assignment, seat.member_id)
    return played
