"""LaTeX as MathML."""

import html
import re
import unicodedata
from contextlib import suppress
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

import nh3
from latex2mathml import commands
from latex2mathml.converter import convert_to_element

from trivia.rules.errors import gettext_noop
from trivia.rules.formatting import linear
from trivia.rules.formatting.rendered import CannotDraw

_MAX_DEPTH = 40
# A formula with more characters may not fit on a phone's button.
_MAX_UNWRAPPED = 16

_PARTS = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "mover": 2, "munder": 2}
_PARTS |= {"msubsup": 3, "munderover": 3}
_TAGS = {"math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "msqrt", "mstyle", "mpadded"}
_TAGS |= {"mphantom", "menclose", "mtable", "mtr", "mtd", *_PARTS}
_LENGTHS = {"width", "height", "depth", "lspace", "rspace", "minsize", "maxsize", "linethickness"}
# Colours are left out, because a page has two themes and each choice has its own background.
_KEYWORDS = {"display", "displaystyle", "scriptlevel", "mathvariant", "notation", "columnalign"}
_KEYWORDS |= {"stretchy", "fence", "form", "accent", "accentunder", "largeop", "movablelimits"}
_KEYWORDS |= {"separator", "columnlines", "rowlines", "aria-label"}
_SMALL_LENGTH = re.compile(r"0|[-+]?[0-4]?(\.\d+)?e[mx]|\d(\.\d+)?p[tx]")

# These copy their arguments, so a few of them inside each other expand almost without end.
_MACRO = re.compile(
    r"\\(?:[gex]?def|(?:re)?new(?:command|environment)|DeclareMathOperator|sideset)"
)
_WRAPS_BEFORE = set("+\u2212±∓×÷·=<>≤≥≠≈≡→⇒⇔⇌")
_ENDS_A_TERM = set(")]}|!%")
_ESCAPE_OR_SIGN = re.compile(r"\\.|[%{}]", re.DOTALL)
_ENTITY = re.compile(r"&#x[0-9A-Fa-f]{1,6};")
_ALIGNED = re.compile(r"(\\(?:begin|end)\s*)\{aligned\}")
_ALPHABETS = {
    "bold": ("MATHEMATICAL BOLD",),
    "bold-italic": ("MATHEMATICAL BOLD ITALIC", "MATHEMATICAL BOLD"),
    "double-struck": ("MATHEMATICAL DOUBLE-STRUCK", "DOUBLE-STRUCK"),
    "fraktur": ("MATHEMATICAL FRAKTUR", "BLACK-LETTER"),
    "script": ("MATHEMATICAL SCRIPT", "SCRIPT"),
    "sans-serif": ("MATHEMATICAL SANS-SERIF",),
    "monospace": ("MATHEMATICAL MONOSPACE",),
}
_MALFORMED = gettext_noop("A part of it is missing or misplaced.")
_TOO_DEEP = gettext_noop("It is too large or too deeply nested.")


class Formula(NamedTuple):
    html: str
    plain: str


def draw(latex: str, is_display: bool) -> Formula:
    """Raises `CannotDraw`."""
    latex = _prepared(latex)
    root = _convert(latex, is_display)
    # Chrome breaks lines only between a table's rows.
    if root.find(".//mspace[@linebreak]") is not None:
        root = _convert(rf"\begin{{matrix}}{latex}\end{{matrix}}", is_display)
    _tidy(root, depth=0)
    plain = linear.formula(root)
    if not plain:
        raise CannotDraw(_MALFORMED)
    pieces = _pieces(root) if len(plain) > _MAX_UNWRAPPED else [root]
    for piece in pieces:
        # Without a label, a button that holds only a formula has no name for a screen reader.
        piece.set("aria-label", linear.formula(piece))
    mathml = _cleaner.clean("".join(tostring(piece, encoding="unicode") for piece in pieces))
    style = "f-maths f-display" if is_display else "f-maths"
    span = f'<span class="{style}" dir="ltr" data-plain="{html.escape(plain)}">{mathml}</span>'
    return Formula(span, plain)


def _pieces(root: Element) -> list[Element]:
    """Browsers do not wrap a formula, so it is cut before each of its outermost operators."""
    pieces, follows_term = [Element("math", root.attrib)], False
    for element in root.iterfind("*/*"):
        if follows_term and element.tag == "mo" and element.text in _WRAPS_BEFORE:
            element.set("form", "infix")
            pieces.append(Element("math", root.attrib))
        pieces[-1].append(element)
        follows_term = element.tag != "mo" or element.text in _ENDS_A_TERM
    return pieces


def _prepared(latex: str) -> str:
    if macro := _MACRO.search(latex):
        raise CannotDraw(gettext_noop("%(name)s is not supported."), macro[0])
    depth = 0
    for sign in _ESCAPE_OR_SIGN.findall(latex):
        depth += (sign == "{") - (sign == "}")
        if depth < 0:
            break
    if depth:
        raise CannotDraw(gettext_noop("Its braces { } do not pair up."))
    # In a question, % means per cent. LaTeX would drop the rest of the line as a comment.
    latex = _ESCAPE_OR_SIGN.sub(lambda found: r"\%" if found[0] == "%" else found[0], latex)
    return _ALIGNED.sub(r"\1{align*}", latex).replace(r"\not=", r"\neq ")


def _convert(latex: str, is_display: bool) -> Element:
    try:
        return convert_to_element(latex, display="block" if is_display else "inline")
    except RecursionError as error:
        raise CannotDraw(_TOO_DEEP) from error
    except Exception as error:  # The library's errors share no base, and it lets others through.
        raise CannotDraw(_MALFORMED) from error


def _tidy(element: Element, depth: int) -> None:
    """Refuse what the library lets through, and rewrite what Chrome would draw wrongly."""
    if depth > _MAX_DEPTH:
        raise CannotDraw(_TOO_DEEP)
    _group_base(element)
    if len(element) != _PARTS.get(element.tag, len(element)):
        raise CannotDraw(_MALFORMED)
    if element.text:
        _tidy_text(element, element.text)
    for child in element:
        _tidy(child, depth + 1)


def _group_base(element: Element) -> None:
    """Wrap a matrix and its brackets in one element, which the library forgets before a power."""
    spare = len(element) - _PARTS.get(element.tag, len(element))
    if spare > 0 and element.tag != "mfrac" and element[0].tag == "mo":
        base = Element("mrow")
        base.extend(element[: spare + 1])
        element[: spare + 1] = [base]


def _tidy_text(element: Element, text: str) -> None:
    if element.tag == "mtext":
        text = re.sub(r"\\([%$&#_{}\xa0])", r"\1", text)
    # The library writes a command that it does not know as text.
    if unknown := re.search(r"\\[a-zA-Z]+(\{\w+\*?\})?", text):
        raise CannotDraw(gettext_noop("%(name)s is not supported."), unknown[0])
    if element.tag == "mi" and text == "&":
        raise CannotDraw(_MALFORMED)
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), text)
    if element.tag == "mi" and text == "±":
        element.tag = "mo"
    if element.tag == "mi" and f"\\{text}" in commands.FUNCTIONS:
        element.tag = "mo"  # Otherwise "sin x" is drawn as "sinx".
        element.attrib |= {"lspace": "0.1em", "rspace": "0.15em"}
    if element.tag != "mtext" and (names := _ALPHABETS.get(element.get("mathvariant", ""))):
        text = "".join(_styled(letter, names) for letter in text)
    element.text = text


def _styled(letter: str, alphabets: tuple[str, ...]) -> str:
    """Chrome ignores `mathvariant`, but Unicode has the letters of each style."""
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    for alphabet in alphabets:
        with suppress(KeyError):
            return unicodedata.lookup(f"{alphabet} {name}")
    return letter


def _bounded(tag: str, name: str, value: str) -> str | None:
    """Drop a length with which a formula could fill the page."""
    return None if name in _LENGTHS and not _SMALL_LENGTH.fullmatch(value) else value


_cleaner = nh3.Cleaner(
    tags=_TAGS, attributes={"*": _LENGTHS | _KEYWORDS}, attribute_filter=_bounded
)
