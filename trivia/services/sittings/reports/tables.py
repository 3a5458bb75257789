"""The table of who answered what in a room or an assignment, and how hard each question was."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, Sum, TextField
from django.db.models.functions import Cast

from trivia.models import Assignment, Member, Room, SeatAnswer, Sitting
from trivia.rules.groups.gradebook import is_excused, percent_of, rounded
from trivia.rules.kinds.base import Bar, Response
from trivia.rules.questions import Card, outcome
from trivia.services.sittings import distinct_answers, percentages, totals
from trivia.services.sittings.team_totals import TeamTotal
from trivia.services.sittings.totals import Total

# A download reads about this many answers at a time.
ANSWERS_AT_ONCE = 25_000
DECODED_ANSWERS_CACHED = 10_000
# A report charts the hardest questions, as many as fit in this many answers.
ANSWERS_CHARTED = 300_000
NOT_ASKED = "not-asked"
_NO_ANSWERS = (0, 0, 0)


class GivenAnswer(NamedTuple):
    card: Card
    response: Response
    # As `rules.questions.outcome()` names it, or NOT_ASKED if the question was not drawn.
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
    # How often each answer was given. Only `Results.hardest_first` fills it in.
    spread: list[Bar] = field(default_factory=list)

    @property
    def percent(self) -> int | None:
        """The share of right answers among the players who answered."""
        return rounded(percent_of(self.correct, self.answered))

    @property
    def other_answers(self) -> int:
        """How many typed answers are too rare to be in the spread."""
        if not self.card.kind.is_typed:
            return 0
        return self.answered + self.unmarked - sum(bar.times for bar in self.spread)


@dataclass(frozen=True)
class PlayerResult:
    """One row of the table. In a pub quiz a row is a team, and `seat_id` is the team's id."""

    seat_id: int
    nickname: str
    rank: int
    points: int
    correct: int
    team: TeamTotal | None
    # `Results.with_answers()` fills in the rest. A question that was not answered has None.
    answers: Sequence[GivenAnswer | None] = ()
    percent: int | None = None
    clues_used: int = 0
    # Only an assignment has these.
    is_handed_in: bool = False
    handed_in_at: datetime | None = None


