"""Saving a change to a locked room, so that the screens which show it are drawn again."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.dispatch import Signal

from trivia.models import Room, Team
from trivia.models.prepared import store
from trivia.rules.rooms import Phase
from trivia.services.groups import grades

# This is sent after a change is committed.
changed = Signal()


def publish(room: Room, now: datetime) -> None:
    """Save the room with a new version, which makes every screen update."""
    room.version, room.touched_at = room.version + 1, now
    room.save()
    if room.phase == Phase.ENDED:
        grades.refresh(room)
    transaction.on_commit(lambda: changed.send(Room))


def publish_to_teams(room: Room, team_ids: Iterable[int | None], now: datetime) -> None:
    """Update only the host's screens, those teams' phones, and the phones without a team."""
    room.revision, room.touched_at = room.revision + 1, now
    store(room, "revision", "touched_at")
    for pk in set(team_ids) - {None}:
        store(Team(pk=pk, revision=room.revision), "revision")
