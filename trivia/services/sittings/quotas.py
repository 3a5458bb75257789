"""How many rooms and assignments an owner may make, and how many may take part in one."""

from datetime import datetime
from math import ceil
from typing import Any

from django.db.models import Count, Sum, TextField
from django.db.models.functions import Cast, Length
from django.utils.translation import gettext_noop

from trivia.models import Sitting, User
from trivia.models.prepared import Param, Prepared
from trivia.rules.errors import NotAllowed
from trivia.rules.quizzes import MAX_SEATS, MAX_SITTINGS
from trivia.services.site import rate_limits

_with_seats: Prepared[Any] = Prepared(
    lambda: Sitting.objects.filter(pk=Param("id")).only("id").annotate(taken=Count("seats"))
)


def check_can_open(owner: User, now: datetime) -> None:
    """Call this before the questions are copied, with the owner locked."""
    rate_limits.COPIED_KILOBYTES.check(str(owner.pk), now)
    if owner.sittings.count() >= MAX_SITTINGS:
        raise NotAllowed(
            gettext_noop(
                "You can keep %(limit)d rooms and assignments. Delete an old report to make room."
            ),
            limit=MAX_SITTINGS,
        )


def count_copy(sitting: Sitting, now: datetime) -> None:
    """Count the copied questions against the owner's rate limit. Deleting refunds nothing."""
    size = Sum(Length(Cast("shown", TextField())))
    characters = sitting.question_list.questions.aggregate(size=size)["size"]
    rate_limits.COPIED_KILOBYTES.count(str(sitting.owner_id), now, ceil(characters / 1024))


def check_has_free_seat(sitting: Sitting) -> None:
    """Call this with the sitting locked."""
    if _with_seats.all(id=sitting.pk)[0].taken >= MAX_SEATS:
        raise NotAllowed(
            gettext_noop("This quiz is full: it takes %(limit)d players."), limit=MAX_SEATS
        )