class Results:
    """A report. The database sums the answers, so only those of the rows shown are loaded."""

    def __init__(self, sitting: Sitting) -> None:
        listed = sitting.question_list.questions.filter(round__lte=sitting.rounds_counted)
        counted = listed.exclude(round__in=sitting.void_rounds).order_by("round")
        self._cards = {each.round: card for each in counted if (card := each.card).kind.is_answered}
        self._sitting = sitting.as_room_or_assignment()
        self.is_assignment = isinstance(self._sitting, Assignment)
        # Most players give one of a few answers, so each is decoded and described once.
        self._given = lru_cache(DECODED_ANSWERS_CACHED)(self._decode)

    @cached_property
    def _totals(self) -> list[Total]:
        return totals.of(self._sitting, self._sitting.rounds_counted)

    @cached_property
    def ranking(self) -> list[PlayerResult]:
        """Every row, best first, without its answers."""
        teams = {each.team.pk: each for each in self.teams}
        return [
            PlayerResult(
                each.seat_id,
                each.nickname,
                each.place,
                each.points,
                each.correct,
                teams.get(each.team_id or 0),
            )
            for each in self._totals
        ]

    @property
    def players(self) -> Iterator[PlayerResult]:
        """Every row with its answers, which are read for a few rows at a time."""
        step = ANSWERS_AT_ONCE // (len(self._cards) + 1)
        for start in range(0, len(self.ranking), step):
            yield from self.with_answers(self.ranking[start : start + step])

    def with_answers(self, players: Sequence[PlayerResult]) -> list[PlayerResult]:
        given: dict[int, dict[int, GivenAnswer]] = defaultdict(dict)
        ids = [player.seat_id for player in players]
        answers = self._answers_of(ids)
        rows = answers.values_list("owner", "round", Cast("response", TextField()), "final_credit")
        for seat_id, round, response, credit in rows:
            if round in self._cards:
                given[seat_id][round] = self._given(round, response, credit)
        clues = self._clues_of(ids)
        found = [
            replace(
                player,
                answers=list(map(given[player.seat_id].get, self._cards)),
                percent=rounded(self._percents.get(player.seat_id)),
                clues_used=clues.get(player.seat_id, 0),
            )
            for player in players
        ]
        return self._as_attempts(found) if self.is_assignment else found

    def _as_attempts(self, players: list[PlayerResult]) -> list[PlayerResult]:
        """Add the hand-in and the percentage, and mark the questions that were not drawn."""
        seats = self._sitting.seats.in_bulk([player.seat_id for player in players])
        attempts = []
        for player in players:
            if (seat := seats.get(player.seat_id)) is None:
                continue  # The owner has just reset it.
            asked = set(seat.dealt_rounds or self._cards)
            answers = [
                answer if round in asked else GivenAnswer(card, None, NOT_ASKED, "(not asked)")
                for (round, card), answer in zip(self._cards.items(), player.answers, strict=True)
            ]
            percent = rounded(percent_of(player.points, seat.possible_points))
            timed = replace(player, is_handed_in=seat.is_handed_in, handed_in_at=seat.handed_in_at)
            attempts.append(replace(timed, answers=answers, percent=percent))
        return attempts

    @cached_property
    def _percents(self) -> dict[int, float | None]:
        if not isinstance(self._sitting, Room):
            return {}
        return percentages.of_room(self._sitting, self._totals, []).of_seat

    @property
    def has_clues(self) -> bool:
        if isinstance(self._sitting, Assignment):
            return self._sitting.has_clues
        return isinstance(self._sitting, Room) and self._sitting.sells_clues

    def _clues_of(self, ids: list[int]) -> dict[int, int]:
        """A clue counts even if no answer followed it."""
        if not self.has_clues:
            return {}
        bought = SeatAnswer.objects.filter(seat__in=ids, round__in=self._cards, clues_used__gt=0)
        return dict(bought.values_list("seat").annotate(Sum("clues_used")))

    @cached_property
    def not_started(self) -> list[Member]:
        """The members of an assignment's group who have no attempt, and could have made one."""
        assignment = self._sitting
        if not isinstance(assignment, Assignment) or assignment.group_id is None:
            return []
        started = assignment.seats.present().filter(member__isnull=False).values("member")
        members = Member.objects.filter(group=assignment.group_id).exclude(pk__in=started)
        extensions = {each.member_id: each for each in assignment.extensions.all()}
        return [
            member
            for member in members.order_by("name_key")
            if not is_excused(assignment.closes_for(extensions.get(member.pk)), member.joined_at)
        ]

    def _answers_of(self, ids: list[int]) -> Any:
        return totals.scored(self._sitting, ids).annotate(owner=F("seat"))

    @cached_property
    def teams(self) -> list[TeamTotal]:
        return []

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
            given, right, unmarked = (
                figures.get(round, _NO_ANSWERS) if card.kind.is_scored else _NO_ANSWERS
            )
            results.append(QuestionResult(round, card, given - unmarked, right, unmarked))
        return results

    @property
    def questions_charted(self) -> int:
        return ANSWERS_CHARTED // (len(self.ranking) or 1)

    @cached_property
    def hardest_first(self) -> list[QuestionResult]:
        ranked = sorted(self.questions, key=lambda q: q.correct / q.answered if q.answered else 2)
        given = [each for each in ranked if each.answered or each.unmarked]
        polls = [each for each in ranked if not each.card.kind.is_scored]
        kinds = {each.round: each.card.kind for each in (*given[: self.questions_charted], *polls)}
        spreads = distinct_answers.spreads(self._sitting, kinds)
        return [replace(each, spread=spreads.get(each.round, [])) for each in ranked]

    @property
    def unmarked(self) -> list[QuestionResult]:
        return [question for question in self.questions if question.unmarked]
