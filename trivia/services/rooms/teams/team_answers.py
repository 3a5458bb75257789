"""A pub team's answers, which any of its phones can change while the section is open."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.translation import gettext_noop

from trivia.models import Room, SeatAnswer
from trivia.models.prepared import insert, store
from trivia.rules.errors import NotAllowed
from trivia.rules.questions import Answer, Verdict, grade
from trivia.services.rooms import changes, moves
from trivia.services.sittings import questions, stop_rounds

_SAVED_FIELDS = (*SeatAnswer.GRADED_FIELDS, "arrived_at")


class Graded(NamedTuple):
    team_id: int
    round: int
    arrived_at: datetime
    verdict: Verdict


def check_is_open(room: Room, team_id: int, round: int, arrived_at: datetime) -> None:
    """An answer that arrived before the section closed counts, however much later it is stored."""
    if not 1 <= round <= room.last_asked:
        raise NotAllowed(gettext_noop("That question is not open for answers yet."))
    section = questions.section_of(room, room.last_asked)
    closed_at = room.section_closed_at
    if round < section.first or (closed_at and arrived_at > closed_at):
        raise NotAllowed(gettext_noop("Too late: that section has closed."))
    if round > room.rounds and team_id not in room.tie_breaks[-1]:
        raise NotAllowed(gettext_noop("Your team is not in this tie-break."))


def graded(room: Room, team_id: int, round: int, choice: Answer, at: datetime) -> Graded:
    card = questions.card_of(room.key, round)
    if not card.kind.is_answered:
        raise NotAllowed(gettext_noop("That question is not open for answers yet."))
    return Graded(
        team_id, round, at, grade(card, choice, card.value if round <= room.rounds else 0)
    )


def move(room: Room, team_id: int, round: int, move: Answer, at: datetime) -> Graded:
    """Add the move to the team's stored answer, even if a later move was stored first."""
    card = questions.card_of(room.key, round)
    stored = room.answers.filter(team=team_id, round=round).values_list("response", "arrived_at")
    response, last_at = stored.first() or (None, at)
    verdict = moves.after(card, response, move, card.value)
    return Graded(team_id, round, max(at, last_at or at), verdict)


def save(room: Room, answers: Sequence[Graded], now: datetime) -> None:
    """Store the answers in the locked room. For each team and round, the last to arrive stands."""
    if not answers:
        return
    in_order = sorted(answers, key=lambda each: each.arrived_at)
    latest = {(each.team_id, each.round): each for each in in_order}
    team_ids = {each.team_id for each in answers}
    earlier: Any = room.answers.filter(
        team__in=team_ids, round__in={each.round for each in answers}
    )
    for pk, team_id, round, arrived_at in earlier.values_list("pk", "team", "round", "arrived_at"):
        if (new := latest.pop((team_id, round), None)) and new.arrived_at >= arrived_at:
            store(_row(room, new, pk), *_SAVED_FIELDS)
    insert(*(_row(room, new) for new in latest.values()))
    if room.is_section_open:
        changes.publish_to_teams(room, team_ids, now)
    else:
        for round in {each.round for each in answers}:
            stop_rounds.rescore(room, round)
        changes.publish(room, now)


def _row(room: Room, answer: Graded, pk: int | None = None) -> SeatAnswer:
    row = SeatAnswer(pk=pk, sitting_id=room.pk, team_id=answer.team_id, round=answer.round)
    row.arrived_at = answer.arrived_at
    row.set_verdict(answer.verdict)
    return row
