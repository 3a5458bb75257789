"""Each seat's points and place, for a room's screens and for the report alike.

They are always summed from the answers and the owner's marks, so voiding a question or marking an
answer leaves nothing to repair.
"""

from collections.abc import Collection
from typing import Any, NamedTuple, Self

from django.db.models import Case, Count, F, FloatField, IntegerField, Q, QuerySet, Sum, When

from trivia.models import SeatAnswer, Sitting
from trivia.rules.rooms.avatars import Avatar
from trivia.rules.standings import shared_places

SEAT_FIELDS = (
    *("id", "nickname", "nickname_key", "device", "first_round"),
    *("team_id", "avatar_body", "avatar_color", "is_host", "is_away"),
)


class Total(NamedTuple):
    seat_id: int
    nickname: str
    device: str | None
    first_round: int
    points: int
    correct: int
    place: int
    team_id: int | None
    avatar: Avatar
    is_host: bool = False
    is_away: bool = False

    @classmethod
    def of_seat(cls, seat: Any, points: int, correct: int, place: int) -> Self:
        """`seat` is a `Seat`, or a named row of its `SEAT_FIELDS`."""
        who = (seat.id, seat.nickname, seat.device, seat.first_round)
        avatar = Avatar(seat.avatar_body, seat.avatar_color)
        return cls(*who, points, correct, place, seat.team_id, avatar, seat.is_host, seat.is_away)


def scored(sitting: Sitting, seat_ids: Collection[int] | None = None) -> QuerySet[Any]:
    """The answers of all seats or of some, with the `final_credit` and `final_points` that count.

    The owner's mark comes first, then who won a contest, and then the grade stored with the answer.
    """
    marked = sitting.marks.values("digest")
    accepted = Q(digest__in=marked.filter(is_accepted=True))
    rejected = Q(digest__in=marked.filter(is_accepted=False))
    won = accepted | Q(digest__in=_contest_winners(sitting, rejected))
    lost = rejected | Q(round__in=sitting.contest_rounds)
    answers = sitting.answers.all()
    if seat_ids is not None:
        # The subquery makes SQLite read only these seats' answers, in their order on the disk.
        answers = SeatAnswer.objects.filter(pk__in=SeatAnswer.objects.filter(seat__in=seat_ids))
    # A player who has only bought a clue has not answered.
    return answers.exclude(is_unfinished=True, response__isnull=True).annotate(
        final_credit=Case(
            When(won, then=1), When(lost, then=0), default=F("credit"), output_field=FloatField()
        ),
        final_points=Case(
            When(won, then=F("full_points")),
            When(lost, then=0),
            default=F("points"),
            output_field=IntegerField(),
        ),
    )


def points_by_seat(sitting: Sitting, seat_ids: Collection[int] | None = None) -> dict[int, int]:
    """The points of an assignment's attempts, including those that do not count."""
    return dict(scored(sitting, seat_ids).values_list("seat").annotate(Sum("final_points")))


def without_removed(sitting: Sitting, answers: QuerySet[Any]) -> QuerySet[Any]:
    """Leave out the answers of the players and teams that the host has removed."""
    seats, teams = sitting.seats.filter(nickname_key=None), sitting.teams.filter(name_key=None)
    return answers.exclude(seat__in=seats).exclude(team__in=teams)


def _contest_winners(sitting: Sitting, rejected: Q) -> list[str]:
    """The digests of the best answers. A removed player or a rejected answer cannot win."""
    if not sitting.contest_rounds:
        return []
    entered = without_removed(sitting, sitting.answers.exclude(rejected | Q(digest="")))
    winners: list[str] = []
    for listed in sitting.question_list.questions.filter(round__in=sitting.contest_rounds):
        entries = list(entered.filter(round=listed.round).values_list("response", "digest"))
        best = listed.card.kind.winners([response for response, _digest in entries])
        winners += {digest for response, digest in entries if response in best}
    return winners


def of(sitting: Sitting, last_round: int) -> list[Total]:
    """Every seat that is present, best first, counting up to that round. Ties share a place."""
    points, correct = {}, {}
    if last_round:
        counted = scored(sitting).filter(round__lte=last_round)
        sums = (
            counted.exclude(round__in=sitting.void_rounds)
            .values_list("seat")
            .annotate(Sum("final_points"), right=Count("pk", filter=Q(final_credit=1)))
        )
        for seat_id, seat_points, seat_correct in sums:
            points[seat_id], correct[seat_id] = seat_points, seat_correct

    present: Any = sitting.seats.present().values_list(*SEAT_FIELDS, named=True)
    seats = sorted(present, key=lambda seat: (-points.get(seat.id, 0), seat.nickname_key))
    places = shared_places([points.get(seat.id, 0) for seat in seats])
    return [
        Total.of_seat(seat, points.get(seat.id, 0), correct.get(seat.id, 0), place)
        for seat, place in zip(seats, places, strict=True)
    ]
