"""The gradebook: a row for each member and a column for each sitting, from the stored grades."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import Avg, F, Max, QuerySet
from django.utils import timezone

from trivia.formats.tables import csv_writer
from trivia.models import Extension, Grade, Group, Member, Sitting
from trivia.rules.groups import gradebook as rules
from trivia.rules.groups.gradebook import State
from trivia.rules.quizzes.assignments import closing_time, has_closed
from trivia.rules.rooms import Phase

# A download reads about this many grades at a time.
GRADES_AT_ONCE = 100_000
_STATE_WORDS = {State.DONE: "done", State.UNFINISHED: "unfinished", State.MISSING: "missing"}
_STATE_WORDS |= {State.IN_PROGRESS: "in progress"}


class Column(NamedTuple):
    """One sitting."""

    id: int
    key: str
    title: str
    date: datetime
    opens_at: datetime | None
    # When it is over for a member who has no extension. None means that no end is set.
    ends_at: datetime | None
    # Its points are not final, or would give away answers that somebody can still use.
    is_secret: bool


class Cell(NamedTuple):
    state: State
    # These are None unless the work counts. So is the percentage if nothing was scored.
    percent: int | None = None
    points: int | None = None


class Row(NamedTuple):
    member: Member
    average: int | None
    missing: int
    cells: list[Cell]


def sittings_of(group: Group) -> QuerySet[Sitting]:
    return group.sittings.filter(owner__isnull=False)


def columns_of(group: Group, now: datetime) -> list[Column]:
    """The group's sittings, the oldest first."""
    rows = sittings_of(group).values_list(
        *("pk", "key", "title", "created_at", "room__phase"),
        *("assignment__opens_at", "assignment__closes_at", "assignment__holds_answers_back"),
    )
    columns = []
    for row in rows.annotate(Max("assignment__extensions__closes_at")):
        pk, key, title, created_at, phase, opens_at, ends_at, holds_back, extended_to = row
        if phase == Phase.ENDED:
            # A room does not keep the time of its end, and is usually played as soon as it is made.
            ends_at = created_at
        is_over = has_closed(closing_time(ends_at, extended_to), now)
        is_secret = bool(phase or holds_back) and not is_over
        columns.append(Column(pk, key, title, opens_at or created_at, opens_at, ends_at, is_secret))
    return sorted(columns, key=lambda column: (column.date, column.id))


def hand_in_times(member: Member) -> dict[int, datetime | None]:
    """For each sitting's id, the time of the attempt that counts."""
    return dict(member.seats.present().values_list("sitting", "handed_in_at"))


class Gradebook:
    """Grades are read only for the members who are asked for."""

    def __init__(self, group: Group, now: datetime) -> None:
        self.members = group.members.order_by("name_key")
        self.columns = columns_of(group, now)
        self._group, self._now = group, now

    @cached_property
    def averages(self) -> list[int | None]:
        """Each sitting's average, over those who are members now."""
        done = Grade.objects.filter(sitting__in=sittings_of(self._group), is_under_way=False)
        # Adding 0 stops SQLite from looking up each grade by member, which is four times slower.
        marked = done.alias(who=F("member_id") + 0).filter(who__in=self.members.values("pk"))
        found = dict(marked.values_list("sitting").annotate(Avg("percent")))
        return [rules.rounded(found.get(column.id)) for column in self.columns]

    def rows(self, members: Sequence[Member]) -> list[Row]:
        found: Any = Grade.objects.filter(member__in=members).values_list(
            "member", "sitting", "points", "percent", "is_unfinished", "is_under_way", named=True
        )
        grades = {(each.member, each.sitting): each for each in found}
        extended = Extension.objects.filter(member__in=members)
        deadlines = {
            (member_id, sitting_id): closes_at
            for member_id, sitting_id, closes_at in extended.values_list(
                "member", "assignment", "closes_at"
            )
        }
        return [self._row(member, grades, deadlines) for member in members]

    def _row(
        self,
        member: Member,
        grades: dict[tuple[int, int], Any],
        deadlines: dict[tuple[int, int], datetime | None],
    ) -> Row:
        cells, percents = [], []
        for column in self.columns:
            at = (member.pk, column.id)
            state = rules.state_of(
                grades.get(at),
                opens_at=column.opens_at,
                ends_at=closing_time(column.ends_at, deadlines.get(at)),
                joined_at=member.joined_at,
                now=self._now,
            )
            if state.counts:
                percents.append(grades[at].percent)
                cells.append(Cell(state, rules.rounded(grades[at].percent), grades[at].points))
            else:
                cells.append(Cell(state))
        missing = sum(cell.state is State.MISSING for cell in cells)
        return Row(member, rules.average(percents), missing, cells)

    def download(self) -> Iterator[Sequence[csv_writer.Cell]]:
        """It is one table, so that a spreadsheet can sort and filter it."""
        columns = enumerate(zip(self.columns, self.averages, strict=True), start=1)
        yield [
            "name",
            "average",
            "missing",
            *(_heading(at, *each) for at, each in columns),
            "unfinished",
        ]
        members, step = list(self.members), max(GRADES_AT_ONCE // (len(self.columns) or 1), 1)
        for start in range(0, len(members), step):
            for row in self.rows(members[start : start + step]):
                cells = (
                    _STATE_WORDS.get(cell.state) if cell.percent is None else cell.percent
                    for cell in row.cells
                )
                states = enumerate((cell.state for cell in row.cells), start=1)
                unfinished = "; ".join(str(at) for at, state in states if state is State.UNFINISHED)
                yield [row.member.name, row.average, row.missing, *cells, unfinished]


def _heading(number: int, column: Column, average: int | None) -> str:
    facts = [timezone.localdate(column.date).isoformat()]
    if average is not None:
        facts.append(f"average {average}%")
    return f"{number}. {column.title} ({'; '.join(facts)})"
