"""The rows of a room's standings, which are players or teams."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from trivia.rules.rooms import Phase
from trivia.rules.rooms.avatars import Avatar
from trivia.rules.standings import shared_places, streak
from trivia.services.rooms import watching
from trivia.services.rooms.watching import Snapshot
from trivia.services.sittings import questions, totals
from trivia.services.sittings.team_totals import TeamTotal
from trivia.services.sittings.totals import Total

TOP = 5
TOP_OF_PUB_QUIZ = 10
PODIUM_PLACES = 3
MEMBERS_SHOWN = 6
# Streaks are read from the answers, so a long list has them only at its top.
STREAKS_SHOWN = 50


class Row(NamedTuple):
    name: str
    place: int
    total: int
    # The places gained since the standings were last shown, which is negative for a fall.
    climb: int
    streak: int
    # A team has its first members' avatars.
    avatars: Sequence[Avatar]
    members: Sequence[Total] = ()
    more_members: int = 0
    # Each section's points, which are None until it is played, and whether the joker is on it.
    sections: Sequence[tuple[int | None, bool]] = ()
    adjusted: int = 0
    # Whether a tie-break put it above or below a team with the same points.
    is_tie_broken: bool = False


class Standings(NamedTuple):
    leaders: list[Row]
    podium: list[Row]
    # How many more tie for a place on the podium than it has room for.
    also_on_podium: int
    has_adjustments: bool


def of(snapshot: Snapshot, *, shows_everyone: bool) -> Standings:
    room = snapshot.room
    length = None if shows_everyone else TOP_OF_PUB_QUIZ if room.is_pub_quiz else TOP
    if room.has_teams:
        figures = [(each.place, each.points) for each in snapshot.teams]
        rows = [_team_row(snapshot, each) for each in snapshot.teams[:length]]
    else:
        players = watching.standings(snapshot)
        figures = [(each.place, each.points) for each in players]
        rows = _player_rows(snapshot, players, length)
    on_podium = sum(place <= PODIUM_PLACES and points > 0 for place, points in figures)
    podium = rows[: min(on_podium, TOP)]
    return Standings(rows, podium, on_podium - len(podium), any(row.adjusted for row in rows))


def _team_row(snapshot: Snapshot, total: TeamTotal) -> Row:
    members = total.members[:MEMBERS_SHOWN]
    numbers = [section.number for section in questions.sections(snapshot.room)]
    return Row(
        name=total.team.name,
        place=total.place,
        total=total.points,
        climb=total.climb,
        streak=total.streak,
        avatars=[member.avatar for member in members],
        members=members,
        more_members=len(total.members) - len(members),
        sections=[(p, n == total.team.joker) for n, p in zip_longest(numbers, total.sections)],
        adjusted=total.adjusted,
        is_tie_broken=any(
            t.points == total.points and t.place != total.place for t in snapshot.teams
        ),
    )


def _player_rows(snapshot: Snapshot, players: list[Total], length: int | None) -> list[Row]:
    room, shown = snapshot.room, players[:length]
    earlier_places = _earlier_places(snapshot, players)
    answers = totals.scored(room, [player.seat_id for player in shown[:STREAKS_SHOWN]])
    right_rounds = defaultdict(set)
    for seat_id, round in answers.filter(final_credit=1).values_list("seat", "round"):
        right_rounds[seat_id].add(round)
    scored_rounds = questions.scored_rounds(room, room.rounds_counted)
    return [
        Row(
            name=player.nickname,
            place=player.place,
            total=player.points,
            climb=earlier_places.get(player.seat_id, player.place) - player.place,
            streak=streak(right_rounds[player.seat_id], scored_rounds),
            avatars=[player.avatar],
        )
        for player in shown
    ]


def _earlier_places(snapshot: Snapshot, players: list[Total]) -> dict[int, int]:
    """The places before this question, if anyone had points then."""
    room = snapshot.room
    if room.phase != Phase.REVEAL or room.round in room.void_rounds:
        return {}
    earlier = {each.seat_id: each.points - snapshot.answer_of(each).points for each in players}
    if not any(earlier.values()):
        return {}
    best_first = sorted(earlier, key=earlier.__getitem__, reverse=True)
    return dict(zip(best_first, shared_places([earlier[pk] for pk in best_first]), strict=True))
