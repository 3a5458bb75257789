"""Walks a Word document, and gives its lines and tables as a person sees them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from xml.etree.ElementTree import Element

from trivia.formats import budget
from trivia.formats.messages import Message, Place
from trivia.formats.prose.lines.paragraphs import Paragraph
from trivia.formats.prose.word import symbols, tables
from trivia.formats.prose.word.numbering import Numbering
from trivia.formats.prose.word.parts import Parts, is_on, too_big, value
from trivia.formats.prose.word.styles import Properties, Styles, is_shaded, own, setting
from trivia.formats.text.styled import OBJECT, Picture, Span, Style, Styled
from trivia.rules.errors import BadInput, gettext_noop

MAX_LINES = 100_000
PARAGRAPH = gettext_noop("paragraph %(number)d")

_EQUATION = BadInput(gettext_noop("It has a Word equation, which cannot be kept."))
_DRAWING = BadInput(gettext_noop("It has a drawing or a text box, which cannot be kept."))
_CHART = BadInput(gettext_noop("It has a chart, which cannot be kept."))
_EMBEDDED = BadInput(gettext_noop("It has an embedded object, which cannot be kept."))
_LINKED = BadInput(gettext_noop("Its picture is only linked to, and is not in the file."))
_SYMBOL = BadInput(gettext_noop("It has a sign from a symbol font, which cannot be kept."))
_STRUCK = BadInput(gettext_noop("Some of its text is struck out, which cannot be shown."))

_HIDDEN = gettext_noop("Hidden text is left out. The first is at %(where)s.")
_NOTES = gettext_noop("Comments and footnotes are left out. The first is at %(where)s.")
_CROPPED = gettext_noop(
    "Pictures that are cropped in Word are kept whole, so check what they show. "
    "The first is at %(where)s."
)
_BOXES = gettext_noop(
    "Text boxes are read where they are anchored, which may not be where they are shown. "
    "The first is at %(where)s."
)

_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "rt"}
_SHAPES = {"wsp", "wgp", "wpc", "group", "relIds"}
_LINK_STYLES = {"hyperlink", "followedhyperlink", "internet link"}

Block = Paragraph | tables.Grid
# A piece of text, with all that applies to the whole of it.
Piece = tuple[str, frozenset[Style | Picture | BadInput]]


@dataclass
class _Line:
    """A paragraph while it is being read."""

    properties: Properties
    pieces: list[Piece] = field(default_factory=list)
    # What floats beside the paragraph comes after its text, so that its number stays in front.
    floating: list[Piece] = field(default_factory=list)
    boxes: list[Element] = field(default_factory=list)


class Document:
    """A document's `blocks` in reading order, with `cautions` about what was left out."""

    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._styles = Styles(parts.styles, parts.document)
        self._numbering = Numbering(parts.numbering)
        self._count = 0
        self._follows_blank = False
        # The text before a deleted paragraph mark, which joins the next paragraph.
        self._carried: list[Piece] = []
        self.cautions: dict[str, Message] = {}
        self.blocks = list(self._blocks(parts.document))

    @property
    def _where(self) -> Place:
        return Place(PARAGRAPH, self._count + 1)

    def _caution(self, template: str) -> None:
        self.cautions.setdefault(template, Message(template, where=self._where))

    def _blocks(self, parent: Element, shading: Properties | None = None) -> Iterator[Block]:
        for child in _children(parent, "p", "tbl", "altChunk", "oMathPara"):
            if child.tag == "p":
                yield from self._paragraph(child, shading or {})
            elif child.tag == "tbl":
                yield [
                    [cell for each in _children(row, "tc") for cell in self._cells(each)]
                    for row in _children(child, "tr")
                    if row.find("trPr/del") is None
                ]
            else:
                yield from self._lines(
                    [_object(_EMBEDDED if child.tag == "altChunk" else _EQUATION)]
                )

    def _cells(self, cell: Element) -> list[tables.Cell]:
        """Return the cell, and an empty one for each further column that it is merged across."""
        shading = own(cell.find("tcPr"), ("shd",)) if is_shaded(cell.find("tcPr/shd")) else {}
        self._follows_blank = False
        paragraphs = tables.flattened(list(self._blocks(cell, shading)))
        self._follows_blank = False
        span = value(cell, "tcPr/gridSpan")
        return [paragraphs, *[[]] * (int(span) - 1 if span in set("23456789") else 0)]

    def _paragraph(self, paragraph: Element, shading: Properties) -> Iterator[Block]:
        direct = paragraph.find("pPr")
        style_id = value(direct, "pStyle")
        line = _Line(self._styles.of_paragraph(direct) | shading, self._carried)
        self._read_inline(paragraph, line)
        mark = self._styles.of_run(paragraph.find("pPr/rPr"), line.properties)
        is_deleted = any(
            each.tag in {"del", "moveFrom"} for each in paragraph.iterfind("pPr/rPr/*")
        )
        if is_deleted or (is_on(mark.get("vanish")) and not line.pieces):
            self._carried = line.pieces + line.floating
            return
        self._carried = []
        # A box beside text, or one with only a word or two, is likely to be part of a diagram.
        has_text = any(text.strip() for text, _styles in line.pieces + line.floating)
        boxes = [box for box in line.boxes if not has_text and len(_words(box)) > 3]
        line.floating += [_object(_DRAWING)] * (len(boxes) < len(line.boxes))
        if label := self._numbering.next_label(line.properties, style_id):
            # Word does not underline a number along with its paragraph.
            shown = self._styles.shown(mark | label.properties) & {Style.BOLD, Style.HIGHLIGHT}
            number = [(label.text, frozenset(shown)), (" ", frozenset())] if label.text else []
            line.pieces[:0] = [("  " * label.depth, frozenset()), *number]
        is_heading = setting(line.properties, "outlineLvl") not in {"", "9"}
        is_heading |= self._styles.name(style_id).startswith(("heading", "title"))
        yield from self._lines(line.pieces + line.floating, is_heading=is_heading)
        for box in boxes:
            self._caution(_BOXES)
            yield from self._blocks(box)

    def _lines(self, pieces: list[Piece], *, is_heading: bool = False) -> Iterator[Paragraph]:
        lines: list[list[Piece]] = [[]]
        for text, styles in pieces:
            first, *rest = text.split("\n")
            lines[-1].append((first, styles))
            lines += [[(each, styles)] for each in rest]
        for styled in map(_styled, lines):
            if is_filled := bool(styled.text.strip()):
                yield Paragraph(self._where, styled, self._follows_blank, is_heading)
                self._count += 1
                budget.spend(budget.TEXT, len(styled.text))
            self._follows_blank = not is_filled
        budget.check(budget.LINES, self._count)
        if self._count > MAX_LINES:
            raise too_big()

    def _read_inline(self, parent: Element, line: _Line, *, is_link: bool = False) -> None:
        for child in parent:
            if child.tag == "r":
                self._read_run(child, line, is_link=is_link)
            elif child.tag in {"oMath", "oMathPara"}:
                line.pieces.append(_object(_EQUATION))
            elif child.tag == "sdt" and (box := child.find("sdtPr/checkbox")) is not None:
                line.pieces.append(("☑" if is_on(box.find("checked")) else "☐", frozenset()))
            elif child.tag == "AlternateContent":
                self._read_inline(_alternative(child), line, is_link=is_link)
            elif child.tag not in _UNSEEN and child.find("sdtPr/showingPlcHdr") is None:
                self._read_inline(child, line, is_link=is_link or child.tag == "hyperlink")

    def _read_run(self, run: Element, line: _Line, *, is_link: bool) -> None:
        properties = self._styles.of_run(run.find("rPr"), line.properties)
        if is_on(properties.get("vanish")):
            if run.findtext("t", "").strip():
                self._caution(_HIDDEN)
            return
        # A link is blue and underlined, but marks no answer.
        if is_link or self._styles.name(value(run, "rPr/rStyle")) in _LINK_STYLES:
            properties = {
                key: each for key, each in properties.items() if key not in {"u", "color"}
            }
        styles = frozenset[Style | Picture | BadInput](self._styles.shown(properties))
        is_struck = is_on(properties.get("strike")) or is_on(properties.get("dstrike"))
        for each in run:
            for child in _alternative(each) if each.tag == "AlternateContent" else [each]:
                if text := _text(child, setting(properties, "rFonts", "ascii")):
                    loss = _SYMBOL if OBJECT in text else is_struck and text.strip() and _STRUCK
                    line.pieces.append((text, styles | {loss} if loss else styles))
                else:
                    self._read_other(child, line)

    def _read_other(self, child: Element, line: _Line) -> None:
        if child.tag in {"drawing", "pict", "object"}:
            is_floating = child.find("anchor") is not None or "absolute" in "".join(
                shape.get("style", "") for shape in child
            )
            if found := self._graphic(child, line):
                (line.floating if is_floating else line.pieces).append(_object(found))
        elif child.tag == "instrText" and (child.text or "").upper().split()[:1] == ["EQ"]:
            line.pieces.append(_object(_EQUATION))
        elif child.tag in {"footnoteReference", "endnoteReference", "commentReference"}:
            self._caution(_NOTES)
        elif child.tag == "ruby":
            self._read_inline(child, line)

    def _graphic(self, graphic: Element, line: _Line) -> Picture | BadInput | None:
        inside = {each.tag: each for each in _outside_boxes(graphic)}
        if "OLEObject" in inside:
            program = inside["OLEObject"].get("ProgID", "")
            return _EQUATION if program.startswith("Equation") else _EMBEDDED
        if "control" in inside or _is_rule(inside):
            return None
        if "txbxContent" in inside and inside.keys().isdisjoint(_SHAPES - {"wsp"}):
            line.boxes.append(inside["txbxContent"])
            return None
        image = inside.get("blip", inside.get("imagedata"))
        if image is None or not inside.keys().isdisjoint(_SHAPES):
            return _CHART if "chart" in inside else _DRAWING
        if any(edge != "0" for edge in inside.get("srcRect", Element("")).attrib.values()):
            self._caution(_CROPPED)
        alt = inside.get("docPr", image).get("descr") or inside.get("shape", image).get("alt", "")
        data = self._parts.picture(image.get("embed") or image.get("id", ""))
        return Picture(data, alt) if data else _LINKED


