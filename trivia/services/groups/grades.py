"""Each member's result in a sitting, kept so that a gradebook need not sum a year's answers.

Whatever can change a result calls `refresh()`, which works it out afresh. A room has grades only
once it has ended.
"""

from collections.abc import Iterator

from trivia.models import Grade, Room, Seat, Sitting
from trivia.rules.groups.gradebook import percent_of
from trivia.rules.rooms import Phase
from trivia.services.sittings import percentages, team_totals, totals

_FIGURES = ("points", "percent", "is_unfinished", "is_under_way")


def refresh(sitting: Sitting, member_id: int | None = None) -> None:
    """Store every member's grade or, in an assignment, one member's. A `Room` must be fresh."""
    if sitting.group_id is None:
        return
    if isinstance(sitting, Room):
        grades = list(_of_room(sitting)) if sitting.phase == Phase.ENDED else []
    else:
        grades = list(_of_assignment(sitting, member_id))
    stored = sitting.grades.filter(member=member_id) if member_id else sitting.grades.all()
    stored.exclude(member__in=[each.member_id for each in grades]).delete()
    Grade.objects.bulk_create(
        sorted(grades, key=lambda each: each.member_id),
        batch_size=100,
        update_conflicts=True,
        update_fields=_FIGURES,
        unique_fields=["sitting", "member"],
    )


def _of_assignment(sitting: Sitting, member_id: int | None) -> Iterator[Grade]:
    """The percentage is of the points that the member's own questions were worth."""
    of_members = sitting.seats.present().filter(member__isnull=False).select_related("game")
    seats = list(of_members.filter(member=member_id) if member_id else of_members)
    points = totals.points_by_seat(sitting, [seat.pk for seat in seats] if member_id else None)
    for seat in seats:
        yield Grade(
            sitting_id=sitting.pk,
            member_id=seat.member_id,
            points=points.get(seat.pk, 0),
            percent=percent_of(points.get(seat.pk), seat.possible_points),
            is_unfinished=not seat.is_handed_in,
            is_under_way=seat.is_under_way,
        )


def _of_room(room: Room) -> Iterator[Grade]:
    """A member who is linked to a team, or sits in a pub team, gets that team's result.

    In Teams, a member with a seat always gets their own.
    """
    players = totals.of(room, room.rounds_counted)
    teams = team_totals.of(room, players) if room.has_teams else []
    percents = percentages.of_room(room, players, teams)
    of_seat = {each.seat_id: (each.points, percents.of_seat[each.seat_id]) for each in players}
    if room.is_pub_quiz:
        of_seat = {}  # A seat without a team has no result.
    results = {}
    for total in teams:
        result = (total.points, percents.of_team[total.team.pk])
        if room.is_pub_quiz:
            of_seat |= {each.seat_id: result for each in total.members}
        if total.team.member_id:
            results[total.team.member_id] = result
    linked = Seat.objects.present().filter(sitting=room, member__isnull=False)
    for seat_id, member_id in linked.values_list("pk", "member"):
        if seat_id in of_seat and not (room.is_pub_quiz and member_id in results):
            results[member_id] = of_seat[seat_id]
    for member_id, (points, percent) in results.items():
        yield Grade(sitting_id=room.pk, member_id=member_id, points=points, percent=percent)
