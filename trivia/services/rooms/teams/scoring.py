"""What changes a team's points apart from its answers: jokers, paper scores and adjustments."""

from collections.abc import Mapping
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.models import Room, Seat, User
from trivia.rules.errors import NotAllowed
from trivia.rules.rooms import Phase
from trivia.rules.rooms.teams import MAX_ADJUSTMENTS
from trivia.services.rooms import changes
from trivia.services.rooms.teams import editing
from trivia.services.site import idempotency
from trivia.services.sittings import questions
from trivia.services.sittings.locks import lock


def offers_jokers(room: Room) -> bool:
    return room.is_pub_quiz and room.has_jokers and len(questions.sections(room)) > 1


def play_joker(room: Room, seat: Seat, section: int, now: datetime, *, is_played: bool) -> None:
    """Play the team's joker on the announced section, or take it back. The room is locked."""
    if not offers_jokers(room) or seat.team is None:
        raise NotAllowed(gettext_noop("You have no joker to play."))
    team = seat.team
    if (team.joker == section) == is_played:
        return
    if room.phase != Phase.SECTION or section != questions.current_section(room).number:
        raise NotAllowed(gettext_noop("Too late for the joker: that section has begun."))
    if is_played and team.joker:
        raise NotAllowed(gettext_noop("Your team has already played its joker."))
    team.joker = section if is_played else None
    team.save(update_fields=["joker"])
    changes.publish_to_teams(room, [team.pk], now)


@transaction.atomic
def set_joker(room: Room, team_id: int, section: int | None, now: datetime) -> None:
    """The host can set a joker at any time, because a team on paper has no phone to play it."""
    room = lock(room)
    room.teams.filter(pk=team_id).update(joker=section)
    changes.publish(room, now)


@transaction.atomic
def enter_paper_scores(
    room: Room, team_id: int, scores: Mapping[int, int | None], now: datetime
) -> None:
    """`scores` is by section number. With None, the team's own answers count again."""
    room = lock(room)
    rows = editing.find(room, team_id).adjustments
    for section, points in scores.items():
        if points is None:
            rows.filter(section=section).delete()
        else:
            rows.update_or_create(section=section, defaults={"points": points})
    changes.publish(room, now)


@transaction.atomic
def adjust(
    host: User,
    room: Room,
    team_id: int,
    now: datetime,
    *,
    points: int,
    reason: str,
    idempotency_key: str = "",
) -> None:
    room = lock(room)
    rows = editing.find(room, team_id).adjustments
    key = idempotency.row_key(host, idempotency_key, "adjustment", team_id, points, reason)
    if rows.filter(key=key).exists():
        return
    if rows.filter(section=None).count() >= MAX_ADJUSTMENTS:
        message = gettext_noop("A team can have %(limit)d adjustments. Undo one first.")
        raise NotAllowed(message, limit=MAX_ADJUSTMENTS)
    rows.create(key=key, points=points, reason=reason)
    changes.publish(room, now)


@transaction.atomic
def undo_adjustment(room: Room, team_id: int, key: str, now: datetime) -> None:
    room = lock(room)
    editing.find(room, team_id).adjustments.filter(key=key).delete()
    changes.publish(room, now)
