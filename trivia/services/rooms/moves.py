"""Answers that are built up move by move: clues bought, Hangman's letters and Stop!'s words.

Each move changes the seat's stored answer, so the room is locked, unlike for a plain answer.
"""

from collections.abc import Mapping
from datetime import datetime
from typing import cast

from django.utils.translation import gettext_noop

from trivia.games import STOP
from trivia.models import Room, SeatAnswer
from trivia.models.prepared import Param, Prepared, insert, store
from trivia.rules import clues
from trivia.rules.errors import AlreadyMoved, BadInput, NotAllowed
from trivia.rules.kinds.base import Posted, Response
from trivia.rules.kinds.moves import PlayedInMoves
from trivia.rules.kinds.stop import CALL, Stop
from trivia.rules.questions import Answer, Card, Verdict, grade, judge
from trivia.rules.stop import together
from trivia.services.rooms import changes, steps
from trivia.services.sittings import questions

# The form's field that says which clue to buy.
CLUE = "clue"
FIRST_ANSWER_STANDS = gettext_noop("You had already answered: your first answer stands.")

_SAVED_FIELDS = (*SeatAnswer.GRADED_FIELDS, "clues_used", "is_unfinished")
_stored = Prepared(lambda: SeatAnswer.objects.filter(seat=Param("seat"), round=Param("round")))


def play(
    room: Room, seat_id: int, round: int, move: Answer, points: int, now: datetime
) -> Response:
    """Make a move that arrived in time. `points` is what a perfect answer earns at that time."""
    card, posted = questions.card_of(room.key, round), _as_form(move)
    row = _stored.first(seat=seat_id, round=round) or SeatAnswer(
        sitting_id=room.pk, seat_id=seat_id, round=round, is_unfinished=True
    )
    if isinstance(card.kind, PlayedInMoves):
        row.set_verdict(after(card, row.response, posted, points))
        row.is_unfinished = not card.kind.is_over(row.response)
    elif CLUE in posted:
        _buy_clue(room, card, row, posted[CLUE][0])
    else:
        _answer(card, row, move, points)
    if row.pk:
        store(row, *_SAVED_FIELDS)
    else:
        insert(row)
    if isinstance(card.kind, Stop) and CALL in posted:
        if row.is_unfinished:
            # The words that came with the call are saved all the same.
            raise NotAllowed(gettext_noop("To call Stop!, fill every field with a valid word."))
        _call_stop(room, seat_id, round, now)
    return row.response


def made_already(room: Room, seat_id: int, round: int, move: Answer) -> Response:
    """The seat's stored response if the move would not change it, or else None."""
    row = _stored.first(seat=seat_id, round=round) if room.window_of(round) else None
    if row is None or not (card := questions.card_of(room.key, round)).kind.takes_moves:
        return None
    return row.response if after(card, row.response, move, 0).response == row.response else None


def after(card: Card, response: Response, move: Answer, points: int) -> Verdict:
    """Apply the move to the response, and grade the result."""
    kind = cast(PlayedInMoves, card.kind)
    return judge(card, kind.after(response, _as_form(move), STOP.hook("look_up_words")), points)


def _as_form(move: Answer) -> Posted:
    return move if isinstance(move, Mapping) else {}


def _buy_clue(room: Room, card: Card, row: SeatAnswer, number: str) -> None:
    if not room.sells_clues or number not in {"1", "2"}:
        raise BadInput(gettext_noop("There is no such clue."))
    try:
        clues_used = clues.buy_clue(card, row.clues_used, int(number))
    except AlreadyMoved as refusal:
        raise NotAllowed(refusal.template, **refusal.params) from None
    if clues_used != row.clues_used and not row.is_unfinished:
        raise NotAllowed(gettext_noop("You have answered, so that clue cost you nothing."))
    row.clues_used = clues_used


def _answer(card: Card, row: SeatAnswer, answer: Answer, points: int) -> None:
    points = clues.points_in_race(points, row.clues_used)
    verdict = grade(card, answer, points, clues.struck_out(card, row.clues_used))
    if row.is_unfinished:
        row.set_verdict(verdict)
        row.is_unfinished = False
    elif row.response != verdict.response:
        raise NotAllowed(FIRST_ANSWER_STANDS)


def _call_stop(room: Room, seat_id: int, round: int, now: datetime) -> None:
    window = room.window
    if window and window.round == round and window.called_by is None:
        moment = steps.clock_start(now.timestamp())
        room.set_window(window.called(seat_id, moment, together.SECONDS_AFTER_CALL))
        changes.publish(room, now)


def publish(room: Room, rounds: set[int], now: datetime) -> None:
    """Update points and screens once for a whole batch of moves, which is much quicker."""
    if closed := rounds - {room.round if room.window else None}:
        # The question closed while the moves were on their way, so its points lack them.
        for round in closed:
            steps.count_late_moves(room, round)
        changes.publish(room, now)
    elif rounds:
        # The new revision lets a phone tell the reply from an older screen sent by the stream.
        changes.publish_to_teams(room, [], now)
