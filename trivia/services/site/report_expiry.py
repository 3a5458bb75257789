"""Deleting the reports of rooms and assignments once they have been idle for a set time."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from trivia.models import Extension, Seat, SiteValue, Sitting, TriviaGame
from trivia.services import erasing
from trivia.services.site import batches

DAYS = "report_days"
MAX_DAYS = 3650


def days() -> int | None:
    """Return how long an idle report is kept, or None if it is kept until its host deletes it."""
    return int(SiteValue.objects.read(DAYS) or 0) or None


def set_days(days: int | None) -> None:
    SiteValue.objects.write(DAYS, str(days or ""))


def expired(now: datetime, days: int) -> QuerySet[Sitting]:
    """Return the sittings in which nothing has happened, or was due, for that many days."""
    since = now - timedelta(days=days)
    seats = Seat.objects.filter(sitting=OuterRef("pk"))
    recent = (
        Q(created_at__gt=since)
        | Q(room__touched_at__gt=since)
        | Q(room__pin__isnull=False)
        | Q(assignment__opens_at__gt=since)
        | Q(assignment__closes_at__gt=since)
        # Homework that is open and that nobody has begun holds nobody's answers.
        | Q(~Exists(seats), kind="assignments", assignment__closes_at=None)
        | Exists(Extension.objects.filter(assignment=OuterRef("pk"), closes_at__gt=since))
        | Exists(seats.filter(Q(handed_in_at__gt=since) | Q(game__moved_at__gt=since)))
    )
    return Sitting.objects.filter(owner__isnull=False).exclude(recent)


def delete_expired(now: datetime, pace: batches.Pace) -> None:
    if not (limit := days()):
        return
    due = expired(now, limit)
    for pk, question_list in list(due.values_list("pk", "question_list")):
        # A guest's or a member's attempt holds the same answers. An account keeps its own history.
        still_due = due.filter(pk=pk)
        attempts = TriviaGame.objects.filter(question_list=question_list, user__is_guest=True)
        batches.delete(attempts.filter(Exists(still_due)), pace, holding="turns")
        erasing.withdraw_sittings(Sitting.objects.filter(pk__in=still_due))
        pace.give_way()
    erasing.erase(pace)
