"""The tasks that django-q2 runs. Their names are stored in its queue, so never rename one.

All tasks share one timeout, so a long job does one batch and queues itself again for the rest.
"""

import time
from datetime import timedelta

from django.utils import timezone

from trivia.games import CLUES, HANGMAN
from trivia.services import erasing, games
from trivia.services.accounts import accounts, mail, reminders
from trivia.services.bank import statistics
from trivia.services.rooms import controls
from trivia.services.site import background, batches, housekeeping
from trivia.services.site.backups import automatic
from trivia.services.transfer import opentdb_runs

SLICE_SECONDS = 15
GUESTS_PER_SLICE = 100


def beat() -> None:
    """Run every minute, and do the small jobs that depend on the time."""
    now = timezone.now()
    background.record_task_run(now)
    controls.end_idle(now)
    # The ten-second margin lets an answer that arrived in time finish waiting for a thread.
    games.close_overdue(now - timedelta(seconds=10))
    # A process may have died between withdrawing something and queueing this task.
    if erasing.is_unfinished():
        background.queue("trivia.tasks.finish_deletions")
    back_up()


def back_up() -> None:
    if automatic.due(timezone.now()):
        automatic.start()


def send_reminders(after_id: int = 0) -> None:
    now, deadline = timezone.now(), time.monotonic() + SLICE_SECONDS
    for user in reminders.players_due(now, after_id):
        reminders.remind(user, now)
        if time.monotonic() > deadline:
            background.queue("trivia.tasks.send_reminders", user.pk)
            return


def send_mail(name: str, user_id: int, address: str, failures: int) -> None:
    mail.send(name, user_id, address, failures)


def cache_average_correct() -> None:
    CLUES.hook("average").refresh()


def cache_average_attempts() -> None:
    HANGMAN.hook("average").refresh()


def fold_statistics() -> None:
    if statistics.fold_batch():
        background.queue("trivia.tasks.fold_statistics")


def finish_deletions() -> None:
    erasing.finish(SLICE_SECONDS)


def clean_up() -> None:
    now, pace = timezone.now(), batches.Pace(SLICE_SECONDS)
    try:
        while accounts.withdraw_idle_guests(now, GUESTS_PER_SLICE):
            erasing.erase(pace)
        housekeeping.delete_expired_data(now, pace)
    except batches.OutOfTime:
        background.queue("trivia.tasks.clean_up")


def fetch_opentdb() -> None:
    if (pause := opentdb_runs.advance()) is not None:
        opentdb_runs.advance_later(pause)
