"""The steps of every room but a pub quiz. Each changes a locked room, which the caller saves.

Times are seconds since the epoch.
"""

from collections.abc import Callable

from django.utils import timezone
from django.utils.translation import gettext_noop

from trivia.models import ListedQuestion, Room
from trivia.rules.errors import AlreadyMoved
from trivia.rules.rooms import DEFAULT_SECONDS, Phase, Window, party
from trivia.services.rooms import votes
from trivia.services.sittings import questions, stop_rounds

Step = Callable[[Room, float], None]


def clock_start(now: float) -> float:
    """The time to start a clock from. Waiting for the room's lock must not use up its seconds."""
    return max(now, timezone.now().timestamp())


def first_open_round(room: Room, now: float) -> int:
    """The earliest round that a player who joins now can still answer."""
    if room.is_pub_quiz:
        return 0  # The player shares the answers that their team has given.
    phase = room.window.phase_at(now) if room.window else room.phase
    return room.round + (phase in {Phase.VOTING, Phase.REVEAL, Phase.SLIDE})


def seconds_for(room: Room, question: ListedQuestion) -> int | None:
    return question.seconds or (
        room.seconds and max(room.seconds, question.card.kind.least_seconds)
    )


def go_on(room: Room, now: float) -> None:
    if room.window:
        raise AlreadyMoved(gettext_noop("The question is still open."))
    if room.phase == Phase.VOTING:
        reveal(room, now)
        return
    if room.phase != Phase.SECTION and room.round == room.rounds:
        _end(room, now)
        return
    is_after_heading = room.phase == Phase.SECTION
    room.round += not is_after_heading
    question, now = questions.question_of(room.key, room.round), clock_start(now)
    if question.section and not is_after_heading:
        _enter(room, Phase.SECTION, now)
    elif not question.card.kind.is_answered:
        _enter(room, Phase.SLIDE, now)
    else:
        window = Window(room.round, seconds_for(room, question), opens_at=now + room.reading)
        room.set_window(window)
        _enter(room, window.phase_at(now), now)


def close(room: Room, now: float) -> None:
    """Close the question. A room that runs itself votes on any unknown words before the reveal."""
    if (window := room.window) and _has_vote(room, room.round):
        room.set_window(window.closed(now))
        votes.deal(room)
        if votes.are_awaited(room):
            _enter(room, Phase.VOTING, clock_start(now))
            return
    reveal(room, now)


def reveal(room: Room, now: float) -> None:
    if window := room.window:
        room.set_window(window.closed(now))
    elif room.phase != Phase.VOTING:
        return
    _score(room, room.round)
    room.rounds_counted = room.round
    _enter(room, Phase.REVEAL, clock_start(now))


def count_late_moves(room: Room, round: int) -> None:
    """Score moves stored after their round closed. During its vote, add their words to that."""
    if room.phase == Phase.VOTING and room.round == round:
        votes.deal(room)
    else:
        _score(room, round)


def _enter(room: Room, phase: Phase, now: float) -> None:
    """Move to that phase. A room that runs itself also times the screens between questions."""
    room.phase, room.screen_window = phase, None
    if room.runs_itself and (seconds := _screen_seconds(room, phase)):
        room.set_timer(Window(room.round, seconds, opens_at=now))


def _screen_seconds(room: Room, phase: Phase) -> int | None:
    match phase:
        case Phase.SECTION:
            return party.HEADING_SECONDS
        case Phase.SLIDE:
            question = questions.question_of(room.key, room.round)
            return question.seconds or room.seconds or DEFAULT_SECONDS
        case Phase.VOTING:
            return party.VOTE_SECONDS
        case Phase.REVEAL:
            return party.reveal_seconds(questions.card_of(room.key, room.round))
    return None


def _score(room: Room, round: int) -> None:
    if _has_vote(room, round):
        votes.count(room, round)
    else:
        stop_rounds.rescore(room, round)


def _has_vote(room: Room, round: int) -> bool:
    return room.runs_itself and stop_rounds.is_stop_round(room, round)


def _pause(room: Room, now: float) -> None:
    if timer := room.timer:
        room.set_timer(timer.paused(now))


def _resume(room: Room, now: float) -> None:
    if timer := room.timer:
        room.set_timer(timer.resumed(clock_start(now)))


def void_revealed(room: Room, now: float) -> None:
    if room.phase == Phase.REVEAL and room.round not in room.void_rounds:
        room.void_rounds.append(room.round)


def _void(room: Room, now: float) -> None:
    reveal(room, now)
    void_revealed(room, now)


def _end(room: Room, now: float) -> None:
    if room.phase in {Phase.QUESTION, Phase.VOTING}:
        reveal(room, now)
    elif window := room.window:  # The choices were never shown, so the question does not count.
        room.set_window(window.closed(now))
    _enter(room, Phase.ENDED, now)
    room.pin = None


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
BUTTONS = COMMON_BUTTONS | {"next": go_on, "reveal": close, "void": _void, "end": _end}
