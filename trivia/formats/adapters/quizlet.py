"""Reads cards as Quizlet exports them: unquoted, with any sign between their two sides."""

import re
from collections import Counter
from collections.abc import Iterator

from trivia.formats import messages
from trivia.formats.tables import delimited
from trivia.formats.tables.table import Row, Table, TableBuilder
from trivia.formats.text import lines
from trivia.rules.errors import BadInput, gettext_noop

NAME = "list of cards"
SAMPLE = 20_000
# A text is a list of cards, and not prose, if this share of its lines has the separator.
MOST = 0.8

_SIGNS = re.compile(r"[-=:|>~#*@/;+<%$&^]{2,9}|→")
# In a sentence, a comma or a semicolon has a space after it.
_STRICT = ("\t", r"(?<!;);(?![ ;])", r",(?! |\d{3}\b)", r"\|")
_LOOSE = (" - ", " – ", " — ", " = ", "=", ": ", ":", "; ")
_TWICE = gettext_noop("It has “%(sign)s” more than once, so its two sides are not clear.")
_NONE = gettext_noop("It has no “%(sign)s” between two sides.")

Card = tuple[int, str]


def read(text: str) -> tuple[Table, str] | None:
    """Return the cards and the sign between their sides, or None if the text is not such a list."""
    sample = text[:SAMPLE]
    runs = Counter(_SIGNS.findall(sample)).most_common(3)
    signs = [re.escape(sign) for sign, _ in runs]
    ways = [("\n\n", each) for each in ("\t", *signs)]
    ways += [("\n", each) for each in (*_STRICT[:3], *signs, _STRICT[3], *_LOOSE)]
    if "\n" not in sample.strip():
        ends = [*(sign for sign, _ in runs), ";"]
        ways = [(end, each) for end in ends for each in ("\t", *signs, *_STRICT[2:], *_LOOSE)]
    for end, between in ways:
        pattern = re.compile(between)
        cards = [card for _, card in _cards(sample, end)]
        if _fits(cards[: -1 if len(text) > SAMPLE else None], pattern, is_block=end == "\n\n"):
            sign = pattern.findall(sample)[0]
            return _table(text, end, pattern, sign), sign
        is_table = sum(bool(pattern.search(card)) for card in cards) >= MOST * len(cards)
        if end == "\n" and between in _STRICT and is_table:
            break
    return None


def _cards(text: str, end: str) -> Iterator[Card]:
    if end == "\n":
        yield from ((line.number, line.text) for line in lines.non_blank(text))
        return
    cards = filter(str.strip, text.split(end))
    yield from enumerate((card.strip("\n") for card in cards), 1)


def _fits(cards: list[str], between: re.Pattern[str], *, is_block: bool) -> bool:
    """Whether the sign splits most of the cards into exactly two sides."""
    split = [[side.strip() for side in between.split(card)] for card in cards]
    whole = [sides for sides in split if len(sides) > 1 and all(sides[:2])]
    once = sum(len(sides) == 2 for sides in whole)
    if once < 2 or len(whole) < MOST * len(cards) or 2 * once <= len(cards):
        return False
    if is_block:
        return once == len(cards) and not any("\n" in sides[0] for sides in whole)
    # In a quiz with "Answer: Lima" on each line, the same word always comes before the sign.
    [(_, repeats)] = Counter(sides[0].rsplit(None, 1)[-1] for sides in whole).most_common(1)
    return between.pattern not in _LOOSE or 2 * repeats <= len(whole)


def _table(text: str, end: str, between: re.Pattern[str], sign: str) -> Table:
    table, builder = (
        Table(place=messages.LINE if end == "\n" else messages.QUESTION),
        TableBuilder(),
    )
    table.is_cards = sign not in delimited.DELIMITERS
    for number, card in _cards(text, end):
        sides = [side.strip() for side in between.split(card, 2)]
        reason = {1: _NONE, 3: _TWICE}.get(len(sides))
        builder.count(sides)
        problem = BadInput(reason, sign=sign.strip() or sign) if reason else None
        table.rows.append(Row(number, sides[:2], problem))
    return table
