"""The report's tables for a room with teams."""

from functools import cached_property
from typing import Any, cast

from django.db.models import F

from trivia.formats.tables.csv_writer import Cell
from trivia.models import Adjustment, Room
from trivia.rules.rooms.avatars import Avatar
from trivia.rules.rooms.pub_quiz import Section
from trivia.services.sittings import percentages, questions, team_totals, totals
from trivia.services.sittings.reports.tables import PlayerResult, Results
from trivia.services.sittings.team_totals import TeamTotal
from trivia.services.sittings.totals import Total


class TeamResults(Results):
    """Each player has a row, which also names their team."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self._room = room

    @cached_property
    def teams(self) -> list[TeamTotal]:
        return team_totals.of(self._room, self.totals)

    @cached_property
    def adjustments(self) -> list[Adjustment]:
        rows = Adjustment.objects.filter(team__in=self._team_by_id, section=None)
        return list(rows.select_related("team").order_by("pk"))

    @cached_property
    def _reasons(self) -> dict[int, str]:
        reasons: dict[int, list[str]] = {}
        for each in self.adjustments:
            reasons.setdefault(each.team_id, []).append(f"{each.reason} ({each.points:+d})")
        return {pk: "; ".join(own) for pk, own in reasons.items()}

    def _columns(self) -> list[str]:
        return [*super()._columns(), "team", "team rank", "team points", "adjusted", "reasons"]

    def _cells(self, player: PlayerResult) -> list[Cell]:
        cells, total = super()._cells(player), player.team
        if total is None:
            return [*cells, "", "", "", "", ""]
        reasons = self._reasons.get(total.team.pk, "")
        return [*cells, total.team.name, total.place, total.points, total.adjusted, reasons]


class PubResults(TeamResults):
    """The answers are the teams', so each team has a row, as if it were a player."""

    is_by_team = True

    @cached_property
    def teams(self) -> list[TeamTotal]:
        return team_totals.now(self._room)

    @cached_property
    def sections(self) -> list[Section]:
        room = self._room
        return [each for each in questions.sections(room) if each.first <= room.rounds_counted]

    @cached_property
    def totals(self) -> list[Total]:
        return [
            Total(
                t.team.pk,
                t.team.name,
                None,
                0,
                t.points,
                t.correct,
                t.place,
                t.team.pk,
                Avatar(0, 0),
            )
            for t in self.teams
        ]

    @cached_property
    def _percents(self) -> dict[int, float | None]:
        return percentages.of_room(self._room, [], self.teams).of_team

    @property
    def has_clues(self) -> bool:
        return False

    def _answers_of(self, ids: list[int]) -> Any:
        return totals.scored(self._room).filter(team__in=ids).annotate(owner=F("team"))

    def _columns(self) -> list[str]:
        sections = [f"section {each.number}: {each.title}" for each in self.sections]
        return [
            "rank",
            "team",
            "points",
            "correct",
            "players",
            *sections,
            "joker",
            "adjusted",
            "reasons",
        ]

    def _cells(self, player: PlayerResult) -> list[Cell]:
        total = cast(TeamTotal, player.team)
        return [
            *(total.place, total.team.name, total.points, total.correct),
            "; ".join(member.nickname for member in total.members),
            *total.sections,
            *(total.team.joker or "", total.adjusted, self._reasons.get(total.team.pk, "")),
        ]
