"""Each team's points and place, worked out from the rows without the site's own functions.

The rooms that are played have no marks, voided questions, late joiners, removals or tie-breaks.
"""

from fractions import Fraction

from trivia import models
from trivia.services.sittings.reports import results


def checks():
    """Yields (what, stored, worked out), as the checks in `totals` do."""
    for room in models.Room.objects.exclude(format="classic"):
        report, what = results.of(room), f"{room.format} room {room.key}"
        teams = room.teams.prefetch_related("seats__answers", "answers", "adjustments")
        if room.format == "pub":
            cards = {each.round: each.card for each in room.question_list.questions.all()}
            begun = [rounds for rounds in sections(room) if rounds[0] <= room.rounds_counted]
            scores = {team: _pub_scores(room, team, cards, begun) for team in teams}
            yield (
                f"Answer sheets of {what}",
                {row.nickname: [a and a.text for a in row.answers] for row in report.players},
                {team.name: _sheet(room, team, cards) for team in teams},
            )
        else:
            scores = {team: _average(room, team) for team in teams if team.seats.all()}
        yield (
            f"Teams of {what}",
            {
                row.team.name: (row.place, row.points, row.sections, _names(row.members))
                for row in report.teams
            },
            _table(scores),
        )
        if room.deals_teams:
            sizes = [len(team.seats.all()) for team in teams]
            is_even = max(sizes) - min(sizes) <= 1 and sum(sizes) == room.seats.count()
            yield f"Deal {sizes} of {what} is even", is_even, True


def sections(room):
    """The rounds of each section of a pub quiz."""
    found = []
    for listed in room.question_list.questions.order_by("round"):
        if listed.section or not found:
            found.append([])
        found[-1].append(listed.round)
    return found


def _names(players):
    return sorted(player.nickname for player in players)


def _table(scores):
    """`scores` has each team's points by section."""
    totals = {
        team: sum(own) + sum(each.points for each in team.adjustments.all() if not each.section)
        for team, own in scores.items()
    }
    return {
        team.name: (
            1 + sum(other > total for other in totals.values()),
            total,
            scores[team],
            _names(team.seats.all()),
        )
        for team, total in totals.items()
    }


def _average(room, team):
    """The whole quiz is one section, rounded once, with a half going up."""
    seats = team.seats.all()
    exact = sum(
        Fraction(answer.points, len(seats))
        for seat in seats
        for answer in seat.answers.all()
        if answer.round <= room.rounds_counted
    )
    return [int(exact + Fraction(1, 2))] if room.rounds_counted else []


def _pub_scores(room, team, cards, begun):
    paper = {each.section: each.points for each in team.adjustments.all()}
    right = {a.round for a in team.answers.all() if a.choice == cards[a.round].answer}
    scores = []
    for number, rounds in enumerate(begun, start=1):
        earned = sum(cards[r].value for r in rounds if r in right and r <= room.rounds_counted)
        scores.append(paper.get(number, earned) * (2 if team.joker == number else 1))
    return scores


def _sheet(room, team, cards):
    given = {a.round: cards[a.round].choices[a.choice] for a in team.answers.all()}
    return [given.get(round) for round in range(1, room.rounds_counted + 1)]
