"""When an assignment opens and closes, for everyone and for one member."""

from datetime import UTC, datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from trivia.models import Assignment, Game, Member, TriviaGame, User
from trivia.rules.errors import BadInput
from trivia.rules.quizzes import assignments as rules
from trivia.services import games
from trivia.services.clues import attempts
from trivia.services.clues.assignments import rows
from trivia.services.sittings import locks

UNTIL_FURTHER_NOTICE = datetime(9000, 1, 1, tzinfo=UTC)


@transaction.atomic
def change_times(
    assignment: Assignment, host: User, now: datetime, *, time_zone: str, **fields: Any
) -> None:
    assignment = locks.lock(assignment)
    for name, value in fields.items():
        setattr(assignment, name, value)
    assignment.save(update_fields=list(fields))
    schedule(assignment, now)
    if time_zone:
        User.objects.filter(pk=host.pk).update(time_zone=time_zone)


@transaction.atomic
def extend(
    assignment: Assignment,
    member: Member,
    now: datetime,
    *,
    closes_at: datetime | None,
    extra_minutes: int | None,
) -> None:
    assignment = locks.lock(assignment)
    if closes_at and not (assignment.closes_at and closes_at > assignment.closes_at):
        raise BadInput(gettext_noop("A member’s deadline must be later than the closing time."))
    if closes_at or extra_minutes:
        more = {"closes_at": closes_at, "extra_minutes": extra_minutes or 0}
        assignment.extensions.update_or_create(member=member, defaults=more)
    else:
        assignment.extensions.filter(member=member).delete()
    schedule(assignment, now)


@transaction.atomic
def close(assignment: Assignment, now: datetime) -> None:
    """Close it now, except for the members who have a later deadline."""
    assignment = locks.lock(assignment)
    if not assignment.is_closed(now):
        assignment.closes_at = now
        assignment.opens_at = assignment.opens_at and min(assignment.opens_at, now)
        assignment.save(update_fields=["closes_at", "opens_at"])
        schedule(assignment, now)


def close_for_everyone(assignment: Assignment, now: datetime) -> None:
    """Close a locked assignment that is being deleted, whatever extensions it has."""
    assignment.extensions.all().delete()
    assignment.closes_at = min(assignment.closes_at or now, now)
    assignment.save(update_fields=["closes_at"])
    schedule(assignment, now)


def schedule(assignment: Assignment, now: datetime, **which: int) -> None:
    """Copy the deadlines to the players' games, so that a game's pages need no assignment.

    An attempt that ran out of time is reopened if it now has more. `which` filters the games.
    """
    played = TriviaGame.objects.filter(question_list=assignment.question_list_id, **which)
    games.lock_all(Game.objects.filter(pk__in=played))
    if assignment.holds_answers_back:
        sealed_until = assignment.last_closes_at() or UNTIL_FURTHER_NOTICE
        Game.objects.filter(pk__in=played).update(sealed_until=sealed_until)
    extensions = {each.member_id: each for each in assignment.extensions.all()}
    if assignment.group_id:
        played = played.filter(seat__member__group=assignment.group_id)
    # Only a player's latest game has an `attempt`.
    for game in played.filter(seat__is_handed_in=False, attempt__isnull=False).select_related(
        "seat"
    ):
        extension = extensions.get(game.seat.member_id or 0)
        minutes = assignment.minutes_for(extension)
        deadline = rules.attempt_deadline(
            game.started_at, minutes, assignment.closes_for(extension)
        )
        if not game.game_over:
            Game.objects.filter(pk=game.pk).update(deadline=deadline)
        elif deadline is None or deadline > now:
            Game.objects.filter(pk=game.pk).update(deadline=deadline, finished_at=None)
            attempts.ask(game, game.turns.count() + 1, now)
            rows.recount(assignment, game.seat)


@transaction.atomic
def time_out(user: User, key: str, now: datetime) -> TriviaGame:
    """An attempt that is unfinished when its time runs out counts as far as it got."""
    game = games.find(TriviaGame, user, key, lock=True)
    if game.deadline and now >= game.deadline:
        game.turns.filter(is_finished=False).delete()
        games.record_move(game, game.deadline, finished=True)
        rows.end_attempt(game, is_handed_in=False)
    return game


def close_overdue(sittings: QuerySet[Any], now: datetime) -> None:
    """Do now for these sittings what the background task would do within a minute."""
    games.close_overdue(now, seat__sitting__in=sittings)
