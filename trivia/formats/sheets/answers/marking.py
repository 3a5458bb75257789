"""Tells a row's right choices from its wrong ones, once it is known how the sheet marks them."""

from collections.abc import Sequence
from typing import NamedTuple

from trivia.formats.checks import skipping
from trivia.formats.checks.truth_words import parse_truth
from trivia.formats.sheets.answers import matching
from trivia.formats.sheets.answers.answer_column import FURTHER
from trivia.formats.sheets.answers.matching import Item
from trivia.formats.tables.table import ListCell
from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.kinds import Choice, Order, Poll, Several, Typed
from trivia.rules.kinds.base import Kind
from trivia.rules.text import squeeze

_MISMATCH_ERRORS = {
    "text": skipping.NO_SUCH_CHOICE,
    "letter": skipping.NO_SUCH_LETTER,
    "number": gettext_noop("The answer “%(answer)s” is not the number of a choice, from 1."),
    "index": gettext_noop("The answer “%(answer)s” is not the number of a choice, from 0."),
    FURTHER: gettext_noop(
        "The answer “%(answer)s” is not a further choice, as it is in the other rows."
    ),
}
_NO_CHOICES = gettext_noop("It has no choices.")


class Marked(NamedTuple):
    """A row's kind, with its right and its wrong entries."""

    kind: type[Kind]
    right: Sequence[str]
    wrong: Sequence[str] = ()


def without_choices(question: str, answer: str, way: str, *, is_pair: bool) -> Marked:
    """Read a row that has only an answer: as true or false, or else as a typed answer."""
    if not answer:
        raise BadInput(skipping.NO_ANSWER)
    # In a list of pairs, "yes" may translate a word, and "F" may be fluorine.
    if (said := parse_truth(answer)) and not (is_pair and (len(answer) < 2 or " " not in question)):
        return Marked(Choice, [said.choices[0]], [said.choices[1]])
    if way not in {"text", FURTHER} and matching.is_mark(answer):
        raise BadInput(_NO_CHOICES)
    return Marked(Typed, [answer if isinstance(answer, ListCell) else _one_line(answer)])


def beside_wrong_choices(item: Item) -> Marked:
    """Read a row whose right answer has its own column, and whose choices are all wrong."""
    choices, answer = item
    if not answer:
        raise BadInput(skipping.NO_ANSWER)
    is_list = isinstance(answer, ListCell) and "\n" in answer
    return Marked(Several if is_list else Choice, [answer], choices)


def among_choices(kind: type[Kind], item: Item, way: str) -> Marked:
    """Read a row whose answer points at some of its choices.

    `kind` is the kind that the row names, which counts only if the answer agrees with it.
    """
    choices, answer = item
    if kind is Poll or (not answer and kind not in {Choice, Several}):
        return Marked(kind, _listed(choices))
    if not answer:
        raise BadInput(skipping.NO_ANSWER)
    if way == FURTHER and kind is Choice and matching.is_further(item):
        return Marked(Choice, [answer], choices)
    positions = matching.by_truth(item)
    if not positions and way != FURTHER:
        positions = matching.READERS[way](item)
    if not positions:
        raise BadInput(_MISMATCH_ERRORS[way], answer=squeeze(answer[:80]))
    right = [choices[at] for at in positions]
    wrong = [choice for at, choice in enumerate(choices) if at not in positions]
    if kind not in {Choice, Several} and not any(wrong):
        return Marked(kind, _listed(right))
    if len(right) == 1 and kind is not Several:
        return Marked(Choice, right, wrong)
    if kind is Order:
        raise BadInput(gettext_noop("Its answer does not give every item a place."))
    return Marked(Several, _listed(right), _listed(wrong))


def _listed(entries: Sequence[str]) -> list[str]:
    return [ListCell(_one_line(entry)) for entry in entries if entry]


def _one_line(cell: str) -> str:
    """Join a cell's lines. A one-line cell is not copied, as its class may mark a date."""
    return squeeze(cell) if len(cell.splitlines()) > 1 else cell
