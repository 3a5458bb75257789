"""Adding, naming and removing a room's teams."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext, gettext_noop

from trivia import languages
from trivia.models import Room, Team
from trivia.rules import generated_names, nicknames
from trivia.rules.errors import NotAllowed, NotFound, Taken
from trivia.rules.rooms import teams as rules
from trivia.services.chance import rng
from trivia.services.rooms import changes
from trivia.services.sittings import answer_copies
from trivia.services.sittings.locks import lock


def find(room: Room, team_id: int) -> Team:
    try:
        return room.teams.get(pk=team_id)
    except Team.DoesNotExist:
        raise NotFound(gettext_noop("There is no such team.")) from None


@transaction.atomic
def add(room: Room, name: str, now: datetime) -> None:
    room = lock(room)
    check_has_teams(room)
    # An empty team of that name is this one, from a form that was sent twice.
    if not room.teams.filter(name_key=nicknames.key(name), seats=None).exists():
        create(room, name, is_added_by_host=True)
        changes.publish(room, now)


@transaction.atomic
def rename(room: Room, team_id: int, name: str, now: datetime) -> None:
    """Naming a removed team also brings it back, with its answers."""
    room = lock(room)
    _save_as(room, find(room, team_id), name)
    changes.publish(room, now)


@transaction.atomic
def remove(room: Room, team_id: int, now: datetime) -> None:
    """Its players must choose another team. It keeps its answers, so that this can be undone."""
    room = lock(room)
    room.teams.filter(pk=team_id).update(name_key=None)
    room.seats.filter(team=team_id).update(team=None)
    changes.publish(room, now)


@transaction.atomic
def erase(team: Team, now: datetime, *, keeps_result: bool) -> bool:
    """Delete the team or, if others share its result, rename it. Return False for a repeat."""
    room = lock(Room(pk=team.sitting_id))
    same = room.teams.filter(pk=team.pk, name=team.name)
    if (found := same.first()) is None:
        return False
    if keeps_result or found.seats.exists():
        was_removed = found.is_removed
        _save_as(room, found, None)
        if was_removed:
            room.teams.filter(pk=team.pk).update(name_key=None)
    else:
        with answer_copies.erased_with(room, found.answers.all()):
            found.delete()
    changes.publish(room, now)
    return True


def generate_names(room: Room) -> None:
    """Rename every team that has players. The room is locked."""
    for team in room.teams.present().exclude(seats=None):
        _save_as(room, team, None)


def check_has_teams(room: Room) -> None:
    if not room.has_teams:
        raise NotAllowed(gettext_noop("This room has no teams."))


def create(room: Room, name: str | None, *, is_added_by_host: bool = False) -> Team:
    codes = set(room.teams.values_list("code", flat=True))
    if len(codes) >= rules.MAX_TEAMS:
        raise NotAllowed(gettext_noop("A room takes %(limit)d teams."), limit=rules.MAX_TEAMS)
    team = Team(sitting=room, code=rules.new_code(codes, rng), is_added_by_host=is_added_by_host)
    _save_as(room, team, name)
    return team


def _save_as(room: Room, team: Team, name: str | None) -> None:
    """Save the team under that name or, for None, a generated one."""
    taken = set(room.teams.exclude(pk=team.pk).values_list("name_key", flat=True))
    if name is None:
        with languages.using(room.language):
            name = generated_names.generate_for_team(taken, rng, gettext)
    team.name = nicknames.check_team_name(name)
    team.name_key = nicknames.key(team.name)
    if team.name_key in taken:
        raise Taken(gettext_noop("Another team has that name."))
    team.save()
