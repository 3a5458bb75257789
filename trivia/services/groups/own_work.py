"""What is due for a member, and their results so far."""

from collections import defaultdict
from datetime import datetime
from typing import NamedTuple

from django.db.models import Max

from trivia.models import Assignment, Grade, Member, Room, Seat, Sitting
from trivia.rules.groups.gradebook import is_excused
from trivia.rules.quizzes.assignments import closing_time, has_closed

SITTINGS_SHOWN = 200
ROOMS_SHOWN = 3


class Due(NamedTuple):
    assignment: Assignment
    closes_at: datetime | None
    minutes: int | None
    is_started: bool
    has_opened: bool


class Result(NamedTuple):
    sitting: Sitting
    # It is None if the work is missing.
    grade: Grade | None
    is_held_back: bool = False
    # An assignment has the member's game. A room has none.
    game_key: str | None = None
    attempts_left: int = 0


class Work(NamedTuple):
    member: Member
    rooms: list[Room]
    due: list[Due]
    results: list[Result]


def of(member: Member, now: datetime) -> Work:
    of_group = {"group": member.group_id, "owner__isnull": False}
    graded = member.grades.filter(sitting__owner__isnull=False).select_related("sitting")
    grades = {each.sitting_id: each for each in graded.order_by("-sitting")[:SITTINGS_SHOWN]}
    latest_ids = Assignment.objects.filter(**of_group).order_by("-pk").values_list("pk", flat=True)
    assignments = (
        Assignment.objects.filter(pk__in=[*latest_ids[:SITTINGS_SHOWN], *grades])
        .annotate(last_extension=Max("extensions__closes_at"))
        .select_related("owner")
    )
    extensions = {each.assignment_id: each for each in member.extensions.all()}
    attempts, begun = _attempts(member), _started_lists(member)

    due, results = [], {pk: Result(each.sitting, each) for pk, each in grades.items()}
    for each in assignments:
        extension, grade, own = extensions.get(each.pk), grades.get(each.pk), attempts[each.pk]
        closes_at = each.closes_for(extension)
        is_open = each.group_id == member.group_id and not has_closed(closes_at, now)
        # A member whose row was dropped has begun, but has no seat.
        is_dropped = not own and each.question_list_id in begun
        if is_open and not is_dropped and (not own or own[-1].is_under_way):
            minutes = each.minutes_for(extension)
            due.append(Due(each, closes_at, minutes, bool(own), each.has_opened(now)))
        results.pop(each.pk, None)
        if grade and not grade.is_under_way:
            is_over = has_closed(closing_time(each.closes_at, each.last_extension), now)
            is_held_back = each.holds_answers_back and not is_over
            left = max(each.attempts - len(own), 0) if is_open else 0
            results[each.pk] = Result(each, grade, is_held_back, _game_key(own, is_held_back), left)
        elif is_dropped or (
            not is_open and closes_at and not is_excused(closes_at, member.joined_at)
        ):
            results[each.pk] = Result(each, None)
    due.sort(key=lambda each: (not each.has_opened, each.closes_at is None, each.closes_at or now))
    rooms = list(Room.objects.filter(**of_group, pin__isnull=False).order_by("-pk")[:ROOMS_SHOWN])
    return Work(member, rooms, due, [results[pk] for pk in sorted(results, reverse=True)])


def _attempts(member: Member) -> dict[int, list[Seat]]:
    found = defaultdict(list)
    for seat in member.seats.filter(game__isnull=False).select_related("game").order_by("attempt"):
        found[seat.sitting_id].append(seat)
    return found


def _started_lists(member: Member) -> set[int]:
    if member.player is None:
        return set()
    return set(member.player.attempts.values_list("question_list", flat=True))


def _game_key(attempts: list[Seat], is_held_back: bool) -> str | None:
    """The game of the attempt that counts, or the latest while the scores are held back."""
    shown = attempts if is_held_back else [each for each in attempts if not each.is_removed]
    return shown[-1].game.key if shown and shown[-1].game else None
