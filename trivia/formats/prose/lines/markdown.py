"""Turns plain text or Markdown into paragraphs.

A Markdown parser is not used, because it would join a question to its lettered choices, renumber
lists, and take the stars in 2*3*4 for emphasis.
"""

import re
from collections.abc import Iterator

from trivia.formats.checks import skipping
from trivia.formats.prose.lines import vocabulary
from trivia.formats.prose.lines.paragraphs import Paragraph
from trivia.formats.text import lines
from trivia.formats.text.html_text import unescape
from trivia.formats.text.styled import OBJECT, Style, Styled
from trivia.rules.errors import BadInput

MAX_STYLED_LINE = 3000
MAX_NESTING = 4

_SIGNS = re.compile(
    r"^ {0,8}(?:```|[-*+] \[[ xX]\] |<details\b|#{2,6} \S)"
    r"|(?<![\w*])\*\*[^\s*][^*\n]{0,300}(?<=\S)\*\*(?![\w*])",
    re.MULTILINE,
)
_FRONT_MATTER = re.compile(r"---\r?\n[\w-]++:(?:[^\n]*+\n){1,30}?---(?=\r?\n)")
_FENCE = re.compile(r"( *+)(```|~~~|\$\$$)[^`]*+$")
_HEADING = re.compile(r" {0,3}#{1,6} ++")
_RULE = re.compile(r"\s*+([-*_=])(?> ?\1){2,}+")
_SUMMARY = re.compile(r"<summary\b[^<>]{0,80}>(.{0,200}?)</summary>", re.IGNORECASE)
_LAYOUT = re.compile(
    r"</?(?:details|summary|p|div|br)\b[^<>]{0,80}>|<!--.{0,300}?-->|\\$", re.IGNORECASE
)
_EXPLAINS = re.compile(rf"{vocabulary.EXPLANATION}|hint", re.IGNORECASE)
_INLINE = re.compile(
    r"(?P<MARKUP>\\\(.+?\\\)|\$\$.+?\$\$)|\\(?P<sign>[!-/:-@\[-`{-~])"
    r"|(?<!`)(?P<ticks>`{1,3}+)(?P<CODE>.+?)(?P=ticks)"
    r"|(?<![\w$])\$(?P<maths>[^\s$](?:[^$]*[^\s$])?)\$(?!\w)"
    r"|(?<![\w*])\*\*(?P<BOLD>\S(?:.*?\S)??)\*\*(?!\*)"
    r"|(?<![\w*)])(?P<star>[*_])(?P<ITALIC>\w(?:[^*_]*[\w.?!])?)(?P=star)(?![\w*])"
    r"|<(?P<tag>b|strong|i|em|u|ins|mark|sub|sup|code)>(?P<tagged>.*?)</(?P=tag)>"
    r"|(?:!\[[^\[\]]*+\]\(|<img\b[^<>]*?src=.)(?P<picture>[^\s\"')>]*+)[^<>()]*+[)>]"
    r"|\[(?P<link>[^\[\]]++)\]\((?:http|[./#])[^\s()]*+\)"
)
_TAGS = {
    "b": Style.BOLD,
    "strong": Style.BOLD,
    "i": Style.ITALIC,
    "em": Style.ITALIC,
    "u": Style.UNDERLINE,
    "ins": Style.UNDERLINE,
    "mark": Style.HIGHLIGHT,
    "sub": Style.SUBSCRIPT,
    "sup": Style.SUPERSCRIPT,
    "code": Style.CODE,
}


def is_markdown(text: str) -> bool:
    return bool(_SIGNS.search(text))


def plain_paragraphs(text: str) -> list[Paragraph]:
    return [
        Paragraph(line.where, Styled(line.text), line.follows_blank)
        for line in lines.non_blank(text)
        if not _RULE.fullmatch(line.text)
    ]


def paragraphs(text: str) -> list[Paragraph]:
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    found = []
    for block in _blocks(list(lines.non_blank(text))):
        first = block[0]
        if len(block) > 1:
            indent = len(first.text) - len(first.text.lstrip())
            rows = [line._replace(text=line.text.removeprefix(" " * indent)) for line in block]
            styled = Styled.of(lines.joined(rows), Style.MARKUP)
            found.append(Paragraph(first.where, styled, first.follows_blank))
        elif not _RULE.fullmatch(first.text):
            found += _paragraphs_of(first)
    return found


def _blocks(every: list[lines.Line]) -> Iterator[list[lines.Line]]:
    """Yield a block of code, a displayed formula or a table whole, and other lines one by one."""
    at, unclosed = 0, set()
    while at < len(every):
        end, text = at + 1, every[at].text
        if (fence := _FENCE.match(text)) and fence[2] not in unclosed:
            closings = (n for n in range(end, len(every)) if every[n].text.strip() == fence[2])
            end = next(closings, at) + 1
            unclosed |= {fence[2]} if end == at + 1 else set()
        elif text.lstrip().startswith("|"):
            while end < len(every) and every[end].text.lstrip().startswith("|"):
                end += 1
        yield every[at:end]
        at = end


def _paragraphs_of(line: lines.Line) -> Iterator[Paragraph]:
    heading = _HEADING.match(line.text)
    text = line.text[heading.end() :] if heading else line.text
    # What a reader must click to see is the answer, whatever the link to it says.
    text = _SUMMARY.sub(
        lambda found: "\nExplanation:\n" if _EXPLAINS.search(found[1]) else "\nAnswer:\n", text
    )
    for part in text.split("\n"):
        styled = _inline(part) if len(part) <= MAX_STYLED_LINE else Styled(part)
        if styled.text.strip():
            yield Paragraph(line.where, styled, line.follows_blank, bool(heading))


def _inline(text: str, depth: int = 0) -> Styled:
    parts, at = [], 0
    for found in _INLINE.finditer(text) if depth < MAX_NESTING else ():
        parts += [_words(text[at : found.start()]), _span(found, depth)]
        at = found.end()
    return Styled.joined([*parts, _words(text[at:])])


def _words(text: str) -> Styled:
    return Styled(unescape(_LAYOUT.sub("", text)))


def _span(found: re.Match[str], depth: int) -> Styled:
    name = found.lastgroup or ""
    text = found[name]
    match name:
        case "sign":
            return Styled(text)
        case "MARKUP" | "CODE":
            return Styled.of(text, Style[name])
        case "maths":
            return Styled.of(rf"\({text}\)", Style.MARKUP)
        case "picture":
            return Styled.of(OBJECT, BadInput(skipping.PICTURE_MISSING, name=text[:80]))
        case "link":
            return _inline(text, depth + 1)
    inner = _inline(text, depth + 1)
    style = _TAGS[found["tag"]] if name == "tagged" else Style[name]
    return Styled(inner.text, inner.spans + Styled.of(inner.text, style).spans)
