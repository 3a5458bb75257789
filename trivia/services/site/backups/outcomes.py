"""How the latest backups went, for the status page and the nightly schedule."""

import json
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from django.utils import timezone

from trivia.models import SiteValue
from trivia.services.site import quick_writes

# Each way to make a backup has its own site value, so that one cannot hide another's failure.
NIGHTLY, MANUAL, COMMAND = SOURCES = "backup_nightly", "backup_manual", "backup_command"
COMMAND_WAIT_MS = 2000


@dataclass(frozen=True)
class Outcome:
    """The last success, and the last failure since then."""

    saved_at: datetime | None = None
    path: str = ""
    size: int = 0
    failed_at: datetime | None = None
    cause: str = ""


def read(source: str) -> Outcome:
    stored: dict[str, Any] = json.loads(SiteValue.objects.read(source) or "{}")
    for name in ("saved_at", "failed_at"):
        stored[name] = stored.get(name) and datetime.fromisoformat(stored[name])
    return Outcome(**stored)


def record_success(source: str, path: Path) -> None:
    _write(source, Outcome(timezone.now(), str(path.resolve()), path.stat().st_size))


def record_failure(source: str, cause: str) -> None:
    _write(source, replace(read(source), failed_at=timezone.now(), cause=cause))


def cause_of(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}."
    return str(error).partition("\n")[0] or type(error).__name__


def _write(source: str, outcome: Outcome) -> None:
    value = json.dumps(asdict(outcome), default=str)
    if source == COMMAND:  # The command's record is optional, so it does not wait long.
        quick_writes.write_unless_busy(source, value, COMMAND_WAIT_MS)
    else:
        SiteValue.objects.write(source, value)
