"""Locking a room or an assignment, which comes before any other lock."""

from functools import cache
from typing import cast

from django.utils.translation import gettext_noop

from trivia.models import Sitting
from trivia.models.prepared import Param, Prepared
from trivia.models.sittings import AnySitting
from trivia.rules.errors import NotFound


def lock(sitting: AnySitting) -> AnySitting:
    """Lock the sitting until the transaction ends, and return a fresh copy of it.

    Answers can still be stored.
    """
    locked = _locked(type(sitting)).first(id=sitting.pk)
    if locked is None:
        raise NotFound(gettext_noop("Its owner has just deleted this."))
    return cast(AnySitting, locked)


@cache
def _locked(model: type[Sitting]) -> Prepared[Sitting]:
    rows = model._default_manager.select_for_update(no_key=True)
    return Prepared(lambda: rows.filter(pk=Param("id"), owner__isnull=False))
