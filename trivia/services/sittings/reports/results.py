"""The report of a room or an assignment."""

from django.utils.translation import gettext_noop

from trivia.models import Room, Sitting, User
from trivia.rules.errors import NotFound
from trivia.services import erasing
from trivia.services.sittings.reports.tables import Results
from trivia.services.sittings.reports.team_tables import PubResults, TeamResults


def find(owner: User, key: str) -> Sitting:
    try:
        return Sitting.objects.run_by(owner).get(key=key)
    except Sitting.DoesNotExist:
        raise NotFound(gettext_noop("There is no such report.")) from None


def delete(sitting: Sitting) -> None:
    """Delete a room or an assignment, even while people are answering in it."""
    erasing.withdraw_sittings(Sitting.objects.filter(pk=sitting.pk))
    erasing.finish()


def of(sitting: Sitting) -> Results:
    room = sitting.as_room_or_assignment()
    if not isinstance(room, Room) or not room.has_teams:
        return Results(sitting)
    return PubResults(room) if room.is_pub_quiz else TeamResults(room)
