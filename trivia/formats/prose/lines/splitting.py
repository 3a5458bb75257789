"""Splits a line that holds several choices, or a question and its answer."""

import re
from collections.abc import Iterator
from itertools import pairwise, zip_longest

from trivia.formats.prose.lines import labels, vocabulary
from trivia.formats.prose.lines.labels import Part, Role
from trivia.formats.prose.lines.paragraphs import Paragraph
from trivia.formats.text.styled import Style

MAX_LINE = 3000

_LETTER = re.compile(
    rf"(?<=\s)(?:[*+✓✔] ?)?(?P<open>[(\[]?)(?P<label>{labels.LETTER})"
    r"(?P<end>[.)\]:）．、])(?!\w\.)",
    re.IGNORECASE,
)
_BOX = re.compile(r"(?<=\s)[☐☑☒□■](?=\s?\w)")
_ANSWER = re.compile(
    rf"(?:(?<=[?.!)\t])\s*+|(?<=\s)\s++|(?<=\s)(?=(?-i:[A-Z])\w++\s?:\s*+\w$))"
    rf"(?:[-–—]\s)?[(\[]?(?:{vocabulary.ANSWER})\s?:\s*+\S",
    re.IGNORECASE,
)
_SHORT_ANSWER = re.compile(r"(?<=\?\s)A:\s")
_MAY_SPLIT = re.compile(rf"\S\s++\W{{0,3}}{labels.LETTER}[.)\]:）．、]|[:☐☑☒□■]", re.IGNORECASE)


def parts(paragraphs: list[Paragraph]) -> list[Part]:
    """Read each paragraph's label, first splitting those that hold several parts."""
    whole = [labels.read(each) for each in paragraphs]
    found: list[Part] = []
    was_split = False
    for part, following in zip_longest(whole, whole[1:]):
        cuts = _cuts(part, following, was_split)
        was_split = bool(cuts)
        found += _pieces(part.paragraph, cuts) if cuts else [part]
    return found


def _pieces(paragraph: Paragraph, cuts: list[int]) -> Iterator[Part]:
    for start, end in pairwise([0, *cuts, len(paragraph.styled.text)]):
        piece = paragraph.styled[start:end]
        yield labels.read(
            Paragraph(paragraph.where, piece.strip()) if start else paragraph._replace(styled=piece)
        )


def _cuts(part: Part, following: Part | None, was_split: bool) -> list[int]:
    """Return the positions in the line at which a further choice or the answer starts."""
    styled = part.paragraph.styled
    if (
        part.role in {Role.ANSWER, Role.SOLUTION, Role.EXPLANATION}
        or len(styled.text) > MAX_LINE
        or not _MAY_SPLIT.search(styled.text, part.start)
    ):
        return []
    text = styled.text
    for start, end, style in styled.spans:
        if style in (Style.CODE, Style.MARKUP):
            text = text[:start] + "x" * (end - start) + text[end:]
    answer = _ANSWER.search(text, part.start + 1)
    text = text[: answer.start()] if answer else text
    next_label = following.label if following and following.role is Role.LETTER else ""
    # A task box holds one choice, even if that reads "a: 1, b: 2".
    is_task = "[" in part.signs
    cuts = [] if is_task else _letter_cuts(part, text, labels.positions(next_label), was_split)
    cuts = cuts or [box.start() for box in _BOX.finditer(text, part.start + 1)]
    answer = answer or (None if cuts else _SHORT_ANSWER.search(text))
    return [*cuts, answer.start()] if answer else cuts


def _letter_cuts(part: Part, text: str, below: tuple[int, ...], was_split: bool) -> list[int]:
    """Return where lettered choices start. `below` is the position of the next line's letter."""
    is_choice = part.role is Role.LETTER
    last = labels.positions(part.label)[0] if is_choice else -1
    punctuation = part.punctuation if is_choice else None
    cuts, are_wide = [], True
    for found in _LETTER.finditer(text, part.start + 1):
        before = text[: found.start()]
        is_wide = before.endswith(("\t", "  ", "\t "))
        position = next(iter(labels.positions(found["label"].lower())), -1)
        # Choices in two columns may run down the page: a and c, then b and d.
        is_next = position == last + 1 or (is_wide and 0 <= last < position <= last + 3)
        may_start = last >= 0 or is_wide or before.rstrip().endswith((*"?:.…_？",))
        if is_next and may_start and punctuation in {None, found["open"] + found["end"]}:
            if position in below:
                return []
            cuts.append(found.start())
            last, punctuation = position, found["open"] + found["end"]
            are_wide &= is_wide
    count = len(cuts) + is_choice
    # A lone letter with a stop after one space is more often an initial: "D. Michael E. Porter".
    is_sure = are_wide or punctuation != "." or count > 2 or was_split or last + 1 in below
    return cuts if is_sure and (count > 1 or 1 in below) else []
