"""The state of a room. It is worked out once for each version, however many screens show it.

Joining does not raise the version, because every join would then reload every seat. A player who
joined after the snapshot has no points yet, and is looked up separately. So is everyone in the
lobby, where players change their avatars and teams.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from threading import Lock
from typing import Any, NamedTuple

from django.db.models import QuerySet

from trivia.models import Ballot, ListedQuestion, Room, Seat, SeatAnswer, Team
from trivia.models.prepared import Param, Prepared
from trivia.rules.kinds.base import Response
from trivia.rules.rooms import Phase
from trivia.services.rooms import controls
from trivia.services.rooms.players import seating
from trivia.services.sittings import questions, team_totals, totals
from trivia.services.sittings.team_totals import TeamTotal
from trivia.services.sittings.totals import Total

MAX_CACHED_ROOMS = 200
# For more seats than this, reading all of a question's answers is quicker than filtering by seat.
FEW_SEATS = 200
# For more rooms than this, one query of the ORM is quicker than a prepared one for each.
FEW_ROOMS = 10

_room_with_counts: Prepared[Any] = Prepared(
    lambda: Room.objects.with_counts().filter(key=Param("key"))
)
_team = Prepared(lambda: Team.objects.present().filter(pk=Param("id")))
_members = Prepared(
    lambda: Seat.objects.present().filter(team=Param("team")).only("nickname").order_by("pk")
)


class Scored(NamedTuple):
    """An answer to the present question, once that has closed."""

    response: Response = None
    credit: float | None = None
    points: int = 0
    clues_used: int = 0


NO_ANSWER = Scored()


class Progress(NamedTuple):
    """What a player has done so far in the open question."""

    response: Response = None
    clues_used: int = 0


@dataclass(frozen=True)
class Snapshot:
    room: Room
    question: ListedQuestion | None
    # The players are sorted best first. Only a phase that shows points may use theirs.
    players: list[Total]
    by_device: dict[str, Total]
    last_seat_id: int
    place_without_points: int
    # These are empty unless the phase shows points. Answers are by seat or, in a pub quiz, by team.
    teams: list[TeamTotal]
    answers: dict[int | None, Scored]

    def newcomer(self, seat: Seat) -> Total:
        return Total.of_seat(seat, 0, 0, self.place_without_points)

    def answer_of(self, player: Total) -> Scored:
        owner = player.team_id if self.room.is_pub_quiz else player.seat_id
        return self.answers.get(owner, NO_ANSWER)


class State(NamedTuple):
    snapshot: Snapshot
    seated: int
    answered: int
    revision: int


_snapshots: dict[str, Snapshot] = {}
_snapshots_lock = Lock()


def state_of(key: str, now: datetime) -> State | None:
    """Looking at a room also closes its question, if that is due."""
    room = _room_with_counts.first(key=key)
    if room and controls.advance_if_due(room, now, now):
        room = _room_with_counts.first(key=key)
    return _state(room) if room else None


def states_of(keys: Collection[str], now: datetime, last_look: datetime) -> dict[str, State | None]:
    """The state of many rooms. It is cheap as long as none of them has changed."""
    states: dict[str, State | None] = dict.fromkeys(keys)
    rooms: Any
    if len(keys) <= FEW_ROOMS:
        rooms = [room for key in keys for room in _room_with_counts.all(key=key)]
    else:
        rooms = Room.objects.with_counts().filter(key__in=keys)
    for room in rooms:
        has_changed = controls.advance_if_due(room, now, last_look)
        states[room.key] = state_of(room.key, now) if has_changed else _state(room)
    return states


def players_at(snapshot: Snapshot, devices: Collection[str]) -> dict[str, Total | None]:
    """The player at each device, or None for a device that has no seat."""
    players = {device: snapshot.by_device.get(device) for device in devices}
    unknown, room = [device for device, player in players.items() if player is None], snapshot.room
    # A phone's own page asks for one seat, for which the prepared query is much quicker.
    if len(unknown) > 1:
        present = room.seats.present().filter(device__in=unknown)
        seats: Iterable[Any] = present.values_list(*totals.SEAT_FIELDS, named=True)
    else:
        seats = [seating.seat_of(room, device) for device in unknown]
    for seat in seats:
        if seat and seat.nickname_key is not None:
            players[str(seat.device)] = snapshot.newcomer(seat)
    return players


def team(team_id: int) -> Team | None:
    return _team.first(id=team_id)


def nicknames_in(team_id: int) -> list[str]:
    return [seat.nickname for seat in _members.all(team=team_id)]


def standings(snapshot: Snapshot) -> list[Total]:
    """Every player, best first, including those who joined after the snapshot."""
    since = snapshot.room.seats.present().filter(pk__gt=snapshot.last_seat_id).order_by("pk")
    return [*snapshot.players, *map(snapshot.newcomer, since)]


def progress(snapshot: Snapshot, seat_ids: Collection[int]) -> dict[int, Progress]:
    """What those seats have done in the open question."""
    given = SeatAnswer.objects.filter(round=snapshot.room.round)
    rows = _of_seats(given, snapshot.room, seat_ids).values_list("seat", *Progress._fields)
    return {seat_id: Progress(*rest) for seat_id, *rest in rows}


def ballots(room: Room, seat_ids: Collection[int]) -> dict[int, list[Ballot]]:
    found = defaultdict(list)
    for ballot in _of_seats(Ballot.objects.order_by("pk"), room, seat_ids):
        found[ballot.seat_id].append(ballot)
    return found


def _of_seats(rows: QuerySet[Any], room: Room, seat_ids: Collection[int]) -> QuerySet[Any]:
    return (
        rows.filter(seat__in=seat_ids) if len(seat_ids) <= FEW_SEATS else rows.filter(sitting=room)
    )


def team_responses(room: Room, team_ids: Collection[int]) -> dict[tuple[int, int], Response]:
    """What those pub teams have answered in the present section, by team and round."""
    section = questions.current_section(room)
    given = SeatAnswer.objects.filter(team__in=team_ids, round__range=(section.first, section.last))
    rows = given.values_list("team", "round", "response")
    return {(team_id, round): response for team_id, round, response in rows}


def _state(room: Any) -> State:
    snapshot, answered = _snapshot(room), room.answered
    if snapshot.room.round != room.round:
        # Another thread's snapshot is of the next question, so count that question's answers.
        given = room.answers.filter(round=snapshot.room.round, seat__nickname_key__isnull=False)
        answered = given.filter(is_unfinished=False).count()
    return State(snapshot, room.seated, answered, room.revision)


def _snapshot(room: Room) -> Snapshot:
    with _snapshots_lock:
        known = _snapshots.pop(room.key, None)
        if known is None or known.room.version < room.version:
            known = _next_snapshot(known, room) if known else _read_snapshot(room)
        _snapshots[room.key] = known
        if len(_snapshots) > MAX_CACHED_ROOMS:
            del _snapshots[next(iter(_snapshots))]
        return known


def _next_snapshot(known: Snapshot, room: Room) -> Snapshot:
    """Reuse the players if the room has only moved one step, to a screen without points."""
    is_one_step = room.version == known.room.version + 1 and _step(room) != _step(known.room)
    if not is_one_step or Phase(room.phase).shows_points or known.room.phase == Phase.LOBBY:
        return _read_snapshot(room)
    question = questions.question_of(room.key, room.round)
    return replace(known, room=room, question=question, teams=[], answers={})


def _step(room: Room) -> tuple[int, str]:
    return room.round, room.phase


def _read_snapshot(room: Room) -> Snapshot:
    # Summing the answers is the slow part, so it is left out while no screen shows points.
    shows_points = Phase(room.phase).shows_points
    last_round = room.rounds_counted if shows_points else 0
    answers = {}
    if last_round and room.round == last_round:
        given = totals.without_removed(room, totals.scored(room).filter(round=room.round))
        owner = "team" if room.is_pub_quiz else "seat"
        rows = given.values_list(owner, "response", "final_credit", "final_points", "clues_used")
        answers = {pk: Scored(*answer) for pk, *answer in rows}

    players = [] if room.phase == Phase.LOBBY else totals.of(room, last_round)
    return Snapshot(
        room=room,
        question=questions.question_of(room.key, room.round) if room.round else None,
        players=players,
        by_device={player.device: player for player in players if player.device},
        last_seat_id=max((player.seat_id for player in players), default=0),
        place_without_points=1 + sum(player.points > 0 for player in players),
        teams=team_totals.of(room, players) if shows_points and room.has_teams else [],
        answers=answers,
    )