def _children(parent: Element, *tags: str) -> Iterator[Element]:
    """Yield the children with these tags, also from inside wrappers such as tracked insertions."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in _UNSEEN:
            yield from _children(child, *tags)


def _outside_boxes(parent: Element) -> Iterator[Element]:
    for child in parent:
        yield child
        if child.tag != "txbxContent":
            yield from _outside_boxes(child)


def _alternative(content: Element) -> Element:
    """Pick one of the two forms that Word stores: the first for a shape, the last for an emoji."""
    return content[0 if content.find("Choice/drawing") is not None else -1]


def _is_rule(inside: dict[str, Element]) -> bool:
    """Tell whether a shape is a plain line across the page."""
    if "rect" in inside:
        return inside["rect"].get("hr") == "t"
    height = inside.get("extent", Element("")).get("cy", "")
    has_arrow = any(
        inside[end].get("type", "none") != "none" for end in {"headEnd", "tailEnd"} & inside.keys()
    )
    # Heights are in 1/914,400 of an inch.
    return "wsp" in inside and height.isdecimal() and int(height[:9]) < 30_000 and not has_arrow


def _text(child: Element, font: str) -> str:
    if child.tag == "t":
        return symbols.shown((child.text or "").replace("\n", " "), font)
    if child.tag == "sym":
        return symbols.shown(chr(int(child.get("char", "F0FF"), 16)), child.get("font", font))
    if (box := child.find("ffData/checkBox")) is not None:
        state = box.find("checked")
        return "☑" if is_on(box.find("default") if state is None else state) else "☐"
    return _SIGNS.get(child.tag, "")


def _words(box: Element) -> list[str]:
    return " ".join("".join(each.itertext()) for each in box).split(maxsplit=4)


def _object(what: Picture | BadInput) -> Piece:
    return OBJECT, frozenset([what])


def _styled(pieces: list[Piece]) -> Styled:
    """Join the pieces into one text. Word splits runs at random, so equal styles are merged."""
    texts, spans, at = [], list[Span](), 0
    for styles, group in groupby(pieces, key=lambda piece: piece[1]):
        texts.append("".join(text for text, _styles in group))
        start, at = at, at + len(texts[-1])
        spans += [Span(start, at, style) for style in styles if at > start]
    return Styled("".join(texts), tuple(spans))
