"""Clue trivia: what an answer is worth, when a clue is for sale, and how players rank."""

from fractions import Fraction

from trivia.rules.errors import AlreadyMoved, NotAllowed, gettext_noop
from trivia.rules.questions import DEFAULT_VALUE, Answer, Card, Verdict, grade

MIN_ROUNDS = 1
MAX_ROUNDS = 50
DEFAULT_ROUNDS = 5
CLUE_COST = 2


class NoClueLeft(NotAllowed):
    """The question has no more clues. `params["used"]` is how many have been used."""


def points_for(value: int, clues_used: int) -> int:
    return max(1, value - CLUE_COST * clues_used)


def points_in_race(points: int, clues_used: int) -> int:
    """In a room, each clue bought costs two fifths of the points."""
    return round(points * points_for(DEFAULT_VALUE, clues_used) / DEFAULT_VALUE)


def struck_out(card: Card, clues_used: int) -> list[int]:
    return [clue for clue in card.clues[:clues_used] if isinstance(clue, int)]


def buy_clue(card: Card, clues_used: int, wanted: int | None) -> int:
    """How many clues are used after buying clue `wanted`, or the next. No clue is sold twice."""
    wanted = clues_used + 1 if wanted is None else wanted
    if wanted <= clues_used:
        return clues_used
    if not card.clues:
        raise NoClueLeft(gettext_noop("This question has no clues. That cost you nothing."), used=0)
    if clues_used == len(card.clues):
        message = gettext_noop("The clues are used up. That cost you nothing.")
        raise NoClueLeft(message, used=clues_used)
    if wanted > clues_used + 1:
        raise AlreadyMoved(gettext_noop("Ask for clue %(next)d first."), next=clues_used + 1)
    return wanted


def judge(card: Card, clues_used: int, choice: Answer) -> Verdict:
    """`choice` is a position or a text. A text that is none of the choices is a wrong answer."""
    return grade(card, choice, points_for(card.value, clues_used), struck_out(card, clues_used))


def rating(score: int, correct: int, answered: int, clues_used: int) -> Fraction:
    return Fraction(10 * score * correct, answered or 1) - clues_used
