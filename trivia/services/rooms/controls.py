"""Advancing a room, when the host presses a button or the question's time runs out."""

import time
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.models import Room, User
from trivia.rules.errors import AlreadyMoved, NotAllowed, NotFound
from trivia.rules.rooms import Format, Phase, Window
from trivia.services.rooms import backlog, pub_steps, steps
from trivia.services.rooms.changes import publish
from trivia.services.rooms.teams import dealing
from trivia.services.sittings.locks import lock

IDLE_LIMIT = timedelta(days=1)
# Only these buttons say that they came too late. For the others, the room has already moved on.
TOO_LATE = {
    "pause": gettext_noop("Too late to pause: that question had closed."),
    "void": gettext_noop("Nothing was voided: the room had moved on from that question."),
}
# A lock that took this long may have kept another process's answers waiting too. SQLite tries a
# busy database every tenth of a second, so they need a little longer than that to get in.
SLOW_LOCK_SECONDS = 0.1
LATE_ANSWERS_SECONDS = 0.25
BUTTONS = sorted(steps.BUTTONS.keys() | pub_steps.BUTTONS.keys())
# A press of one of these is ignored once the room has left the step that the screen showed.
STEP_BUTTONS = {"next", "previous", "reveal", "close", "reopen", "pause", "resume", "show-answers"}
BUTTONS_AFTER_THE_END = {"show-everyone", "show-top", "hide-controls", "show-controls"}


def find(host: User, key: str) -> Room:
    try:
        return Room.objects.run_by(host).get(key=key)
    except Room.DoesNotExist:
        raise NotFound(gettext_noop("There is no such room.")) from None


def advance_if_due(room: Any, now: datetime, waiting_since: datetime) -> bool:
    """Take the room's next step if its clock says so, and return whether it did.

    `waiting_since` is when the screens that ask began to wait for news. The room must come from
    `with_counts()`. Repeated and concurrent calls are safe.
    """
    timer = room.timer
    if timer is None:
        return False
    have_all_answered = (
        bool(room.window) and 0 < room.seated - room.away <= room.answered and not room.is_paused
    )
    if not (have_all_answered or _is_due(room, timer, now.timestamp())):
        return False
    with suppress(NotFound):
        if room.window and timer.phase_at(now.timestamp()) == Phase.REVEAL:
            _wait_for_answers(room, now)
        with transaction.atomic():
            locked = lock(room)
            if locked.version == room.version:
                if have_all_answered:
                    steps.close(locked, now.timestamp())
                else:
                    _catch_up(locked, now.timestamp(), waiting_since.timestamp())
                publish(locked, locked.touched_at)
    return True


def press(room: Room, now: datetime, *, button: str, step: str) -> None:
    if room.window or room.is_section_open:
        _wait_for_answers(room, now)
    with transaction.atomic():
        room = lock(room)
        # Only a question closes by itself first. On any other screen, the press still applies.
        if room.window:
            _catch_up(room, now.timestamp(), now.timestamp())
        if not _still_applies(room, button, step):
            if button in TOO_LATE:
                raise NotAllowed(TOO_LATE[button])
            raise AlreadyMoved(gettext_noop("The room has moved on."))
        buttons = pub_steps.BUTTONS if room.is_pub_quiz else steps.BUTTONS
        if button not in buttons:
            raise NotAllowed(gettext_noop("This room has no such button."))
        if button == "next" and room.phase == Phase.LOBBY and room.format == Format.TEAMS:
            dealing.deal_the_rest(room)
        buttons[button](room, now.timestamp())
        publish(room, now)


def _wait_for_answers(room: Room, now: datetime) -> None:
    """Wait for the answers that arrived by `now`, so that a reveal does not leave them out."""
    started = time.monotonic()
    backlog.wait(room.key, now.timestamp())
    with transaction.atomic():
        lock(room)
    if time.monotonic() - started > SLOW_LOCK_SECONDS:
        time.sleep(LATE_ANSWERS_SECONDS)


@transaction.atomic
def undo_void(room: Room, round: int, now: datetime) -> None:
    """Count a voided question again, however far the room has gone since."""
    room = lock(room)
    if round in room.void_rounds:
        room.void_rounds.remove(round)
        publish(room, now)


def end_idle(now: datetime) -> None:
    for idle in Room.objects.filter(pin__isnull=False, touched_at__lt=now - IDLE_LIMIT):
        with suppress(AlreadyMoved, NotFound):
            press(idle, now, button="end", step="")


def _still_applies(room: Room, button: str, step: str) -> bool:
    """Return whether a button that was pressed during `step` still means the same thing."""
    if room.phase == Phase.ENDED:
        return button in BUTTONS_AFTER_THE_END
    if button == "void" and room.is_pub_quiz:
        return step == room.step
    # A room that runs itself may have moved on, and should pause wherever it is now.
    if button == "pause" and room.runs_itself:
        return True
    # Voiding applies to the same question even if that question has closed since.
    if button == "void":
        return step.partition("-")[0] == str(room.round)
    return step == room.step or button not in STEP_BUTTONS


def _is_due(room: Room, timer: Window, now: float) -> bool:
    """Whether the clock is ahead of the room. A late request's old `now` never turns it back."""
    phase = timer.phase_at(now)
    return phase == Phase.REVEAL or (phase == Phase.QUESTION and room.phase == Phase.READING)


def _catch_up(room: Room, now: float, waiting_since: float) -> None:
    """Follow the clock by one step only, so that an unwatched room skips no question."""
    window = room.timer
    if window is None or not _is_due(room, window, now):
        return
    if not room.window:
        steps.go_on(room, now)
        return
    phase = window.phase_at(now)
    # A program can answer before any screen shows the choices. The clock then stays as it is.
    if room.phase == Phase.READING and not room.answers.filter(round=room.round).exists():
        now = steps.clock_start(now)
        room.set_window(window := window.delayed(waiting_since, now))
        phase = window.phase_at(now)
    if phase != Phase.REVEAL:
        room.phase = phase
    elif room.is_pub_quiz:
        pub_steps.time_up(room, now)
    else:
        steps.close(room, now)
