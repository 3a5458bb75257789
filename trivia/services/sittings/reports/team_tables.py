"""The report's tables for a room with teams."""

from functools import cached_property
from typing import Any

from django.db.models import F

from trivia.models import Adjustment, Room
from trivia.rules.rooms.pub_quiz import Section
from trivia.services.sittings import percentages, questions, team_totals, totals
from trivia.services.sittings.reports.tables import PlayerResult, Results
from trivia.services.sittings.team_totals import TeamTotal


class TeamResults(Results):
    """Each player has a row, which also names their team."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._room = room

    @cached_property
    def teams(self) -> list[TeamTotal]:
        return team_totals.of(self._room, self._totals)

    @cached_property
    def adjustments(self) -> list[Adjustment]:
        rows = Adjustment.objects.filter(team__in=[each.team for each in self.teams], section=None)
        return list(rows.select_related("team").order_by("pk"))


class PubResults(TeamResults):
    """The answers are the teams', so each team has a row, as if it were a player."""

    is_by_team = True

    @cached_property
    def sections(self) -> list[Section]:
        room = self._room
        return [each for each in questions.sections(room) if each.first <= room.rounds_counted]

    @cached_property
    def ranking(self) -> list[PlayerResult]:
        return [
            PlayerResult(each.team.pk, each.team.name, each.place, each.points, each.correct, each)
            for each in self.teams
        ]

    @cached_property
    def _percents(self) -> dict[int, float | None]:
        return percentages.of_room(self._room, [], self.teams).of_team

    @property
    def has_clues(self) -> bool:
        return False

    def _answers_of(self, ids: list[int]) -> Any:
        return totals.scored(self._room).filter(team__in=ids).annotate(owner=F("team"))
