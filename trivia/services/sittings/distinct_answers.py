"""What a sitting's players answered to one question, with equal answers counted together."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, repeat
from typing import Any, NamedTuple

from django.db.models import Count, Max, Min, QuerySet, TextField, Window
from django.db.models.functions import Cast, RowNumber

from trivia.models import ListedQuestion, SeatAnswer, Sitting
from trivia.rules.kinds.base import Bar, Kind, Response
from trivia.rules.kinds.stop import Stop
from trivia.services.sittings import stop_rounds, totals
from trivia.services.sittings.stop_rounds import UnknownWord

# A report charts this many of the answers typed to a question.
COMMONEST = 5


class DistinctAnswer(NamedTuple):
    digest: str
    # The way in which most players typed it.
    response: Response
    times: int
    # The credit that counts, and the credit before any mark. None means not marked yet.
    credit: float | None
    own_credit: float | None
    # The owner's verdict, if there is one.
    is_accepted: bool | None


def typed(sitting: Sitting, round: int) -> list[DistinctAnswer]:
    """The distinct answers to a question that players type, the most common first."""
    marks = dict(sitting.marks.filter(round=round).values_list("digest", "is_accepted"))
    given = totals.scored(sitting).filter(round=round)
    # An assignment lists every attempt, since any may be the best once its answers are marked.
    if sitting.kind == "rooms":
        given = totals.without_removed(sitting, given)
    spellings: dict[str, Counter[Response]] = defaultdict(Counter)
    credits_of = {}
    rows = given.order_by("pk").values_list("digest", "response", "final_credit", "credit")
    for digest, response, credit, own_credit in rows:
        spellings[digest][response] += 1
        credits_of[digest] = credit, own_credit
    found = [
        DistinctAnswer(
            digest, each.most_common(1)[0][0], each.total(), *credits_of[digest], marks.get(digest)
        )
        for digest, each in spellings.items()
    ]
    return sorted(found, key=lambda answer: -answer.times)


def to_mark(sitting: Sitting, question: ListedQuestion) -> list[tuple[DistinctAnswer, bool]]:
    """Each answer, and whether it is a near miss. Those come first, and right answers last.

    The order ignores the marks, so that the buttons stay where they are as the owner presses them.
    """
    kind = question.card.kind
    if isinstance(kind, Stop):
        return [
            (_to_mark(kind, e), False) for e in stop_rounds.unknown_words(sitting, question.round)
        ]
    answers = typed(sitting, question.round)
    closeness = {a.digest: 0 if a.own_credit else kind.closeness(a.response) for a in answers}
    answers.sort(key=lambda answer: (bool(answer.own_credit), -closeness[answer.digest]))
    return [(answer, closeness[answer.digest] > 0) for answer in answers]


def _to_mark(kind: Stop, unknown: UnknownWord) -> DistinctAnswer:
    response, is_accepted = (
        kind.response_with_only(unknown.at, unknown.word),
        unknown.word.is_accepted,
    )
    credit = None if is_accepted is None else float(is_accepted)
    return DistinctAnswer(unknown.digest, response, len(unknown.givers), credit, None, is_accepted)


def spread(question_list_id: int, round: int, kind: Kind) -> list[Bar]:
    """How the players of that list have answered so far."""
    given = SeatAnswer.objects.filter(
        sitting__question_list=question_list_id, sitting__owner__isnull=False, round=round
    )
    counts = given.values_list("response").annotate(Count("pk"))
    return kind.tally(response for response, times in counts for _ in range(times))


def spreads(sitting: Sitting, kinds: Mapping[int, Kind]) -> dict[int, list[Bar]]:
    """How often each answer was given in each of those rounds, in two queries."""
    given = totals.without_removed(sitting, totals.scored(sitting)).filter(response__isnull=False)
    typed_rounds = [round for round, kind in kinds.items() if kind.is_typed]
    picked_rounds = [r for r, kind in kinds.items() if not (kind.is_typed or kind.takes_moves)]
    picks = defaultdict(list)
    counts = given.filter(round__in=picked_rounds).values_list(
        "round", Cast("response", TextField())
    )
    for round, response, times in counts.annotate(Count("pk")):
        picks[round].append(repeat(json.loads(response), times))
    found = {round: kinds[round].tally(chain(*picks[round])) for round in picked_rounds}
    for round, response, times, credit in _commonest(given.filter(round__in=typed_rounds)):
        label = kinds[round].describe(json.loads(response))
        found.setdefault(round, []).append(Bar(label, times, credit == 1))
    return found


def _commonest(answers: QuerySet[Any]) -> Iterator[tuple[int, str, int, float | None]]:
    """Each round's commonest answers. The database picks them, as there may be thousands."""
    alike = answers.exclude(digest="").values("round", "digest")
    counted = alike.annotate(
        text=Min(Cast("response", TextField())), times=Count("pk"), best=Max("final_credit")
    )
    place = Window(RowNumber(), partition_by="round", order_by=("-times", "text"))
    for row in counted.annotate(place=place).filter(place__lte=COMMONEST).order_by("place"):
        yield row["round"], row["text"], row["times"], row["best"]


def has_unmarked(sitting: Sitting, rounds: list[int]) -> bool:
    given = totals.without_removed(sitting, totals.scored(sitting).filter(round__in=rounds))
    return given.filter(final_credit=None).exists()
