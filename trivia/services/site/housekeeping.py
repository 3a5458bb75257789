"""Deleting expired data, so that only the players' own history keeps growing."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from pathlib import Path

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django_q.models import Task

from trivia.games import every_hook
from trivia.models import ListedQuestion, Question, QuizQuestion, Tally, Turn
from trivia.rules import clips
from trivia.services import games, lists
from trivia.services.media import small_pictures
from trivia.services.site import batches, report_expiry, scratch
from trivia.services.transfer import importing, uploads

# Finished tasks are kept long enough for staff to see in the admin why one failed.
TASKS_KEPT_FOR = timedelta(days=7)
# New uploads are spared, because a file is written before the row that names it is committed.
UPLOAD_GRACE = timedelta(days=1)


def delete_expired_data(now: datetime, pace: batches.Pace) -> None:
    for expired in (
        Session.objects.filter(expire_date__lt=now),
        Task.objects.filter(stopped__lt=now - TASKS_KEPT_FOR),
        AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME),
        Tally.objects.filter(resets_at__lte=now),
    ):
        batches.delete(expired, pace)
    report_expiry.delete_expired(now, pace)
    batches.delete(lists.unused(), pace, holding="questions")
    uploads.delete_old(now)
    importing.clear_abandoned(now)
    _delete_unused(["webp"], _pictures_in_use(), now)
    small_pictures.delete_unused()
    _delete_unused(clips.MEDIA_TYPES, _clips_in_use(), now)
    scratch.delete_abandoned(Path(settings.MEDIA_ROOT))
    scratch.delete_legacy_restores(Path(settings.MEDIA_ROOT))
    games.refresh_averages_soon()


def _delete_unused(endings: Iterable[str], in_use: Iterator[str], now: datetime) -> None:
    written_by = (now - UPLOAD_GRACE).timestamp()
    files = (path for end in endings for path in Path(settings.MEDIA_ROOT).glob(f"*.{end}"))
    unused = {path.name: path for path in files if path.stat().st_mtime < written_by}
    for name in in_use:
        if not unused:
            return
        unused.pop(name, None)
    for path in unused.values():
        path.unlink(missing_ok=True)


def _pictures_in_use() -> Iterator[str]:
    """Yield the pictures in use. Copies are read last, so that a copy made meanwhile is seen."""
    for content in (Question, QuizQuestion):
        yield from content.objects.exclude(picture="").values_list("picture", flat=True)
    for pictures in every_hook("pictures_in_use"):
        yield from pictures()
    for copy in (ListedQuestion, Turn):
        with_picture = copy.objects.filter(shown__has_key="picture")
        yield from map(str, with_picture.values_list("shown__picture", flat=True).distinct())


def _clips_in_use() -> Iterator[str]:
    yield from QuizQuestion.objects.exclude(clip="").values_list("clip", flat=True)
    for copy in (ListedQuestion, Turn):
        with_clip = copy.objects.filter(shown__has_key="clip")
        yield from map(str, with_clip.values_list("shown__clip__name", flat=True).distinct())
