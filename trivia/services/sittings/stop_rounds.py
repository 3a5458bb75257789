"""Scoring a room's round of Stop!

A word's points depend on everyone else's words, which is too slow to work out for every standings.
So `rescore()` stores them with the answers, and is called again whenever they could have changed.
"""

from typing import NamedTuple, cast

from trivia.games import STOP
from trivia.models import SeatAnswer, Sitting
from trivia.models.prepared import store
from trivia.rules.kinds.stop import Stop
from trivia.rules.questions import judge, marking_digest
from trivia.rules.stop import together
from trivia.rules.stop.together import Word
from trivia.services.sittings import questions, totals


class UnknownWord(NamedTuple):
    digest: str
    # The position of its category.
    at: int
    category: str
    # It is spelled as the first player to answer spelled it.
    word: Word
    # The seats that gave it. A pub team's answer has no seat, and stands here as None.
    givers: list[int | None]


def is_stop_round(sitting: Sitting, round: int) -> bool:
    return isinstance(questions.card_of(sitting.key, round).kind, Stop)


def rescore(sitting: Sitting, round: int) -> None:
    """Work out every answer's points, if it is a Stop! round. The sitting is locked."""
    if not is_stop_round(sitting, round):
        return
    card, kind = questions.card_of(sitting.key, round), _kind(sitting, round)
    answers = _answers_in_order(sitting, round)
    sheets = [kind.words(each.response) for each in answers]
    marks = dict(sitting.marks.filter(round=round).values_list("digest", "is_accepted"))
    names = {name for sheet in together.identities(sheets) for name in sheet}
    accepted = {name: marks[d] for name in names if (d := marking_digest(round, name)) in marks}
    for answer, words in zip(answers, together.score(sheets, accepted), strict=True):
        response = kind.with_words(answer.response, words)
        if response != answer.response:
            answer.set_verdict(judge(card, response, answer.full_points))
            store(answer, "response", "credit", "points")


def unknown_words(sitting: Sitting, round: int, *, with_removed: bool = False) -> list[UnknownWord]:
    """The words that no list knows, by category. `with_removed` adds those of removed players."""
    kind, answers = _kind(sitting, round), _answers_in_order(sitting, round)
    present = totals.without_removed(sitting, sitting.answers.filter(round=round))
    present_ids = set(present.values_list("pk", flat=True))
    sheets = [kind.words(each.response) for each in answers]
    found: dict[str, UnknownWord] = {}
    for answer, words, names in zip(answers, sheets, together.identities(sheets), strict=True):
        for at, (word, name) in enumerate(zip(words, names, strict=True)):
            if word.is_unknown and (with_removed or answer.pk in present_ids):
                first = UnknownWord(marking_digest(round, name), at, kind.categories[at], word, [])
                found.setdefault(name, first).givers.append(answer.seat_id)
    return sorted(found.values(), key=lambda each: each.at)


def apply_marks(sitting: Sitting, round: int) -> None:
    """Rescore the round after a vote or a mark, and offer the accepted words to the staff."""
    rescore(sitting, round)
    accepted = [each for each in unknown_words(sitting, round) if each.word.is_accepted]
    STOP.hook("offer_words")([(each.category, each.word.text) for each in accepted])


def _kind(sitting: Sitting, round: int) -> Stop:
    return cast(Stop, questions.card_of(sitting.key, round).kind)


def _answers_in_order(sitting: Sitting, round: int) -> list[SeatAnswer]:
    return list(sitting.answers.filter(round=round, response__isnull=False).order_by("pk"))
