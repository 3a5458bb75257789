"""The syntax of formatted text: a part of Markdown, with maths and three HTML tags."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

MAX_NESTING = 16

_MATHS = re.compile(r"\\\((.*?)\\\)|\\\[(.*?)\\\]|\$\$(.+?)\$\$", re.DOTALL)
_MATHS_OPENER = re.compile(r"\\\(|\\\[|\$\$")
# This takes one word or number only, so that x^2+y^2 and a^2b^2 stay as they were typed.
_SCRIPT = re.compile(r"~([-+\u2212]?\w+)~|\^([-+\u2212]?\w+(?:[.,]\d+)?[-+\u2212]?|[-+])\^(?!\d)")
_TAG = re.compile(r"<(u|sub|sup)>(.+?)</\1>", re.DOTALL | re.IGNORECASE)

_InlineRule = Callable[[StateInline, bool], bool]
_Handler = Callable[[StateInline, re.Match[str]], None]


def _rule(pattern: re.Pattern[str], handle: _Handler) -> _InlineRule:
    def rule(state: StateInline, is_silent: bool) -> bool:
        found = pattern.match(state.src, state.pos, state.posMax)
        if found:
            if not is_silent:
                handle(state, found)
            state.pos = found.end()
        return bool(found)

    return rule


def _maths(state: StateInline, found: re.Match[str]) -> None:
    token = state.push("maths", "math", 0)
    token.markup, token.content = found[0], found[found.lastindex or 0]
    token.block = found.lastindex != 1


def _unclosed_maths(state: StateInline, found: re.Match[str]) -> None:
    token = state.push("unclosed_maths", "", 0)
    token.markup, token.content = found[0], state.src[found.start() : state.posMax]


def _script(state: StateInline, found: re.Match[str]) -> None:
    tag = "sub" if found[1] else "sup"
    state.push(f"{tag}_open", tag, 1)
    state.push("text", "", 0).content = found[1] or found[2]
    state.push(f"{tag}_close", tag, -1)


def _tag(state: StateInline, found: re.Match[str]) -> None:
    tag, end = found[1].lower(), state.posMax
    state.push(f"{tag}_open", tag, 1)
    state.pos, state.posMax = found.span(2)
    state.md.inline.tokenize(state)
    state.posMax = end
    state.push(f"{tag}_close", tag, -1)


def _maths_lines(state: StateBlock, first: int, end: int, is_silent: bool) -> bool:
    """Keep a formula's lines together, although one may be empty or start like a list item."""
    start = state.bMarks[first] + state.tShift[first]
    found = _MATHS.match(state.src, start, state.eMarks[end - 1])
    if not found or "\n" not in found[0] or state.is_code_block(first):
        return False
    if not is_silent:
        state.line = first + found[0].count("\n") + 1
        state.push("paragraph_open", "p", 1)
        inline = state.push("inline", "", 0)
        inline.content, inline.children = state.src[start : state.eMarks[state.line - 1]], []
        state.push("paragraph_close", "p", -1)
    return True


# Starting from "zero" leaves out HTML, links, pictures and headings.
parser = MarkdownIt("zero", {"maxNesting": MAX_NESTING + 2}).enable(
    ["backticks", "code", "emphasis", "escape", "fence", "list", "newline", "table"]
)
parser.block.ruler.before("table", "maths_lines", _maths_lines, {"alt": ["paragraph"]})
parser.inline.ruler.before("escape", "maths", _rule(_MATHS, _maths))
parser.inline.ruler.before("escape", "unclosed_maths", _rule(_MATHS_OPENER, _unclosed_maths))
parser.inline.ruler.push("script", _rule(_SCRIPT, _script))
parser.inline.ruler.push("tag", _rule(_TAG, _tag))
