"""Each team's points and place, for a room's screens and for the report alike.

Like a seat's, they are always summed from the answers, the marks and the adjustments.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Count, Q, Sum

from trivia.models import Adjustment, Room, Team
from trivia.rules.kinds.base import Response
from trivia.rules.rooms import teams as rules
from trivia.rules.standings import streak
from trivia.services.sittings import questions, totals
from trivia.services.sittings.totals import Total


class TeamTotal(NamedTuple):
    team: Team
    # The members are sorted best first.
    members: list[Total]
    points: int
    place: int
    # The points of each section so far, with the joker. `adjusted` is in none of them.
    sections: list[int]
    adjusted: int
    # A question is right if at least half of those who could answer it were right.
    correct: int
    streak: int
    # The places gained in the last question or, in a pub quiz, the last section.
    climb: int

    @property
    def without_joker(self) -> int:
        """The sections' points, each counted once."""
        doubled = dict(enumerate(self.sections, start=1)).get(self.team.joker or 0, 0)
        return sum(self.sections) - doubled + doubled // rules.JOKER_FACTOR


def of(room: Room, players: Sequence[Total]) -> list[TeamTotal]:
    """Every team, best first, as far as the room has revealed. `players` is from `totals.of()`."""
    last_round, sections = room.rounds_counted, questions.sections(room)
    members = defaultdict(list)
    for player in players:
        members[player.team_id].append(player)
    present = room.teams.present().order_by("name_key")
    teams = {team.pk: team for team in present if room.is_pub_quiz or members[team.pk]}
    cards, right_rounds = _scorecards(room, teams.values(), members)
    # A team without players is listed only if it plays on paper, or has played.
    cards = {
        pk: card
        for pk, card in cards.items()
        if members[pk] or teams[pk].is_added_by_host or card.points or card.paper or card.adjusted
    }

    points = {pk: card.total(sections, last_round) for pk, card in cards.items()}
    places = rules.places(points, _tie_breaks(room))
    earlier_round = last_round - 1
    if room.is_pub_quiz and last_round <= room.rounds:
        earlier_round = max((s.first for s in sections if s.first <= last_round), default=1) - 1
    earlier = {pk: card.total(sections, earlier_round) for pk, card in cards.items()}
    # Before the first points everyone is level, so nobody can have climbed.
    earlier_places = rules.places(earlier) if earlier_round > 0 else places
    scored_rounds = questions.scored_rounds(room, last_round)
    return [
        TeamTotal(
            team=teams[pk],
            members=members[pk],
            points=points[pk],
            place=place,
            sections=cards[pk].by_section(sections, last_round),
            adjusted=cards[pk].adjusted,
            correct=len(right_rounds[pk]),
            streak=streak(right_rounds[pk], scored_rounds),
            climb=earlier_places[pk] - place,
        )
        for pk, place in places.items()
    ]


def current(room: Room) -> list[TeamTotal]:
    return of(room, totals.of(room, room.rounds_counted))


def highest_tie(standings: Sequence[TeamTotal]) -> list[TeamTotal]:
    """Of the teams that share a place, those with the best one."""
    shared = (each.place for row, each in enumerate(standings, start=1) if each.place != row)
    place = next(shared, None)
    return [each for each in standings if each.place == place]


def guesses(room: Room, round: int) -> dict[int, Response]:
    """Each tied team's answer to that tie-break, or None."""
    given = dict(room.answers.filter(round=round).values_list("team", "response"))
    return {team: given.get(team) for team in room.tie_breaks[round - room.rounds - 1]}


def _scorecards(
    room: Room, teams: Iterable[Team], members: dict[int | None, list[Total]]
) -> tuple[dict[int, rules.Scorecard], dict[int, set[int]]]:
    cards = {team.pk: rules.Scorecard(joker=team.joker) for team in teams}
    right_rounds: dict[int, set[int]] = defaultdict(set)
    # A pub team answers as one player who was there from the start.
    first_rounds = {
        pk: [0] if room.is_pub_quiz else [each.first_round for each in members[pk]] for pk in cards
    }
    counted = totals.scored(room).filter(round__lte=min(room.rounds_counted, room.rounds))
    sums = (
        totals.without_removed(room, counted.exclude(round__in=room.void_rounds))
        .values_list("team" if room.is_pub_quiz else "seat__team", "round")
        .annotate(Sum("final_points"), right=Count("pk", filter=Q(final_credit=1)))
    )
    for pk, round, points, right in sums:
        if pk in cards:
            cards[pk].points[round] = rules.average(points, first_rounds[pk], round)
            if rules.average(right, first_rounds[pk], round) >= Fraction(1, 2):
                right_rounds[pk].add(round)
    adjustments = Adjustment.objects.filter(team__in=list(cards))
    for pk, section, points in adjustments.values_list("team", "section", "points"):
        if section is None:
            cards[pk].adjusted += points
        else:
            cards[pk].paper[section] = points
    return cards, right_rounds


def _tie_breaks(room: Room) -> list[dict[int, float]]:
    return [
        rules.rank_guesses(questions.card_of(room.key, round).kind, guesses(room, round))
        for round in range(room.rounds + 1, room.rounds_counted + 1)
        if round not in room.void_rounds
    ]
