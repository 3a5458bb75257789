"""The clock of a room that runs itself, for the screens between its questions."""

from trivia.models import Room
from trivia.rules.rooms import DEFAULT_SECONDS, Phase, Window, party
from trivia.services.sittings import questions


def enter(room: Room, phase: Phase, now: float) -> None:
    """Move a locked room to that phase, and start the screen's clock if it has one."""
    room.phase, room.screen_window = phase, None
    if room.runs_itself and (seconds := _seconds(room, phase)):
        room.set_timer(Window(room.round, seconds, opens_at=now))


def _seconds(room: Room, phase: Phase) -> int | None:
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
