"""Damages a site's data in each way that the checks must notice, and undoes it."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from fractions import Fraction
from unittest.mock import patch

from django.db import transaction
from django.db.models import F

from tests.faults import audit, stored, team_totals, totals
from trivia import models
from trivia.rules.rooms import teams as team_rules


def _raise(model, field, **which):
    return lambda: model.objects.filter(**which).update(**{field: F(field) + 1})


def _lose_an_answer():
    models.SeatAnswer.objects.filter(sitting__room__format="classic").earliest("pk").delete()


def _repeat_a_guess():
    game = models.HangmanGame.objects.exclude(guessed="").earliest("pk")
    game.guessed += game.guessed[-1]
    game.save()


def _start_twice():
    game = models.PriceGame.objects.earliest("pk")
    for _ in range(2):  # One more could be a start whose reply was lost.
        models.PriceGame.objects.create(kind=game.kind, user=game.user, offers=game.offers)


def _add_a_stop_score():
    user = models.User.objects.get(username="Cy")
    models.StopScore.objects.create(user=user, score=10, rounds=1)


def _team_answers():
    return models.SeatAnswer.objects.filter(seat=None)


def _change_a_teams_answer():
    answer = _team_answers().earliest("pk")
    answer.choice = answer.response = int(not answer.choice)
    answer.save()


def _merge_teams(**room):
    """Everyone ends up in one team."""
    started = models.Room.objects.filter(format="teams", round__gt=0, **room).earliest("pk")
    started.seats.update(team=started.seats.earliest("pk").team)


def _adjust_twice():
    adjustment = models.Adjustment.objects.filter(section=None).earliest("pk")
    adjustment.team.adjustments.create(points=adjustment.points, reason=adjustment.reason)


def _undo_the_presses():
    models.Room.objects.filter(format="pub").update(phase="lobby", round=0)


def _deal_twice():
    room = models.Room.objects.filter(deals_teams=True, round__gt=0).earliest("pk")
    for name in ("Extra", "Spare"):
        room.teams.create(name=name, name_key=name, code=name)


# The report and the audit read the same rows, so these put the fault in the site's arithmetic.


def _sum_instead_of_average():
    models.Room.objects.filter(format="teams").update(rounds_counted=F("rounds"))
    models.SeatAnswer.objects.filter(sitting__room__format="teams").update(points=1000)
    return patch.object(team_rules, "average", lambda points, *_others: Fraction(points))


def _triple_the_joker():
    models.Team.objects.filter(seats=None).update(joker=1)
    return patch.object(team_rules, "JOKER_FACTOR", 3)


def _leave_out(field, nothing):
    def total(card, *arguments, real=team_rules.Scorecard.total):
        return real(replace(card, **{field: nothing}), *arguments)

    return lambda: patch.object(team_rules.Scorecard, "total", total)


def _put_everyone_first():
    models.Adjustment.objects.update(points=10_000)
    return patch.object(team_rules, "places", lambda points, *_ties: dict.fromkeys(points, 1))


TAMPERINGS = {
    "lost answer": _lose_an_answer,
    "repeated guess": _repeat_a_guess,
    "repeated start": _start_twice,
    "game score": _raise(models.Game, "score", kind="clues"),
    "price score": _raise(models.Game, "score", kind="price"),
    "summary": _raise(models.GameSummary, "num_correct"),
    "Score": _raise(models.Score, "score"),
    "StopScore": _add_a_stop_score,
    "standing": _raise(models.Standing, "value"),
    "report": _raise(models.SeatAnswer, "points", sitting__kind="assignments"),
}
TEAM_TAMPERINGS = {
    "lost team answer": lambda: _team_answers().earliest("pk").delete(),
    "changed team answer": _change_a_teams_answer,
    "lost joker": lambda: models.Team.objects.update(joker=None),
    "paper score": _raise(models.Adjustment, "points", section=1),
    "lost adjustment": lambda: models.Adjustment.objects.filter(section=None).delete(),
    "repeated adjustment": _adjust_twice,
    "lost presses": _undo_the_presses,
    "repeated deal": _deal_twice,
    "moved player": lambda: _merge_teams(deals_teams=False),
    "moved dealt player": lambda: _merge_teams(deals_teams=True),
    "uneven deal": lambda: _merge_teams(deals_teams=True),
    "team answer's points": _raise(models.SeatAnswer, "points", seat=None),
    "answer sheet": lambda: _team_answers().update(response=None),
    "average": _sum_instead_of_average,
    "joker": _triple_the_joker,
    "paper left out": _leave_out("paper", {}),
    "adjustment left out": _leave_out("adjusted", 0),
    "places": _put_everyone_first,
}


def _audit_of_teams():
    """It leaves out the other games' totals, which take most of the time."""
    return {"facts": list(stored.facts()), "violations": totals.violations(team_totals.checks)}


def audits():
    found = {}
    for name, tamper in (TAMPERINGS | TEAM_TAMPERINGS).items():
        with transaction.atomic():
            damage = tamper()
            with damage if isinstance(damage, AbstractContextManager) else nullcontext():
                found[name] = audit.everything() if name in TAMPERINGS else _audit_of_teams()
            transaction.set_rollback(True)
    return found
