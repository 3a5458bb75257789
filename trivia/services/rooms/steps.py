"""The steps of a room that goes question by question. Each changes a locked room, unsaved.

Times are seconds since the epoch.
"""

from collections.abc import Callable

from django.utils import timezone
from django.utils.translation import gettext_noop

from trivia.models import Room
from trivia.rules.errors import AlreadyMoved
from trivia.rules.rooms import Phase, Window
from trivia.services.sittings import questions

Step = Callable[[Room, float], None]


def going_out(now: float) -> float:
    """A clock starts when the screens get its question, which is after any wait for the lock."""
    return max(now, timezone.now().timestamp())


def first_open_round(room: Room, now: float) -> int:
    """The earliest round that a player who joins now can still answer."""
    if room.is_pub_quiz:
        return 0  # The player shares the answers that their team has given.
    phase = room.window.phase_at(now) if room.window else room.phase
    return room.round + (phase in {Phase.REVEAL, Phase.SLIDE})


def _next(room: Room, now: float) -> None:
    if room.window:
        raise AlreadyMoved(gettext_noop("The question is still open."))
    if room.phase != Phase.SECTION and room.round == room.rounds:
        _end(room, now)
        return
    is_after_heading = room.phase == Phase.SECTION
    room.round += not is_after_heading
    question = questions.question_of(room.key, room.round)
    if question.section and not is_after_heading:
        room.phase = Phase.SECTION
        return
    if not question.card.kind.is_answered:
        room.phase = Phase.SLIDE
        return
    now = going_out(now)
    window = Window(room.round, question.seconds or room.seconds, opens_at=now + room.reading)
    room.set_window(window)
    room.phase = window.phase_at(now)


def reveal(room: Room, now: float) -> None:
    if window := room.window:
        room.set_window(window.closed(now))
        room.phase, room.rounds_counted = Phase.REVEAL, room.round


def _pause(room: Room, now: float) -> None:
    if window := room.window:
        room.set_window(window.paused(now))


def _resume(room: Room, now: float) -> None:
    if window := room.window:
        room.set_window(window.resumed(going_out(now)))


def void_revealed(room: Room, now: float) -> None:
    if room.phase == Phase.REVEAL and room.round not in room.void_rounds:
        room.void_rounds.append(room.round)


def _void(room: Room, now: float) -> None:
    reveal(room, now)
    void_revealed(room, now)


def _end(room: Room, now: float) -> None:
    if room.phase == Phase.QUESTION:
        reveal(room, now)
    elif window := room.window:  # The choices were never shown, so the question does not count.
        room.set_window(window.closed(now))
    room.phase, room.pin = Phase.ENDED, None


def _show_answers(room: Room, now: float) -> None:
    if room.phase == Phase.REVEAL:
        room.typed_answers_round = room.round


def _setter(field: str, value: int) -> Step:
    return lambda room, now: setattr(room, field, value)


# The buttons of every format.
COMMON_BUTTONS: dict[str, Step] = {
    "pause": _pause,
    "resume": _resume,
    "lock": _setter("is_locked", True),
    "unlock": _setter("is_locked", False),
    "show-everyone": _setter("shows_everyone", True),
    "show-top": _setter("shows_everyone", False),
    "show-answers": _show_answers,
    "hide-answers": _setter("typed_answers_round", 0),
    "enlarge-pictures": _setter("enlarges_pictures", True),
    "shrink-pictures": _setter("enlarges_pictures", False),
    "hide-controls": _setter("has_remote", True),
    "show-controls": _setter("has_remote", False),
}
BUTTONS = COMMON_BUTTONS | {"next": _next, "reveal": reveal, "void": _void, "end": _end}
