"""Decides how a sheet's answer column marks the right choice, once for all of its rows."""

from typing import NamedTuple

from trivia.formats.records import Undecided
from trivia.formats.sheets.answers.matching import Item, Positions, is_further, marked, numbers_in
from trivia.rules.errors import gettext_noop

# The values of `--answer-is`. A "number" counts from 1, and an "index" counts from 0.
WAYS = ("text", "letter", "number", "index")
# A fifth way: the answer cell is a further choice, and the choice cells hold only wrong ones.
FURTHER = "further"
# A second way that fits this share of the best way's rows may be the true one, hidden by typos.
CLOSE_SHARE = 0.75


class Alternative(NamedTuple):
    """A way that fits nearly as many rows as the best, and would make other choices right."""

    way: str
    fits: int
    # `disputed` is the first item on which the two ways disagree. The best way marks the choice
    # `taken` in that item, and this way marks `other`.
    disputed: int
    taken: int
    other: int
    # This is the index of the first item that only the best way fits.
    misfit: int


class Decision(NamedTuple):
    """The way to read the answer column, and a close second to warn of."""

    way: str
    alternative: Alternative | None = None


def decide(items: list[Item], answer_is: str = "", first_number: int | None = None) -> Decision:
    """Pick the way that fits the most rows. `first_number` is 0 or 1, if the sheet says which."""
    if answer_is and answer_is != "text":
        return Decision(answer_is)
    counting, is_mixed = _counting_way(items, first_number)
    ways = ["text"] if answer_is else [counting, "letter", "text"]
    found = {way: marked(items, way) for way in ways}
    fits = {way: sum(map(bool, found[way])) for way in ways}
    if is_mixed and not answer_is:
        fits[counting] = max(fits[counting], sum(map(bool, marked(items, "index"))))
    if first_number is not None and 2 * fits.get(counting, 0) > len(items):
        return Decision(counting)
    best = max(ways, key=fits.__getitem__)
    if 2 * fits[best] <= len(items) and sum(map(is_further, items)) > fits[best]:
        return Decision(FURTHER)
    if not fits[best]:
        return Decision("text")
    if best == counting and is_mixed:
        raise Undecided(
            gettext_noop(
                "The answer column has both a 0 and a number as high as the count of choices. "
                "Say how it counts: --answer-is number (from 1) or --answer-is index (from 0)."
            )
        )
    differing = [(a, b) for a, b in zip(found[best], found["text"], strict=True) if a != b]
    # A mix of letters and texts is only a careless file, unless the two ways contradict each other.
    # Numbers are always ambiguous, because the answers of a maths quiz are numbers too.
    if fits[best] == fits["text"] and any(best == counting or all(pair) for pair in differing):
        raise Undecided(
            gettext_noop(
                "The answer column fits the choices’ text as well as their position, and the two "
                "disagree. Say which it holds: --answer-is text or --answer-is %(way)s."
            ),
            way=best,
        )
    alternatives = (_close_alternative(found[best], found[way], way) for way in ways if way != best)
    return Decision(best, next(filter(None, alternatives), None))


def _close_alternative(
    best: list[Positions], other: list[Positions], way: str
) -> Alternative | None:
    """Report a close second, because one typo in a maths quiz can make the wrong way fit best."""
    most, fits = sum(map(bool, best)), sum(map(bool, other))
    if fits < min(most - 1, CLOSE_SHARE * most):
        return None
    rows = list(enumerate(zip(best, other, strict=True)))
    disputed = next((at for at, (a, b) in rows if len(a) == len(b) == 1 and a != b), None)
    misfit = next((at for at, (a, b) in rows if a and not b), None)
    if disputed is None or misfit is None:
        return None
    return Alternative(way, fits, disputed, best[disputed][0], other[disputed][0], misfit)


def _counting_way(items: list[Item], first_number: int | None) -> tuple[str, bool]:
    """Return "number" or "index", and whether the rows give evidence for both."""
    if first_number is not None:
        return ("number" if first_number else "index"), False
    if not any(0 in numbers_in(item.answer) for item in items):
        return "number", False
    is_mixed = must_count_from_1(items)
    return ("number" if is_mixed else "index"), is_mixed


def must_count_from_1(items: list[Item]) -> bool:
    """Whether an answer equals its row's count of choices, which rules out counting from 0."""
    return any(
        max(at for at, choice in enumerate(item.choices, 1) if choice) in numbers_in(item.answer)
        for item in items
    )


def has_numeric_choices(items: list[Item]) -> bool:
    """Whether most rows have a number as a choice, so that an answer of 2 may mean that number."""
    return 2 * sum(any(map(str.isdecimal, item.choices)) for item in items) > len(items)
