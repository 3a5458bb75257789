"""The steps of a pub quiz. Each changes a locked room, which the caller saves.

A section goes from its heading through its questions to marking, its reveals and the standings.
"""

from datetime import UTC, datetime

from django.utils.translation import gettext_noop

from trivia.models import Room
from trivia.rules.errors import NotAllowed
from trivia.rules.rooms import Phase, Window
from trivia.services.rooms import steps
from trivia.services.sittings import questions, stop_rounds


def ask(room: Room, round: int, now: float) -> None:
    question = questions.question_of(room.key, round)
    is_answered = question.card.kind.is_answered
    room.round, room.phase = round, Phase.QUESTION if is_answered else Phase.SLIDE
    room.windows, room.section_closed_at = [], None
    # The clock only sets the pace, so a question that is shown again has none.
    if room.seconds and is_answered and round > room.last_asked:
        room.set_window(Window(round, steps.seconds_for(room, question), steps.clock_start(now)))
    room.last_asked = max(room.last_asked, round)


def time_up(room: Room, now: float) -> None:
    room.windows = []
    if room.round < questions.current_section(room).last:
        ask(room, room.round + 1, now)


def _next(room: Room, now: float) -> None:
    section = questions.current_section(room)
    if room.is_section_open:
        if room.round == section.last:
            raise NotAllowed(gettext_noop("That was the section’s last question. Close it first."))
        ask(room, room.round + 1, now)
    elif room.phase == Phase.SECTION:
        ask(room, room.round, now)
    elif room.phase in {Phase.MARKING, Phase.REVEAL}:
        _reveal_next(room, section.last)
    elif room.round < room.rounds:
        room.round += 1
        room.phase = Phase.SECTION if questions.current_section(room).number else Phase.INTERVAL
    else:
        _end(room, now)


def _reveal_next(room: Room, last: int) -> None:
    round = questions.next_to_reveal(room)
    room.phase = Phase.REVEAL if round else Phase.STANDINGS
    room.round = room.rounds_counted = round or last


def _previous(room: Room, now: float) -> None:
    if room.is_section_open and room.round > questions.current_section(room).first:
        ask(room, room.round - 1, now)


def _close(room: Room, now: float) -> None:
    if not room.is_section_open:
        return
    if room.last_asked < questions.current_section(room).last:
        raise NotAllowed(gettext_noop("Ask the section’s last question before you close it."))
    room.round, room.phase = room.last_asked, Phase.MARKING
    _lock_answers(room, now)


def _lock_answers(room: Room, now: float) -> None:
    room.section_closed_at = datetime.fromtimestamp(now, UTC)
    for round in range(questions.current_section(room).first, room.last_asked + 1):
        stop_rounds.rescore(room, round)


def _reopen(room: Room, now: float) -> None:
    if room.phase == Phase.MARKING:
        ask(room, room.round, now)


def _end(room: Room, now: float) -> None:
    """End the quiz. Every question that was asked counts, revealed or not."""
    if room.is_section_open:
        _lock_answers(room, now)
    room.rounds_counted = room.last_asked
    room.phase, room.pin = Phase.ENDED, None


BUTTONS = steps.COMMON_BUTTONS | {
    "next": _next,
    "previous": _previous,
    "close": _close,
    "reopen": _reopen,
    "void": steps.void_revealed,
    "end": _end,
}
