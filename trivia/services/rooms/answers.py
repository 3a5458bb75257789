"""Phones' answers. A thousand come at once, so they take no lock and are stored together."""

import logging
from datetime import datetime
from typing import Any, NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import F
from django.utils.translation import gettext_noop

from trivia.models import Room, SeatAnswer
from trivia.models.prepared import Param, Prepared, insert_children
from trivia.rules import rooms as rules
from trivia.rules.errors import NotAllowed, NotFound, Refusal
from trivia.rules.kinds.base import Response
from trivia.rules.questions import Answer, grade
from trivia.services.rooms import backlog, moves
from trivia.services.rooms.teams import team_answers
from trivia.services.sittings import questions
from trivia.services.sittings.locks import lock

logger = logging.getLogger(__name__)

_room = Prepared(
    lambda: Room.objects.filter(key=Param("key")).only(
        *("key", "format", "windows", "phase", "round"),
        *("counts_speed", "counts_values", "sells_clues", "party"),
    )
)

# The response that stands for each seat and round.
Stored = dict[tuple[int | None, int], Response]


class Sent(NamedTuple):
    key: str
    device: str
    arrived_at: datetime
    round: int
    choice: Answer


def answer(sent: Sent) -> Response:
    """Store the seat's answer and return it. If the seat has given another, refuse this one."""
    entry = backlog.add(sent.key, sent.arrived_at.timestamp())
    try:
        (outcome,) = answer_all([sent])
    finally:
        backlog.remove([entry])
    if isinstance(outcome, Refusal):
        raise outcome
    return outcome


def answer_all(batch: list[Sent]) -> list[Response | Refusal]:
    """Store one room's answers in one commit. Return each one's response or refusal."""
    room = _room.first(key=batch[0].key)
    if room is None:
        return [_no_seat() for _sent in batch]
    if room.is_pub_quiz:
        return _answer_for_teams(room, batch)
    windows = {round: room.window_of(round) for round in {sent.round for sent in batch}}
    if room.sells_clues or any(_takes_moves(room, round) for round in windows if windows[round]):
        return _play_moves(room, batch)
    seats = _seats(room, batch)
    graded: list[SeatAnswer | Refusal] = []
    for sent in batch:
        try:
            graded.append(_graded(room, _seat(room, seats, sent).id, windows[sent.round], sent))
        except Refusal as refusal:
            graded.append(refusal)
    try:
        stored = _store(room, [each for each in graded if isinstance(each, SeatAnswer)])
    except IntegrityError:
        if _seats(room, batch) == seats:
            raise
        return answer_all(batch)  # One of the seats has just been erased.
    return [_outcome(each, stored) if isinstance(each, SeatAnswer) else each for each in graded]


def _takes_moves(room: Room, round: int) -> bool:
    return questions.card_of(room.key, round).kind.takes_moves


@transaction.atomic
def _play_moves(room: Room, batch: list[Sent]) -> list[Response | Refusal]:
    room = lock(room)
    seats, outcomes, rounds = _seats(room, batch), [], set()

    def play(seat_id: int, sent: Sent) -> Response:
        try:
            points = _points(room, seat_id, room.window_of(sent.round), sent)
        except NotAllowed:
            # A phone that lost the reply sends its move again, and must not think it was too late.
            if stored := moves.made_already(room, seat_id, sent.round, sent.choice):
                return stored
            raise
        rounds.add(sent.round)
        return moves.play(room, seat_id, sent.round, sent.choice, points, sent.arrived_at)

    for sent in batch:
        try:
            outcomes.append(play(_seat(room, seats, sent).id, sent))
        except Refusal as refusal:
            outcomes.append(refusal)
    moves.publish(room, rounds, batch[-1].arrived_at)
    return outcomes


