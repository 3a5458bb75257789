"""Fetching from Open Trivia DB in the background. Only one run exists, stored in a `SiteValue`."""

import json
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from trivia import languages
from trivia.models import SiteValue
from trivia.rules.errors import AlreadyMoved, Refusal, gettext_noop
from trivia.services.site import background
from trivia.services.transfer import opentdb
from trivia.wording import wording

NAME = "opentdb_run"
TASK = "trivia.tasks.fetch_opentdb"
# This equals the cluster's task timeout, so by then a worker has finished its call or died.
LEASE_SECONDS = 240
STALLED_SECONDS = 60


@dataclass
class Run:
    # `key` is the idempotency key of the form that started the run.
    key: str
    fetch: opentdb.Fetch
    # `started` and `due` are Unix times. No call is made before `due`.
    started: float
    due: float
    state: Literal["running", "finished", "stopped", "failed"] = "running"
    problem: str = ""
    # The language of whoever started the run, in which the task writes `problem`.
    language: str = ""

    @property
    def is_running(self) -> bool:
        return self.state == "running"

    @property
    def started_at(self) -> datetime:
        return datetime.fromtimestamp(self.started, timezone.get_current_timezone())

    def is_stalled(self, now: datetime) -> bool:
        return self.is_running and now.timestamp() > self.due + STALLED_SECONDS


def last() -> Run | None:
    return _parse(SiteValue.objects.read(NAME))


@transaction.atomic
def start(
    now: datetime, *, key: str, amount: int | None, category: int | None, difficulty: str
) -> None:
    previous = _lock()
    if previous and (previous.is_running or previous.key == key):
        raise AlreadyMoved(gettext_noop("A fetch has been started already."))
    due = now.timestamp()
    if previous:
        due = max(due, min(previous.due, due + opentdb.PAUSE_SECONDS))
    fetch = opentdb.Fetch(opentdb.BASE_URL, amount, category, difficulty)
    _save(Run(key, fetch, started=now.timestamp(), due=due, language=languages.current()))
    background.queue(TASK)


@transaction.atomic
def stop(key: str) -> None:
    if (run := _lock()) and run.is_running and run.key == key:
        run.state = "stopped"
        _save(run)


def advance() -> float | None:
    """Make the next call if it is due. Returns the seconds until the next one, if there is one."""
    with transaction.atomic():
        run, now = _lock(), timezone.now().timestamp()
        if not (run and run.is_running):
            return None
        if now < run.due:
            return run.due - now
        run.due = now + LEASE_SECONDS
        _save(run)
    with languages.using(run.language):
        _make_call(run)
    return run.fetch.pause if run.is_running else None


def _make_call(run: Run) -> None:
    try:
        retry_reason = opentdb.advance(run.fetch).retry_reason
        run.problem = wording(retry_reason) if retry_reason else ""
        if run.fetch.is_done:
            run.state = "finished"
    except Refusal as refusal:
        run.state, run.problem = "failed", wording(refusal)
    except Exception:
        run.state, run.problem = "failed", gettext("Something went wrong. See the server's log.")
        raise
    finally:
        _record(run)


def advance_later(seconds: float) -> None:
    background.queue_once_per_burst(TASK, timedelta(seconds=seconds))


@transaction.atomic
def _record(run: Run) -> None:
    # Staff may have stopped the run during the call, and may even have started another.
    stored = _lock()
    if stored and stored.key == run.key:
        if not stored.is_running:
            run.state = stored.state
        run.due = timezone.now().timestamp() + run.fetch.pause
        _save(run)


def _lock() -> Run | None:
    return _parse(SiteValue.objects.select_for_update().get_or_create(name=NAME)[0].value)


def _parse(value: str) -> Run | None:
    if not value:
        return None
    fields = json.loads(value)
    return Run(fetch=opentdb.Fetch(**fields.pop("fetch")), **fields)


def _save(run: Run) -> None:
    SiteValue.objects.write(NAME, json.dumps(asdict(run)))
