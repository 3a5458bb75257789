"""Tells a table that lays out questions, choices or a key from a table of data in a question."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from trivia.formats.prose.lines.paragraphs import Paragraph
from trivia.formats.text import markup
from trivia.formats.text.styled import Span, Style, Styled

Cell = list[Paragraph]
Row = list[Cell]
Grid = list[Row]

_LABELLED = re.compile(r"[*✓]? ?\(?(?:\d{1,3}|[^\W\d_])(?:\)|\.(?!\d))|[☐☑☒]|\d{1,3}[ :-]+[A-H]$")
_LABEL = re.compile(r"\W?\(?(?:\w{0,8} ?\d{1,3}|[^\W\d_])[.):]?|[*•☐☑☒✓]")
_NUMBER = re.compile(r"(?:Q ?)?(\d{1,3})[.)]?")
_LETTERS = re.compile(r"[^\W\d_](?:[,; ]+[^\W\d_])*[.)]?")
_TICKS = set("xX×✓✔√☑☒")
_BLANKS = {"", "☐"}
_ANSWER = re.compile(r"(?:correct|answer|ans|key)\b", re.IGNORECASE)


def flattened(blocks: Sequence[Paragraph | Grid]) -> list[Paragraph]:
    """Turn each table into lines, or into one formatted table if it holds a question's data."""
    paragraphs: list[Paragraph] = []
    for at, block in enumerate(blocks):
        if isinstance(block, Paragraph):
            paragraphs.append(block)
            continue
        rows = [row for row in block if any(row)]
        # A question has text before its table, and its choices or its answer after it.
        if 0 < at < len(blocks) - 1 and _holds_data(rows):
            paragraphs.append(_as_markup(rows))
        else:
            paragraphs += [
                line
                for row in _with_keys_transposed(_ticks_as_headings(rows))
                for line in _lines(row)
            ]
    return paragraphs


def content(cell: Cell, separator: str = " ") -> Styled:
    return Styled.joined((line.styled.strip() for line in cell), separator)


def _texts(cells: Sequence[Cell]) -> list[str]:
    return [content(cell).text for cell in cells]


def _holds_data(rows: Grid) -> bool:
    """Whether the table is data, with no sign of questions, choices or answers in it."""
    if sum(sum(map(bool, row)) > 1 for row in rows) < 2:
        return False
    lines = [line.styled for row in rows for cell in row for line in cell]
    texts = [line.text.strip() for line in lines]
    first_column = _texts([next(filter(None, row)) for row in rows])
    return not (
        any(line.pictures for line in lines)
        or sum(bool(_LABELLED.match(text)) for text in texts) > 1
        or any(text.endswith("?") and " " in text for text in texts)
        or any(map(_ANSWER.match, texts))
        or "|a|b|" in f"|{'|'.join(first_column)}|".lower()
        or any(_is_key(*pair) for pair in pairwise(rows))
        or (_counts_up(first_column) and not all(re.search(r"\d", text) for text in texts[-2:]))
    )


def _counts_up(texts: list[str]) -> bool:
    """Whether the texts are consecutive numbers, apart from a first one that may be a heading."""
    found = [_NUMBER.fullmatch(text) for text in texts]
    numbers = [int(match[1]) for match in found if match]
    return len(numbers) > 1 and all(found[1:]) and all(b == a + 1 for a, b in pairwise(numbers))


def _is_key(above: Row, below: Row) -> bool:
    """Tell whether a row of questions' numbers stands over a row of their answers' letters."""
    answers = list(filter(None, _texts(below[1:])))
    are_letters = bool(answers) and all(map(_LETTERS.fullmatch, answers))
    return are_letters and _counts_up(list(filter(None, _texts(above))))


def _ticks_as_headings(rows: Grid) -> Grid:
    """Where answers are ticks in columns such as True and False, write each column's heading."""
    texts = [_texts(row) for row in rows]
    others = {
        at for row in texts[1:] for at, text in enumerate(row) if text not in _TICKS | _BLANKS
    }
    headings = {
        at: text[:20]
        for row in texts[:1]
        for at, text in enumerate(row)
        if text and at not in others
    }
    if len(headings) < 2 or not any(_TICKS.intersection(row) for row in texts[1:]):
        return rows

    def answer(at: int, cell: Cell) -> Cell:
        is_ticked = content(cell).text in _TICKS
        return [cell[0]._replace(styled=Styled(headings[at]))] if is_ticked else []

    return [
        [answer(at, cell) if at in headings else cell for at, cell in enumerate(row)]
        for row in rows[1:]
    ]


def _with_keys_transposed(rows: Grid) -> Iterator[Row]:
    """Turn a key that runs across the page into one that runs down it."""
    at = 0
    while at < len(rows):
        if at + 1 < len(rows) and _is_key(rows[at], rows[at + 1]):
            pairs = zip_longest(rows[at], rows[at + 1], fillvalue=Cell())
            yield from (list(pair) for pair in pairs if any(pair))
            at += 2
        else:
            yield rows[at]
            at += 1


def _lines(row: Row) -> list[Paragraph]:
    """Turn a row into lines. One-line cells share a line, and a label joins the next cell."""
    cells = [cell for cell in row if cell]
    if cells and all(len(cell) == 1 for cell in cells):
        return [cells[0][0]._replace(styled=Styled.joined(map(content, cells), "\t"))]
    lines: list[Paragraph] = []
    follows_label = False
    for first, *rest in cells:
        if follows_label:
            label = lines.pop()
            lines.append(label._replace(styled=content([label, first], "\t")))
        else:
            lines.append(first)
        follows_label = not (rest or follows_label) and bool(
            _LABEL.fullmatch(first.styled.text.strip())
        )
        lines += rest
    return lines


def _as_markup(rows: Grid) -> Paragraph:
    cells = [[content(cell) for cell in row] for row in rows]
    written = [[markup.formatted(cell).replace("|", r"\|") for cell in row] for row in cells]
    width = max(map(len, rows))
    # The header's width is the table's.
    written[0] += [""] * (width - len(written[0]))
    written.insert(1, ["---"] * width)
    text = "\n".join(f"| {' | '.join(row)} |" for row in written)
    losses = {loss for row in cells for cell in row for loss in cell.losses}
    spans = [Span(0, len(text), Style.MARKUP), *(Span(0, len(text), loss) for loss in losses)]
    return Paragraph(next(filter(None, rows[0]))[0].where, Styled(text, tuple(spans)))
