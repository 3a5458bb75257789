"""The backups that the site makes into its data folder: each night, and when the admin asks."""

import logging
import re
from datetime import datetime, time, timedelta
from pathlib import Path
from threading import Thread

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from trivia.models import SiteValue
from trivia.rules.errors import Refusal
from trivia.services.site import background, locks, rate_limits
from trivia.services.site.backups import outcomes, saving

logger = logging.getLogger(__name__)

NIGHTS_KEPT, ASKED = "backup_nights_kept", "backup_asked"
NIGHT = time(3)
RETRY_AFTER = timedelta(hours=1)
MANUAL_KEPT = 3
RESERVE_BYTES = 200 * 2**20
PREFIXES = {outcomes.NIGHTLY: "nightly", outcomes.MANUAL: "manual"}
INTERRUPTED = gettext_noop("The site stopped before the backup was finished.")
ONCE_PER_FORM = rate_limits.RateLimit("backups-of-form", 1, timedelta(days=1))


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def nights_kept() -> int:
    """Return how many nightly backups are kept. With 0, none is made."""
    return int(SiteValue.objects.read(NIGHTS_KEPT) or 0)


def keep_nights(count: int) -> None:
    SiteValue.objects.write(NIGHTS_KEPT, str(count))
    background.queue("trivia.tasks.back_up")


@transaction.atomic
def ask(idempotency_key: str, now: datetime) -> None:
    """Have the task cluster make a backup now. A repeat of the same form raises `TooOften`."""
    ONCE_PER_FORM.consume(idempotency_key, now)
    SiteValue.objects.write(ASKED, now.isoformat())
    background.queue("trivia.tasks.back_up")


def is_asked() -> bool:
    return bool(SiteValue.objects.read(ASKED))


def due(now: datetime) -> str | None:
    """Return the source whose backup should be made now, if any."""
    if is_asked():
        return outcomes.MANUAL
    if not nights_kept():
        return None
    last = outcomes.read(outcomes.NIGHTLY)
    # A time in the future is ignored, because it means that the clock has been set back.
    is_done = last.saved_at and _last_night(now) <= last.saved_at <= now
    is_waiting = last.failed_at and now - RETRY_AFTER < last.failed_at <= now
    return None if is_done or is_waiting else outcomes.NIGHTLY


def start() -> None:
    """Back up on a thread, so that no task timeout ends it and no other task waits for it."""
    Thread(target=_run, name="backup").start()


def _run() -> None:
    try:
        with locks.BACKUP.taken(wait=False) as is_taken:
            if is_taken and (source := due(timezone.now())):
                _back_up(source)
    except Exception:
        logger.exception("The backup could not be started or recorded.")
    finally:
        connection.close()


def _back_up(source: str) -> None:
    with transaction.atomic():
        # A killed process cannot record its failure, so one is recorded first and replaced later.
        outcomes.record_failure(source, INTERRUPTED)
        if source == outcomes.MANUAL:
            SiteValue.objects.write(ASKED, "")
    path = folder() / f"{PREFIXES[source]}-{_local(timezone.now()):%Y%m%d-%H%M%S}.zip"
    try:
        folder().mkdir(mode=0o700, exist_ok=True)
        saved = saving.back_up(path, reserve=RESERVE_BYTES)
    except Exception as error:
        cause = outcomes.cause_of(error)
        is_plain = isinstance(error, Refusal | OSError)
        logger.error("The backup failed: %s", cause, exc_info=not is_plain)
        outcomes.record_failure(source, cause)
        return
    logger.info("Backed up %s to %s.", saved.summary, path)
    outcomes.record_success(source, path)
    _delete_older(path, source)


def _delete_older(new: Path, source: str) -> None:
    kept = nights_kept() if source == outcomes.NIGHTLY else MANUAL_KEPT
    if not kept:  # Nightly backups were switched off meanwhile, which deletes none.
        return
    own_name = re.compile(rf"{PREFIXES[source]}-\d{{8}}-\d{{6}}\.zip")
    others = (path for path in folder().iterdir() if path != new and own_name.fullmatch(path.name))
    for old in sorted(others, reverse=True)[kept - 1 :]:
        old.unlink()


def _last_night(now: datetime) -> datetime:
    local = _local(now)
    today = datetime.combine(local, NIGHT, local.tzinfo)
    return today if today <= now else today - timedelta(days=1)


def _local(when: datetime) -> datetime:
    return when.astimezone(timezone.get_default_timezone())