@transaction.atomic
def _answer_for_teams(room: Room, batch: list[Sent]) -> list[Response | Refusal]:
    """These answers replace earlier ones, so they do take the room's lock, once for the batch."""
    room = lock(room)
    seats, graded, outcomes = _seats(room, batch), [], []
    for sent in batch:
        try:
            team_id = _seat(room, seats, sent).team_id
            team_answers.check_is_open(room, team_id, sent.round, sent.arrived_at)
            answer = (room, team_id, sent.round, sent.choice, sent.arrived_at)
            if _takes_moves(room, sent.round):
                # The batch's next move may build on this one.
                team_answers.save(room, [given := team_answers.move(*answer)], sent.arrived_at)
            else:
                graded.append(given := team_answers.graded(*answer))
        except Refusal as refusal:
            outcomes.append(refusal)
        else:
            outcomes.append(given.verdict.response)
    team_answers.save(room, graded, batch[-1].arrived_at)
    return outcomes


def _seats(room: Room, batch: list[Sent]) -> dict[str, Any]:
    """Each device's seat, as its `id` and `team_id`."""
    seated: Any = room.seats.present().filter(device__in={sent.device for sent in batch})
    return {each.device: each for each in seated.values_list("device", "id", "team_id", named=True)}


def _seat(room: Room, seats: dict[str, Any], sent: Sent) -> Any:
    if sent.device not in seats:
        raise _no_seat()
    if room.has_teams and seats[sent.device].team_id is None:
        raise NotAllowed(gettext_noop("Join a team first."))
    return seats[sent.device]


def _points(room: Room, seat_id: int, window: rules.Window | None, sent: Sent) -> int:
    """What a perfect answer earns at the time that this one arrived. It refuses a late one."""
    try:
        if window is None:
            raise NotAllowed(gettext_noop("That question is closed."))
        taken = window.time_taken(sent.arrived_at.timestamp())
    except NotAllowed:
        # A phone that lost the reply sends its answer again, and must not think it was too late.
        if SeatAnswer.objects.filter(seat=seat_id, round=sent.round, is_unfinished=False).exists():
            message = gettext_noop("That question is closed to you: your first answer stands.")
            raise NotAllowed(message) from None
        raise
    return room.points_for(questions.card_of(room.key, sent.round), taken, window.seconds)


def _graded(room: Room, seat_id: int, window: rules.Window | None, sent: Sent) -> SeatAnswer:
    points = _points(room, seat_id, window, sent)
    verdict = grade(questions.card_of(room.key, sent.round), sent.choice, points)
    logger.debug("Room %d, round %d, seat %d: %r", room.pk, sent.round, seat_id, verdict.response)
    seat_answer = SeatAnswer(sitting_id=room.pk, seat_id=seat_id, round=sent.round)
    seat_answer.set_verdict(verdict)
    return seat_answer


def _store(room: Room, new: list[SeatAnswer]) -> Stored:
    if not new:
        return {}
    # Two processes that insert in the same order cannot deadlock. The sort is stable.
    new = sorted(new, key=lambda each: (each.seat_id, each.round))
    rounds, inserted = {each.round for each in new}, insert_children(new, "sitting")
    # If the question closed meanwhile, the screens lack these answers and must be drawn again.
    now = _room.first(key=room.key)
    if inserted and now and (rounds != {now.round} or not rules.Phase(now.phase).is_asking):
        Room.objects.filter(pk=room.pk).update(version=F("version") + 1)
    if inserted == len(new):
        return {(each.seat_id, each.round): each.response for each in new}
    stored = SeatAnswer.objects.filter(seat__in={each.seat_id for each in new}, round__in=rounds)
    rows = stored.values_list("seat", "round", "response")
    return {(seat_id, round): response for seat_id, round, response in rows}


def _outcome(given: SeatAnswer, stored: Stored) -> Response | Refusal:
    if (given.seat_id, given.round) not in stored:
        return NotFound(gettext_noop("There is no such room."))
    if stored[given.seat_id, given.round] != given.response:
        return NotAllowed(moves.FIRST_ANSWER_STANDS)
    return given.response


def _no_seat() -> NotFound:
    return NotFound(gettext_noop("You have no seat in this room."))
