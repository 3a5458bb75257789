"""What is due for a member, and their results so far."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import Max

from trivia.models import Assignment, Grade, Member, Room, Sitting
from trivia.rules.gradebook import deadline

SHOWN = 200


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
    is_held_back: bool
    # An assignment has the member's game. A room has none.
    game_key: str | None


class Work(NamedTuple):
    member: Member
    rooms: list[Room]
    due: list[Due]
    results: list[Result]


def of(member: Member, now: datetime) -> Work:
    live = {"group": member.group_id, "owner__isnull": False}
    graded = member.grades.filter(sitting__owner__isnull=False).select_related("sitting__owner")
    grades = {each.sitting_id: each for each in graded.order_by("-sitting")[:SHOWN]}
    set_for_group = Assignment.objects.filter(**live).order_by("-pk").values_list("pk", flat=True)
    assignments = (
        Assignment.objects.filter(pk__in=[*set_for_group[:SHOWN], *grades])
        .annotate(last_extension=Max("extensions__closes_at"))
        .select_related("owner")
    )
    extensions = {each.assignment_id: each for each in member.extensions.all()}
    games = dict(member.seats.order_by("attempt").values_list("sitting", "game__key"))
    playing = set(
        member.seats.filter(game__finished_at=None, game__isnull=False).values_list(
            "sitting", flat=True
        )
    )

    due, results = [], {pk: Result(g.sitting, g, False, None) for pk, g in grades.items()}
    for each in assignments:
        extension, grade = extensions.get(each.pk), grades.get(each.pk)
        closes_at = each.closes_for(extension)
        is_open = each.group_id == member.group_id and not (closes_at and closes_at <= now)
        if is_open and (grade is None or each.pk in playing):
            has_opened = not each.opens_at or each.opens_at <= now
            due.append(Due(each, closes_at, each.minutes_for(extension), bool(grade), has_opened))
        results.pop(each.pk, None)
        if grade and not (is_open and grade.is_under_way):
            last = deadline(each.closes_at, each.last_extension)
            is_held_back = each.holds_answers_back and not (last and last <= now)
            results[each.pk] = Result(each, grade, is_held_back, games.get(each.pk))
        elif not is_open and closes_at and closes_at > member.joined_at:
            results[each.pk] = Result(each, None, False, None)
    due.sort(key=lambda each: (not each.has_opened, each.closes_at is None, each.closes_at or now))
    rooms = list(Room.objects.filter(**live, pin__isnull=False).order_by("-pk")[:3])
    return Work(member, rooms, due, [results[pk] for pk in sorted(results, reverse=True)])
