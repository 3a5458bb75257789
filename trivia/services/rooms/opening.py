"""Opening a room, perhaps with the players of one that has ended."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from trivia import languages
from trivia.models import Category, Group, Quiz, Room, Seat, User
from trivia.models.prepared import insert
from trivia.rules.errors import NotAllowed
from trivia.rules.quizzes import MAX_TITLE
from trivia.rules.rooms import PIN_DIGITS, Format, Phase
from trivia.services import games, lists
from trivia.services.rooms import changes
from trivia.services.rooms.teams import dealing
from trivia.services.site import idempotency
from trivia.services.sittings import quotas
from trivia.services.sittings.locks import lock

_COPIED_TEAM_FIELDS = ("name", "name_key", "code", "is_added_by_host")
_COPIED_SEAT_FIELDS = ("nickname", "nickname_key", "device", "avatar_body", "avatar_color")


@transaction.atomic
def create(
    host: User,
    now: datetime,
    *,
    quiz: Quiz | None,
    categories: Sequence[Category],
    difficulty: str,
    rounds: int,
    team_count: int | None = None,
    after: Room | None = None,
    idempotency_key: str = "",
    **options: Any,
) -> Room:
    """Open a room with the questions of `quiz`, or with random bank questions if it is None."""
    key = idempotency.row_key(
        host,
        idempotency_key,
        "room",
        quiz,
        list(categories),
        difficulty,
        rounds,
        team_count,
        options,
    )
    if opened := lock_and_find_repeat(host, key, after):
        return opened
    quotas.check_can_open(host, now)
    if quiz:
        question_list, rounds = lists.of_quiz(quiz, for_room=True)
    else:
        is_pub_quiz = options.get("format") == Format.PUB
        question_list, rounds = lists.from_bank(
            host, categories, difficulty, rounds, in_sections=is_pub_quiz
        )
    title = quiz.title if quiz else ", ".join(map(str, categories)) or _("General knowledge")
    room = Room(key=key, owner=host, title=title[:MAX_TITLE], **options)
    room.question_list, room.rounds = question_list, rounds
    open_room(room, now, after)
    if team_count:
        dealing.deal(room, team_count, now)
    return room


def lock_and_find_repeat(host: User, key: str, after: Room | None) -> Room | None:
    """Take the locks for opening a room. If this request is a repeat, return its room."""
    next_key = lock(after).next_key if after else ""
    games.lock_player(host)
    return Room.objects.filter(key__in=[key, next_key]).first()


def group_kept(host: User, after: Room | None) -> Group | None:
    """Play again keeps the group, if the host still runs it."""
    if after and after.group_id:
        return Group.objects.run_by(host).filter(pk=after.group_id).first()
    return None


def open_room(room: Room, now: datetime, after: Room | None) -> None:
    """Save a new room. It takes over the players and, if it can, the PIN of the room `after`."""
    room.kind, room.touched_at, room.language = "rooms", now, languages.current()
    listed = room.question_list.questions.filter(question=None)  # The bank has no contests.
    room.contest_rounds = [each.round for each in listed if each.card.kind.is_contest]
    room.save()
    _assign_pin(room, after.first_pin if after else "")
    quotas.count_copy(room, now)
    if after:
        _carry_over_players(room, lock(after), now)


def _carry_over_players(room: Room, ended: Room, now: datetime) -> None:
    if ended.phase != Phase.ENDED:
        raise NotAllowed(gettext_noop("That room is still playing. End it first."))
    # Seats and teams keep their members only in a room of the group that those are still in.
    group = room.group if room.group_id == ended.group_id else None
    members = {pk: pk for pk in group.members.values_list("pk", flat=True)} if group else {}
    new_teams = {}
    if room.format == ended.format:
        for team in ended.teams.present():
            same = {name: getattr(team, name) for name in _COPIED_TEAM_FIELDS}
            new_teams[team.pk] = room.teams.create(
                member_id=members.get(team.member_id or 0), **same
            )
    # The removed seats come along too, so that their browsers still cannot join.
    seats = ended.seats.order_by("pk").values("team", "member", *_COPIED_SEAT_FIELDS)
    insert(
        *(
            Seat(
                sitting=room,
                team=new_teams.get(each.pop("team")),
                member_id=members.get(each.pop("member")),
                is_away=True,
                **each,
            )
            for each in seats
        )
    )
    room.generates_names, room.is_locked = ended.generates_names, ended.is_locked
    room.deals_teams = ended.deals_teams and bool(new_teams)
    room.save()
    ended.next_key = room.key
    changes.publish(ended, now)


def _assign_pin(room: Room, wanted: str) -> None:
    lowest = 10 ** (PIN_DIGITS - 1)
    while True:
        room.pin = room.first_pin = wanted or str(lowest + secrets.randbelow(9 * lowest))
        wanted = ""
        try:
            with transaction.atomic():
                room.save(update_fields=["pin", "first_pin"])
        except IntegrityError:
            continue
        return
