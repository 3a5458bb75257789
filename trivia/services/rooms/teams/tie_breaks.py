"""Settling a tie at the end of a pub quiz with a closest-number question."""

import json
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.models import ListedQuestion, Room
from trivia.rules.errors import AlreadyMoved, NotAllowed
from trivia.rules.kinds.number import Number
from trivia.rules.questions import Answer, Card
from trivia.rules.rooms import Phase
from trivia.rules.rooms.pub_quiz import MAX_TIE_BREAKS
from trivia.services.chance import rng
from trivia.services.rooms import changes
from trivia.services.rooms.teams import team_answers
from trivia.services.sittings import questions, team_totals
from trivia.services.sittings.locks import lock
from trivia.services.sittings.team_totals import TeamTotal


def can_be_asked(room: Room) -> bool:
    return room.phase == Phase.STANDINGS and room.round >= room.rounds


def tie_to_settle(room: Room) -> list[TeamTotal]:
    if room.phase == Phase.ENDED:
        message = gettext_noop("The quiz has ended, so only an adjustment can settle a tie now.")
        raise NotAllowed(message)
    if not can_be_asked(room):
        raise NotAllowed(gettext_noop("A tie-break comes after the last section’s standings."))
    if not (tied := team_totals.highest_tie(team_totals.current(room))):
        raise NotAllowed(gettext_noop("No teams are tied."))
    if len(room.tie_breaks) >= MAX_TIE_BREAKS:
        raise NotAllowed(gettext_noop("A quiz takes %(limit)d tie-breaks."), limit=MAX_TIE_BREAKS)
    return tied


@transaction.atomic
def ask(room: Room, card: Card | None, now: datetime, *, step: str) -> None:
    """Put that question, or one of the site's own, to the teams in the highest tie."""
    room = lock(room)
    if room.tied_teams and step != room.step:
        raise AlreadyMoved(gettext_noop("The room has moved on."))
    tied, round = tie_to_settle(room), room.round + 1
    shown = (card or _built_in_card(room)).to_json()
    ListedQuestion.objects.create(question_list_id=room.question_list_id, round=round, shown=shown)
    room.tie_breaks.append([each.team.pk for each in tied])
    room.contest_rounds.append(round)
    room.round = room.last_asked = round
    room.phase, room.windows, room.section_closed_at = Phase.QUESTION, [], None
    changes.publish(room, now)


@transaction.atomic
def enter_guess(room: Room, team_id: int, round: int, guess: Answer, now: datetime) -> None:
    """The host enters the guess of a table that plays on paper."""
    room = lock(room)
    if round != room.round:
        raise AlreadyMoved(gettext_noop("Nothing was saved: that tie-break is over."))
    if team_id not in room.tied_teams:
        raise NotAllowed(gettext_noop("That team is not in the tie-break."))
    team_answers.save(room, [team_answers.graded(room, team_id, round, guess, now)], now)


def _built_in_card(room: Room) -> Card:
    stock = json.loads((settings.TRIVIA_FIXTURES_DIR / "tie_breaks.json").read_text("utf-8"))
    earlier = range(room.rounds + 1, room.round + 1)
    asked = {questions.card_of(room.key, round).text for round in earlier}
    text, answer, unit = rng.choice([each for each in stock if each[0] not in asked])
    return Card(text, kind=Number(answer, unit=unit, closest_wins=True))
