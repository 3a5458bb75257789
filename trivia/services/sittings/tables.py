"""The table of who answered what in a room or an assignment, and how hard each question was."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, TextField
from django.db.models.functions import Cast

from trivia.formats.tables.csv_writer import Cell
from trivia.models import Sitting
from trivia.rules.kinds.base import Bar, Response
from trivia.rules.questions import Card, outcome
from trivia.services.sittings import totals
from trivia.services.sittings.team_totals import TeamTotal
from trivia.services.sittings.totals import Total

# A download reads about this many answers at a time.
ANSWERS_AT_ONCE = 25_000
DISTINCT_ANSWERS_KEPT = 10_000


class GivenAnswer(NamedTuple):
    card: Card
    response: Response
    # As `rules.questions.outcome()` names it.
    outcome: str
    # The response in words, for a download.
    text: str


@dataclass(frozen=True)
class QuestionResult:
    round: int
    card: Card
    # This leaves out the answers that wait to be marked, and those to a poll.
    answered: int
    correct: int
    unmarked: int
    # How a poll was answered.
    spread: list[Bar]

    @property
    def percent(self) -> int | None:
        """The share of right answers among the players who answered."""
        return round(100 * self.correct / self.answered) if self.answered else None


@dataclass(frozen=True)
class PlayerResult:
    nickname: str
    rank: int
    points: int
    correct: int
    # There is one for each question, which is None if it was not answered.
    answers: list[GivenAnswer | None]
    team: TeamTotal | None


class Results:
    """The database adds the answers up. They are read only for the players who are asked for."""

    def __init__(self, sitting: Sitting) -> None:
        listed = sitting.question_list.questions.filter(round__lte=sitting.rounds_counted)
        counted = listed.exclude(round__in=sitting.void_rounds).order_by("round")
        self._cards = {each.round: card for each in counted if (card := each.card).kind.is_answered}
        self._sitting = sitting
        # Most players give one of a few answers, so each is decoded and described once.
        self._given = lru_cache(DISTINCT_ANSWERS_KEPT)(self._decode)

    @cached_property
    def totals(self) -> list[Total]:
        return totals.of(self._sitting, self._sitting.rounds_counted)

    @property
    def players(self) -> Iterator[PlayerResult]:
        step = ANSWERS_AT_ONCE // (len(self._cards) + 1)
        for start in range(0, len(self.totals), step):
            yield from self.with_answers(self.totals[start : start + step])

    def with_answers(self, players: Sequence[Total]) -> list[PlayerResult]:
        given: dict[int, dict[int, GivenAnswer]] = defaultdict(dict)
        answers = self._answers_of([player.seat_id for player in players])
        rows = answers.values_list("owner", "round", Cast("response", TextField()), "final_credit")
        for seat_id, round, response, credit in rows:
            if round in self._cards:
                given[seat_id][round] = self._given(round, response, credit)
        return [
            PlayerResult(
                player.nickname,
                player.place,
                player.points,
                player.correct,
                list(map(given[player.seat_id].get, self._cards)),
                self._team_by_id.get(player.team_id),
            )
            for player in players
        ]

    def _answers_of(self, ids: list[int]) -> Any:
        return totals.scored(self._sitting, ids).annotate(owner=F("seat"))

    @cached_property
    def teams(self) -> list[TeamTotal]:
        return []

    @cached_property
    def _team_by_id(self) -> dict[int | None, TeamTotal]:
        return {each.team.pk: each for each in self.teams}

    def _decode(self, round: int, stored: str | None, credit: float | None) -> GivenAnswer:
        card, response = self._cards[round], json.loads(stored or "null")
        text = "" if response is None else card.kind.describe(response)
        return GivenAnswer(card, response, outcome(card, response, credit), text)

    @cached_property
    def questions(self) -> list[QuestionResult]:
        answers = totals.without_removed(self._sitting, totals.scored(self._sitting))
        counts = answers.values_list("round").annotate(
            given=Count("pk"),
            right=Count("pk", filter=Q(final_credit=1)),
            unmarked=Count("pk", filter=Q(final_credit__isnull=True, response__isnull=False)),
        )
        figures = {round: rest for round, *rest in counts}
        results = []
        for round, card in self._cards.items():
            if card.kind.is_scored:
                given, right, unmarked = figures.get(round, (0, 0, 0))
                results.append(QuestionResult(round, card, given - unmarked, right, unmarked, []))
            else:
                votes = answers.filter(round=round).values_list("response").annotate(Count("pk"))
                spread = card.kind.tally(vote for vote, times in votes for _ in range(times))
                results.append(QuestionResult(round, card, 0, 0, 0, spread))
        return results

    @property
    def hardest_first(self) -> list[QuestionResult]:
        return sorted(self.questions, key=lambda q: q.correct / q.answered if q.answered else 2)

    @property
    def unmarked(self) -> list[QuestionResult]:
        return [question for question in self.questions if question.unmarked]

    def rows(self) -> Iterator[Sequence[Cell]]:
        """The download is one table, so that a spreadsheet can sort and filter it."""
        yield [*self._columns(), *map(_heading, self.questions)]
        for player in self.players:
            answers = (answer.text if answer else "" for answer in player.answers)
            yield [*self._cells(player), *answers]

    def _columns(self) -> list[str]:
        return ["rank", "nickname", "points", "correct"]

    def _cells(self, player: PlayerResult) -> list[Cell]:
        return [player.rank, player.nickname, player.points, player.correct]


def _heading(question: QuestionResult) -> str:
    facts = [f"answer: {question.card.correct}"] if question.card.correct else []
    if question.percent is not None:
        facts.append(f"{question.percent}% correct")
    if question.unmarked:
        facts.append(f"{question.unmarked} not marked")
    heading = f"{question.round}. {question.card.text}"
    return f"{heading} ({'; '.join(facts)})" if facts else heading
