"""Deleting seats with their answers. A host's removal of a player only hides them."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from trivia.models import Game, Room, Seat, SeatAnswer, Sitting
from trivia.services import erasing, games
from trivia.services.rooms import changes
from trivia.services.sittings import answer_copies


@transaction.atomic
def erase(sitting: Sitting, seats: QuerySet[Seat], now: datetime) -> None:
    row = Sitting.objects.filter(pk=sitting.pk)
    erasing.lock_sittings(row)
    # An answer that is being stored holds its game's lock, and so is waited for.
    games.lock_all(Game.objects.filter(seat__in=seats))
    if room := Room.objects.filter(pk=sitting.pk).first():
        row.select_for_update().first()  # Only this stronger lock holds a room's answers back.
    sitting.grades.filter(member__in=seats.values("member")).delete()
    with answer_copies.erased_with(sitting, SeatAnswer.objects.filter(seat__in=seats)):
        seats.delete()
    if room:
        changes.publish(room, now)
