"""Parses XML as people and programs write it, holding one question's tree at a time."""

import re
from collections.abc import Callable, Collection, Iterator
from html import escape
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, tostring
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from trivia.formats import budget
from trivia.formats.text.html_tokens import unescape
from trivia.rules.errors import BadInput, gettext_noop

MAX_DEPTH = 100
MAX_ELEMENTS = 100_000
PIECE = 2**20

# XML forbids bare ampersands (`Q&A`, `&nbsp;`) and control characters, but typed files and text
# pasted from Word contain them.
_STRAY_AMPERSAND = re.compile(
    r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#[0-9]++|#x[0-9a-fA-F]++);)(?:\w++;)?",
    re.DOTALL,
)
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BASE64 = re.compile(r"(?<![A-Za-z0-9+/])(?>[A-Za-z0-9+/]{60,}+\s*+)++")
_ROOT = re.compile(r"(?>\s++|<!--.*?-->|<[?!][^>]*+>)*+<(?:[\w.-]++:)?([\w.-]++)", re.DOTALL)

# This is called with the elements around the one that was found, that one, and its first line.
Handler = Callable[[list[Element], Element, int], None]


def root_name(text: str) -> str:
    return found[1] if (found := _ROOT.match(text)) else ""


def parse(text: str, wanted: Collection[str], handle: Handler) -> None:
    """Call `handle` with each `wanted` element. Its ancestors have attributes but no children."""
    budget.spend(budget.TAGS, text.count("<") + text.count("&"))
    if budget.is_applied():
        pictures = sum(run.end() - run.start() for run in _BASE64.finditer(text))
        budget.spend(budget.XML, len(text) - pictures)
    start = found.start() if (found := re.search(r"\S", text)) else len(text)
    target = _Target(wanted, handle, lines_above=text.count("\n", 0, start))
    try:
        for piece in _with_ampersands_escaped(text, start):
            target.parser.feed(CONTROL.sub(" ", piece))
        target.parser.close()
    except DefusedXmlException:
        raise BadInput(gettext_noop("The XML declares entities, which is not allowed.")) from None
    except ParseError as error:
        raise BadInput(
            gettext_noop("The XML is broken at line %(line)d: %(cause)s."),
            line=error.position[0] + target.lines_above,
            cause=ErrorString(error.code),
        ) from None


def inner_html(element: Element) -> str:
    """The content of an element whose author neither escaped its HTML nor put it in CDATA."""
    inner = "".join(tostring(child, encoding="unicode") for child in element)
    budget.spend(budget.MARKS, inner.count("<"))
    return escape(element.text or "") + inner


def _with_ampersands_escaped(text: str, at: int) -> Iterator[str]:
    """Yield the text in pieces, with each stray & escaped.

    A whole copy is avoided, because one emoji makes Python use four bytes for every character.
    """
    for found in _STRAY_AMPERSAND.finditer(text, at):
        if found.start(1) < 0:
            yield from _pieces(text, at, found.start())
            yield escape(unescape(found[0]))
            at = found.end()
    yield from _pieces(text, at, len(text))


def _pieces(text: str, start: int, end: int) -> Iterator[str]:
    return (text[at : min(at + PIECE, end)] for at in range(start, end, PIECE))


class _Target:
    def __init__(self, wanted: Collection[str], handle: Handler, lines_above: int) -> None:
        self.wanted, self.handle, self.lines_above = wanted, handle, lines_above
        self.around: list[Element] = []
        self.depth = self.line = self.size = 0
        self.tree: TreeBuilder | None = None
        self.parser = DefusedXMLParser(target=self)
        # A default attribute is copied into every element, so a small file could fill the memory.
        self.parser.parser.AttlistDeclHandler = self._refuse_defaults

    def _refuse_defaults(self, *declaration: object) -> None:
        raise BadInput(gettext_noop("The XML declares attributes, which is not allowed."))

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition("}")[2]
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise BadInput(gettext_noop("The XML is nested over %(limit)d deep."), limit=MAX_DEPTH)
        if tag in self.wanted and self.tree is None:
            self.tree, self.size = TreeBuilder(), 0
            self.line = self.parser.parser.CurrentLineNumber + self.lines_above
        if self.tree is None:
            self.around.append(Element(tag, attributes))
            return
        self.tree.start(tag, attributes)
        self.size += 1
        if self.size > MAX_ELEMENTS:
            reason = gettext_noop("The question at line %(line)d has over %(limit)d XML elements.")
            raise BadInput(reason, line=self.line, limit=MAX_ELEMENTS)

    def data(self, text: str) -> None:
        if self.tree:
            budget.spend(budget.MARKS, text.count("<"))
            self.tree.data(text)

    def end(self, tag: str) -> None:
        self.depth -= 1
        if self.tree is None:
            self.around.pop()
            return
        element = self.tree.end(tag.rpartition("}")[2])
        if self.depth == len(self.around):
            self.tree = None
            self.handle(self.around, element, self.line)

    def close(self) -> None:
        """The parser requires its target to have this method."""
