"""Laying a quiz out for print: worksheets in two orders, and a pub answer sheet."""

import hashlib
from collections.abc import Sequence
from itertools import count
from random import Random
from string import ascii_lowercase
from typing import NamedTuple, TypeVar

from trivia.rules.questions import Card
from trivia.rules.rooms import pub_quiz

# Some choices have only one order, such as True and False, so the search for another must end.
_RESHUFFLES = 20
CODE_LENGTH = 4

# A question, after the section heading that it starts, if any.
Entry = tuple[str, Card]
_T = TypeVar("_T")


class Item(NamedTuple):
    # A slide has no number.
    number: int | None
    card: Card

    @property
    def points(self) -> int:
        return self.card.value if self.card.kind.is_scored else 0

    @property
    def choices(self) -> list[tuple[str, str]]:
        """Each choice after its letter. The letters are small, as capitals name the versions."""
        return list(zip(ascii_lowercase, self.card.kind.shown, strict=False))

    @property
    def key(self) -> list[tuple[str, str]]:
        """Each line of the right answer, after its letter if it has one."""
        lines = self.card.kind.key_lines()
        return [("" if at is None else ascii_lowercase[at], text) for text, at in lines]


class Section(NamedTuple):
    title: str
    items: list[Item]

    @property
    def points(self) -> int:
        return sum(item.points for item in self.items)


class Sheet(NamedTuple):
    sections: list[Section]

    @property
    def points(self) -> int:
        return sum(section.points for section in self.sections)

    @property
    def code(self) -> str:
        """A checksum that is printed on a worksheet and its key, to show that they match."""
        cards = [item.card for section in self.sections for item in section.items]
        # A dealt question has the page's language, which changes nothing on the key.
        printed = [
            (card.text, card.picture, card.value, card.kind.in_language("").to_json())
            for card in cards
        ]
        return hashlib.sha256(ascii(printed).encode()).hexdigest()[:CODE_LENGTH].upper()


def version_a(entries: Sequence[Entry]) -> Sheet:
    """The questions in the author's order, with their choices as they were dealt."""
    return _numbered(_sections(entries))


def version_b(entries: Sequence[Entry], seed: str) -> Sheet:
    """The same questions in another order, with their choices in another order too."""
    reshuffled = [
        (heading, _reshuffled(card, Random(f"{seed}/choices/{at}")))
        for at, (heading, card) in enumerate(entries)
    ]
    rng = Random(f"{seed}/questions")
    return _numbered([(title, _reordered(cards, rng)) for title, cards in _sections(reshuffled)])


def answer_sheet(title: str, entries: Sequence[Entry]) -> Sheet:
    """It has the sections and the numbers that a pub quiz's room gives the questions."""
    outline = [(heading, card.kind.is_answered) for heading, card in entries]
    sections = []
    for section in pub_quiz.sections_of(title, outline):
        cards = [entries[round - 1][1] for round in section.rounds]
        asked = enumerate((card for card in cards if card.kind.is_answered), start=1)
        sections.append(Section(section.title, [Item(*each) for each in asked]))
    return Sheet(sections)


def _sections(entries: Sequence[Entry]) -> list[tuple[str, list[Card]]]:
    sections: list[tuple[str, list[Card]]] = []
    for heading, card in entries:
        if heading or not sections:
            sections.append((heading, []))
        sections[-1][1].append(card)
    return sections


def _numbered(sections: list[tuple[str, list[Card]]]) -> Sheet:
    numbers = count(1)

    def item(card: Card) -> Item:
        return Item(next(numbers) if card.kind.is_answered else None, card)

    return Sheet([Section(title, list(map(item, cards))) for title, cards in sections])


def _reshuffled(card: Card, rng: Random) -> Card:
    """A copy whose key has other letters if it can, or else whose choices have moved."""
    best = card
    for _ in range(_RESHUFFLES):
        copy = card.reshuffled(rng)
        if _key_positions(copy) != _key_positions(card):
            return copy
        if copy.kind.shown != card.kind.shown:
            best = copy
    return best


def _key_positions(card: Card) -> list[int | None]:
    return [line.position for line in card.kind.key_lines()]


class _Run(NamedTuple):
    """A slide may be a text for all the questions up to the next slide, so they stay together."""

    # The slides, and the question straight after them.
    opening: list[Card]
    others: list[Card]

    @property
    def awaits_question(self) -> bool:
        return bool(self.opening) and not self.opening[-1].kind.is_answered


def _reordered(cards: list[Card], rng: Random) -> list[Card]:
    runs = [_Run([], [])]
    for card in cards:
        if runs[-1].awaits_question:
            runs[-1].opening.append(card)
        elif card.kind.is_answered:
            runs[-1].others.append(card)
        else:
            runs.append(_Run([card], []))
    # A slide may welcome the reader or say "Part 2", so slides move only if nothing else can.
    if any(len(run.others) > 1 for run in runs):
        runs = [_Run(run.opening, _all_moved(run.others, rng)) for run in runs]
    else:
        end = len(runs) - runs[-1].awaits_question
        runs[1:end] = _all_moved(runs[1:end], rng)
    return [card for run in runs for card in (*run.opening, *run.others)]


def _all_moved(items: list[_T], rng: Random) -> list[_T]:
    """A random order that leaves nothing in its place, unless it is alone (Sattolo's shuffle)."""
    moved = list(items)
    for at in range(1, len(moved)):
        other = rng.randrange(at)
        moved[at], moved[other] = moved[other], moved[at]
    return moved
