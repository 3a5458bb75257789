"""A report as one table, so that a spreadsheet can sort and filter it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.utils import timezone

from trivia.formats.tables.csv_writer import Cell
from trivia.models import Sitting
from trivia.services.sittings.reports import results
from trivia.services.sittings.reports.tables import PlayerResult, QuestionResult, Results
from trivia.services.sittings.reports.team_tables import PubResults, TeamResults

_PLAYER_COLUMNS = ("rank", "nickname", "points", "correct")
_TEAM_COLUMNS = ("team", "team rank", "team points", "adjusted", "reasons")


def rows(sitting: Sitting) -> Iterator[Sequence[Cell]]:
    report = results.of(sitting)
    reasons = _reasons(report) if isinstance(report, TeamResults) else {}
    # Earlier releases fixed the places of the other columns, so these come last.
    last_columns = ["percent", "clues used", *["handed in"] * report.is_assignment]
    yield [*_first_columns(report), *map(_heading, report.questions), *last_columns]
    for player in report.players:
        first_cells = _first_cells(report, player, reasons)
        answers = (answer.text if answer else "" for answer in player.answers)
        handed_in = [_hand_in_time(player)] if report.is_assignment else []
        yield [*first_cells, *answers, player.percent, player.clues_used, *handed_in]


def _first_columns(report: Results) -> Sequence[str]:
    if isinstance(report, PubResults):
        sections = [f"section {each.number}: {each.title}" for each in report.sections]
        start = ["rank", "team", "points", "correct", "players"]
        return [*start, *sections, "joker", "adjusted", "reasons"]
    return _PLAYER_COLUMNS + _TEAM_COLUMNS if isinstance(report, TeamResults) else _PLAYER_COLUMNS


def _first_cells(report: Results, player: PlayerResult, reasons: dict[int, str]) -> list[Cell]:
    cells: list[Cell] = [player.rank, player.nickname, player.points, player.correct]
    if (total := player.team) is None:
        return cells + [""] * len(_TEAM_COLUMNS) if isinstance(report, TeamResults) else cells
    adjustments: list[Cell] = [total.adjusted, reasons.get(total.team.pk, "")]
    if isinstance(report, PubResults):
        members = "; ".join(member.nickname for member in total.members)
        return [*cells, members, *total.sections, total.team.joker or "", *adjustments]
    return [*cells, total.team.name, total.place, total.points, *adjustments]


def _reasons(report: TeamResults) -> dict[int, str]:
    """Each team's adjustments as one text, by the team's id."""
    reasons = defaultdict(list)
    for each in report.adjustments:
        reasons[each.team_id].append(f"{each.reason} ({each.points:+d})")
    return {pk: "; ".join(own) for pk, own in reasons.items()}


def _hand_in_time(player: PlayerResult) -> str:
    if player.handed_in_at is None:
        return "yes" if player.is_handed_in else "unfinished"
    return f"{timezone.localtime(player.handed_in_at):%Y-%m-%d %H:%M %Z}"


def _heading(question: QuestionResult) -> str:
    facts = [f"answer: {question.card.correct}"] if question.card.correct else []
    if question.percent is not None:
        facts.append(f"{question.percent}% correct")
    if question.unmarked:
        facts.append(f"{question.unmarked} not marked")
    heading = f"{question.round}. {question.card.text}"
    return f"{heading} ({'; '.join(facts)})" if facts else heading
