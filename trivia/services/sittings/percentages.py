"""The percentages of a room, for its report and for a gradebook alike."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Sum

from trivia.models import Room
from trivia.rules.groups.gradebook import percent_of
from trivia.services.sittings import questions, totals
from trivia.services.sittings.team_totals import TeamTotal
from trivia.services.sittings.totals import Total


class Percentages(NamedTuple):
    of_seat: dict[int, float | None]
    of_team: dict[int, float | None]


def of_room(room: Room, players: Sequence[Total], teams: Sequence[TeamTotal]) -> Percentages:
    """A room's points reward speed, so its percentage is the share of the questions got right.

    A pub quiz has no speed, and its percentage is of the points, before jokers and adjustments.
    Each player in a pub team gets the team's.
    """
    rounds = questions.scored_rounds(room, room.rounds_counted)
    counted = totals.scored(room).filter(round__in=rounds)
    credit = dict(counted.values_list("seat").annotate(Sum("final_credit")))
    of_seat = {each.seat_id: percent_of(credit.get(each.seat_id), len(rounds)) for each in players}
    of_team = {}
    possible_points = sum(
        questions.card_of(room.key, round).value for round in rounds if room.is_pub_quiz
    )
    for total in teams:
        if room.is_pub_quiz:
            of_team[total.team.pk] = percent = percent_of(total.without_joker, possible_points)
            of_seat |= {each.seat_id: percent for each in total.members}
        else:
            earned = sum(credit.get(each.seat_id) or 0 for each in total.members)
            of_team[total.team.pk] = percent_of(earned, len(rounds) * len(total.members))
    return Percentages(of_seat, of_team)
