"""Reads HTML's emphasis, code, lists, tables and LaTeX as styled text."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from trivia.formats.text import markup
from trivia.formats.text.html_tokens import BLOCKS, Tag, unescape
from trivia.formats.text.styled import Style, Styled

MAX_SPAN = 20
MAX_LIST_DEPTH = 5

# The last `$$` must not start a word, as it does in "$$a or $$b".
MATHS = re.compile(
    r"\\\((?>[^\\]|\\[^()])++\\\)|\\\[(?>[^\\]|\\[^\[\]])++\\\]"
    r"|\$\$(?P<dollars>\s*+[^$]++)\$\$(?!\w)|\[tex\](?P<tex>(?>(?!\[/?tex\]).)++)\[/tex\]",
    re.DOTALL,
)
_STYLES = {
    **dict.fromkeys(("b", "strong"), Style.BOLD),
    **dict.fromkeys(("i", "em"), Style.ITALIC),
    **dict.fromkeys(("u", "ins"), Style.UNDERLINE),
    **dict.fromkeys(("code", "tt", "kbd", "samp", "pre"), Style.CODE),
    "sub": Style.SUBSCRIPT,
    "sup": Style.SUPERSCRIPT,
}
_CSS = {
    r"font-weight: ?(?:bold|[6-9]00)": Style.BOLD,
    r"font-style: ?italic": Style.ITALIC,
    r"text-decoration(?:-line)?: ?underline": Style.UNDERLINE,
    r"vertical-align: ?sub": Style.SUBSCRIPT,
    r"vertical-align: ?super": Style.SUPERSCRIPT,
}
_LABELS = {
    "a": tuple("abcdefghijklmnopqrstuvwxyz"),
    "i": ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"),
}
_LIST_TYPES = {"lower-alpha": "a", "upper-alpha": "A", "lower-roman": "i", "upper-roman": "I"}
_SPACES = re.compile(r"[ \t\r\n\f]+")
_BREAK = Styled("\n")


def styles_of(tag: Tag) -> set[Style]:
    styles = {_STYLES[tag.name]} if tag.name in _STYLES else set()
    if "style" in tag.rest and tag.name in {"span", "font", "p", "div", "b"}:
        css = tag.attributes.get("style", "").lower()
        styles |= {style for rule, style in _CSS.items() if re.search(rf"(?<![\w-]){rule}", css)}
        # Google Docs wraps whatever is copied from it in a <b> that is not bold.
        if re.search("font-weight: ?normal", css):
            styles.discard(Style.BOLD)
    return styles


def read(tokens: Iterable[str | Tag], *, keeps_lines: bool) -> Styled:
    builder = _Builder(keeps_lines)
    for token in tokens:
        if isinstance(token, str):
            builder.write(token)
        else:
            builder.tag(token)
    builder.end_table()
    return _finished(builder.parts)


def with_maths(text: str) -> Styled:
    """Style a text that has no tags, but may have LaTeX."""
    return _prose(Styled(text))


def literal(text: str) -> Styled:
    """Style a text so that it reads the same when it is formatted."""
    return _with_bullets_escaped(Styled(_indented(text)))


@dataclass
class _List:
    # This is "" for bullets, and otherwise what HTML calls the type: 1, a, A, i or I.
    numbering: str
    number: int

    def next_marker(self) -> str:
        self.number += 1
        labels = _LABELS.get(self.numbering.lower(), ())
        if not 0 < self.number <= len(labels):
            return f"{self.number}. " if self.numbering else "- "
        label = labels[self.number - 1]
        return f"{label.upper() if self.numbering.isupper() else label}. "


@dataclass
class _Table:
    # Each cell's row, its column, and its first place among the builder's parts.
    cells: list[tuple[int, int, int]] = field(default_factory=list)
    row: int = 0
    column: int = 0
    # For each column, the first row that no cell from above reaches into.
    free_from: Counter[int] = field(default_factory=Counter)
    depth: int = 1

    def add_cell(self, tag: Tag, start: int) -> None:
        width, height = (min(_number(tag, name), MAX_SPAN) or 1 for name in ("colspan", "rowspan"))
        while self.free_from[self.column] > self.row:
            self.column += 1
        self.cells.append((self.row, self.column, start))
        for _ in range(width):
            self.free_from[self.column] = self.row + height
            self.column += 1

    def written(self, parts: list[Styled]) -> str:
        rows: dict[int, dict[int, str]] = defaultdict(dict)
        ends = [*(start for _, _, start in self.cells[1:]), len(parts)]
        for (row, column, start), end in zip(self.cells, ends, strict=True):
            cell = Styled.joined(parts[start:end]).strip()
            cell = _finished([Styled(cell.text.replace("\n", " "), cell.spans)])
            rows[row][column] = " ".join(markup.formatted(cell).split()).replace("|", r"\|")
        head, *body = ([row.get(at, "") for at in range(max(row) + 1)] for row in rows.values())
        width = max(map(len, (head, *body)))
        lines = (head + [""] * (width - len(head)), ["---"] * width, *body)
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)


class _Builder:
    def __init__(self, keeps_lines: bool) -> None:
        self.keeps_lines = keeps_lines
        self.parts: list[Styled] = []
        self.open: dict[str, list[set[Style]]] = defaultdict(list)
        self.styles: Counter[Style] = Counter()
        self.lists: list[_List] = []
        self.marker = ""
        self.table: _Table | None = None

    @property
    def is_mid_line(self) -> bool:
        return bool(self.parts) and not self.parts[-1].text.endswith("\n")

    def write(self, text: str) -> None:
        if not self.open["pre"]:
            lines = text.split("\n") if self.keeps_lines else [text]
            text = "\n".join(_SPACES.sub(" ", line) for line in lines)
            if not self.is_mid_line or self.parts[-1].text.endswith(" "):
                text = text.lstrip(" \n")
        if text and self.marker:
            self.parts.append(Styled.of(self.marker, Style.MARKUP))
            self.marker = ""
        if text:
            self.parts.append(Styled.of(unescape(text).replace("\r\n", "\n"), *+self.styles))

    def tag(self, tag: Tag) -> None:
        if tag.name == "br" or (tag.name in BLOCKS and self.is_mid_line):
            self.parts.append(Styled.of("\n", *+self.styles) if tag.name == "br" else _BREAK)
        if not tag.is_end:
            self.open[tag.name].append(styles_of(tag))
            self.styles.update(self.open[tag.name][-1])
        elif self.open[tag.name]:
            self.styles.subtract(self.open[tag.name].pop())
        if tag.name in {"ol", "ul", "li"}:
            self._list(tag)
        elif tag.name in {"table", "tr", "td", "th"}:
            self._table(tag)

    def _list(self, tag: Tag) -> None:
        if tag.name == "li":
            if self.lists and not tag.is_end:
                indent = "   " * min(len(self.lists) - 1, MAX_LIST_DEPTH)
                self.marker = indent + self.lists[-1].next_marker()
        elif not tag.is_end:
            named = (sign for name, sign in _LIST_TYPES.items() if name in tag.rest)
            numbering = next(named, tag.attributes.get("type") or "1") * (tag.name == "ol")
            self.lists.append(_List(numbering, _number(tag, "start") - 1))
        elif self.lists:
            self.lists.pop()
            self.marker = ""
            # Without an empty line, the text that follows would join the last item.
            self.parts += [] if self.lists else [_BREAK]

    def _table(self, tag: Tag) -> None:
        if self.table is None:
            self.table = _Table() if tag.name == "table" and not tag.is_end else None
        elif tag.name == "table":
            self.table.depth += -1 if tag.is_end else 1
            if not self.table.depth:
                self.end_table()
        elif self.table.depth > 1 or tag.is_end:
            self.write(" ")
        elif tag.name == "tr":
            self.table.row, self.table.column = self.table.row + 1, 0
        else:
            self.table.add_cell(tag, len(self.parts))

    def end_table(self) -> None:
        table, self.table = self.table, None
        # A table of one column is only a frame around paragraphs.
        if table and any(column for _, column, _ in table.cells):
            written = Styled.of(table.written(self.parts), Style.MARKUP)
            self.parts[table.cells[0][2] :] = [_BREAK, written, _BREAK, _BREAK]


def _number(tag: Tag, attribute: str) -> int:
    text = tag.attributes.get(attribute, "")
    return int(text) if text.isdecimal() and len(text) < 9 else 1


def _finished(parts: list[Styled]) -> Styled:
    pieces = []
    for outer, is_markup in Styled.joined(parts).strip().pieces(Style.MARKUP):
        for piece, is_code in [] if is_markup else outer.pieces(Style.CODE):
            pieces.append(_code(piece) if is_code else _prose(piece))
        pieces += [outer] * is_markup
    return Styled.joined(pieces)


def _code(piece: Styled) -> Styled:
    code = piece.text.replace("\xa0", " ")
    if "\n" not in code.strip():
        return Styled(code, piece.spans)
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    return Styled.of("\n".join(("", fence, code.strip("\n").rstrip(), fence, "")), Style.MARKUP)


def _prose(piece: Styled) -> Styled:
    text = _indented(piece.text)
    piece, parts, at = Styled(text, piece.spans), [], 0
    for found in MATHS.finditer(text):
        formula, start, end = found[0].replace("\xa0", " "), *found.span()
        # Moodle's older filter draws $$…$$ within the line, and people write it so.
        has_own_line = not (text[start - 1 : start].strip("\n") or text[end : end + 1].strip("\n"))
        if found["tex"] or (found["dollars"] and not (has_own_line and "\n" in text)):
            formula = rf"\({' '.join((found['tex'] or found['dollars']).split())}\)"
        parts += [_with_bullets_escaped(piece[at:start]), Styled.of(formula, Style.MARKUP)]
        at = end
    return Styled.joined([*parts, _with_bullets_escaped(piece[at:])])


def _indented(text: str) -> str:
    """Make indenting spaces non-breaking, since formatted text would drop them."""
    spaced = text.replace("\xa0", " ")
    return re.sub(r"(?<=\n) ++(?=\S)", lambda found: "\xa0" * len(found[0]), spaced)


def _with_bullets_escaped(piece: Styled) -> Styled:
    """Escape a line's opening + or -, which would become a bullet."""
    parts, at = [], 0
    for sign in re.finditer(r"(?<=\n)[-+](?= )|\A[-+](?= .*\n)", piece.text):
        parts += [piece[at : sign.start()], Styled.of("\\", Style.MARKUP)]
        at = sign.start()
    return Styled.joined([*parts, piece[at:]])
