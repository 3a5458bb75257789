"""Reads a row's choices and answer, whether they have a cell each or share one."""

import re
from string import ascii_uppercase

from trivia.formats.prose import cells as prose_cells
from trivia.formats.prose.lines.marks import MAX_CHOICE, unticked
from trivia.formats.sheets import details
from trivia.formats.sheets.answers.matching import LABELLED, READERS, Item, is_mark
from trivia.formats.sheets.layout.columns import Layout
from trivia.formats.tables.table import ListCell
from trivia.formats.text.styled import Styled

MAX_LIST = 5000

# This matches one element of a JSON or Python list that a program wrote into a cell.
_LISTED = re.compile(r"""\s*(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|([^,"'\s]+))\s*(?:,|$)""")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|(.))")
_STARRED = re.compile(r"(?is)\*(?!\*)\s*(.*[^*])|([^*].*?) ?(?:\*|\(correct\))|\*\*(.+)\*\*")
_MAY_BE_TICKED = re.compile(r"[✓✔✅☑]|(?i:correct)\)")


class Choices:
    """Reads the choices and the answer from each row of one layout."""

    def __init__(self, layout: Layout) -> None:
        slots = layout.choice_slots()
        self.counts_from_0 = 0 in slots
        first = 0 if self.counts_from_0 else 1
        # The caller pads each row with an empty cell, so a missing column can be read at index -1.
        self._columns = [slots.get(n, -1) for n in range(first, max(slots, default=0) + 1)]
        self._answers = layout.having("answer")
        self._lists = {
            at: _separator(layout.values(at)) for at in layout.having("choice_list", "wrong_list")
        }
        self.are_all_wrong = not layout.having("choice", "choice_list") and bool(
            slots or self._lists
        )
        self._are_ticked = len(self._answers) == len(self._columns) > 1 and not self.are_all_wrong
        # When ticks or stars mark the right choice, `read` turns them into answer letters.
        self.gives_letters = self._are_ticked or not self._answers
        # Beside an answer column, a star may be part of a choice, unless most rows have one.
        rows = (row.cells + [""] * (layout.width + 1) for row in layout.sample)
        twice = sum(_unmarked(item, stars=True) is not item for item in map(self._read, rows))
        self._has_stars = 2 * twice > max(len(layout.sample), 2)

    def read(self, cells: list[str]) -> Item:
        return _unmarked(self._read(cells), stars=self._has_stars)

    def _read(self, cells: list[str]) -> Item:
        choices = [cells[at] for at in self._columns]
        for at, separator in self._lists.items():
            choices += _unpacked(cells[at], separator)
        if not self._answers:
            return starred(choices)
        if self._are_ticked:
            marks = [cells[at] for at in self._answers]
            ticked = _letters([bool(details.flag(mark)) for mark in marks])
            return Item(choices, ticked if any(choices) else marks[0])
        answer = cells[self._answers[0]]
        if len(self._answers) > 1:
            answer = ListCell("\n".join(dict.fromkeys(filter(None, self.answers(cells)))))
        if not self.are_all_wrong and choices and LABELLED.match(choices[0]):
            return _unlabelled(choices, answer)
        return Item(choices, answer)

    def answers(self, cells: list[str]) -> list[str]:
        return [cells[at] for at in self._answers]


def in_question(question: str, answer: str) -> tuple[str, Item] | None:
    """Split off the choices that a question's cell holds, if the answer can mean one of them."""
    if not (found := prose_cells.split(question)):
        return None
    item = _unmarked(Item(found[1], answer), stars=False) if answer else starred(found[1])
    is_meant = is_mark(item.answer) or any(read(item) for read in READERS.values())
    return (found[0], item) if is_meant else None


def starred(choices: list[str]) -> Item:
    """Read a row that has no answer column, where a star marks the right choice: "*Paris"."""
    bare = [_without_mark(choice, stars=True) for choice in choices]
    return Item(bare, _letters([new != old for new, old in zip(bare, choices, strict=True)]))


def _without_mark(choice: str, *, stars: bool) -> str:
    if len(choice) >= MAX_CHOICE:
        return choice
    if _MAY_BE_TICKED.search(choice) and (bare := unticked(Styled(choice)).text) != choice:
        return bare
    match = _STARRED.fullmatch(choice) if stars else None
    return match[1] or match[2] or match[3] if match else choice


def _unmarked(item: Item, *, stars: bool) -> Item:
    """Take off the marks that say again what the answer says, since players would see them."""
    choices, answer = item
    bare = [_without_mark(choice, stars=stars) for choice in choices]
    if bare == choices:
        return item
    marked = [at for at, choice in enumerate(choices) if choice != bare[at]]
    plain = Item(bare, bare[choices.index(answer)] if answer in choices else answer)
    return plain if any(sorted(read(plain)) == marked for read in READERS.values()) else item


def _letters(marks: list[bool]) -> str:
    return ",".join(letter for letter, mark in zip(ascii_uppercase, marks, strict=False) if mark)


def _unlabelled(choices: list[str], answer: str) -> Item:
    """Strip the letters from "A) Paris", "B) Rome", because games shuffle the choices."""
    bare = []
    for at, choice in enumerate(choices):
        match = LABELLED.match(choice)
        if choice and not (match and ord(match[1].lower()) == ord("a") + at):
            return Item(choices, answer)
        bare.append(match[2] if match else "")
    # With only two choices the letters may be initials, as in "A. Lincoln" and "B. Franklin".
    if sum(map(bool, bare)) < 3 and ")" not in choices[0][:3]:
        return Item(choices, answer)
    return Item(bare, bare[choices.index(answer)] if answer in choices else answer)


def _separator(cells: list[str]) -> str:
    for separator in ("\n", "|", ";", ", ", ",", " / "):
        if sum(separator in cell for cell in cells) > len(cells) / 2:
            return separator
    return "|"


def _unpacked(cell: str, separator: str) -> list[str]:
    cell = cell[:MAX_LIST]
    if cell.startswith("[") and cell.endswith("]"):
        inner, parts, at = cell[1:-1].strip(), [], 0
        while at < len(inner) and (match := _LISTED.match(inner, at)):
            parts.append(_ESCAPE.sub(_unescaped, match[1] or match[2] or match[3] or "").strip())
            at = match.end()
        if at == len(inner):
            return parts
        cell = inner
    return [part.strip() for part in cell.split(separator)]


def _unescaped(match: re.Match[str]) -> str:
    return chr(int(match[1], 16)) if match[1] else {"n": "\n", "t": "\t"}.get(match[2], match[2])
