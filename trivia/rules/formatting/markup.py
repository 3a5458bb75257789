"""Writing parsed text as HTML. No tag or attribute is copied from the source."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import accumulate

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from trivia.rules.errors import gettext_noop
from trivia.rules.formatting import linear, maths
from trivia.rules.formatting.rendered import CannotDraw, Problem, Rendered
from trivia.rules.formatting.syntax import MAX_NESTING, parser

_MAX_CELLS = 1000
_MAX_HTML = 40_000

# Where block elements are not allowed, spans with these roles stand in for them.
_ROLES = {
    "ul": "list",
    "ol": "list",
    "li": "listitem",
    "table": "table",
    "thead": "rowgroup",
    "tbody": "rowgroup",
    "tr": "row",
    "th": "columnheader",
    "td": "cell",
}
_ALIGNMENTS = {"text-align:center": " f-center", "text-align:right": " f-end"}
_TOO_MUCH = gettext_noop("It is too large or too deeply nested.")


def render(source: str) -> Rendered:
    try:
        return _Writer().write(_parse(source))
    except CannotDraw as error:
        return Rendered.as_typed(source, Problem(source, error.reason))


def _parse(source: str) -> list[Node]:
    lines = source.strip().split("\n")
    # The parser pads short rows, so a short text could make a huge table.
    if len(lines) * max(line.count("|") for line in lines) > _MAX_CELLS:
        raise CannotDraw(_TOO_MUCH)
    # A single line is never a list: "- 5" and "1945." are ordinary choices.
    tokens = parser.parse(source) if len(lines) > 1 else parser.parseInline(lines[0])
    if max(map(_depth, [tokens, *(token.children or [] for token in tokens)])) > MAX_NESTING:
        raise CannotDraw(_TOO_MUCH)
    return Node(tokens).children


def _depth(tokens: Sequence[Token]) -> int:
    return max(accumulate(token.nesting for token in tokens), default=0)


class _Writer:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        # Each formula is drawn once, although the text is written in several forms.
        self.formulas: dict[str, maths.Formula] = {}

    def write(self, nodes: list[Node]) -> Rendered:
        if [node.type for node in nodes] == ["paragraph"]:
            nodes = nodes[0].children
        html, lead, blocks = self.html(nodes), "", ""
        if len(html) > _MAX_HTML:
            raise CannotDraw(_TOO_MUCH)
        if nodes and nodes[0].type != "inline":
            has_lead = nodes[0].type == "paragraph"
            lead = self.html(nodes[0].children) if has_lead else ""
            blocks = self.html(nodes[has_lead:], allows_blocks=True)
        plain = " ".join(self.plain(nodes).split())
        return Rendered(html, plain, tuple(dict.fromkeys(self.problems)), lead, blocks)

    def html(self, nodes: Iterable[Node], allows_blocks: bool = False) -> str:
        return "".join(self._html(node, allows_blocks) for node in nodes)

    def _html(self, node: Node, allows_blocks: bool) -> str:
        match node.type:
            case "text":
                return escape(node.content)
            case "softbreak" | "hardbreak":
                return "" if _borders_display(node) else "<br>"
            case "code_inline":
                return f'<code class="f-code" dir="ltr">{escape(node.content)}</code>'
            case "maths" | "unclosed_maths":
                return self._formula(node).html
            case "inline":
                return self.html(node.children)
            case "fence" | "code_block":
                code = escape(node.content.rstrip("\n"))
                if allows_blocks:
                    return f'<pre class="f-pre" dir="ltr" tabindex="0"><code>{code}</code></pre>'
                return f'<code class="f-pre" dir="ltr">{code}</code>'
        inner = self.html(node.children, allows_blocks)
        if node.block:
            return _block(node, inner, allows_blocks)
        return f'<{node.tag} class="f-{node.tag}">{inner}</{node.tag}>'

    def plain(self, nodes: Iterable[Node]) -> str:
        return "".join(map(self._plain, nodes))

    def _plain(self, node: Node) -> str:
        if node.tag == "math" or node.type == "unclosed_maths":
            text = self._formula(node).plain
        elif node.tag in ("sub", "sup"):
            text = linear.script(self.plain(node.children), is_raised=node.tag == "sup")
        else:
            text = self.plain(node.children) if node.children else node.content
        if node.tag == "li":
            text = f"{_marker(node)} {text}"
        return f" {text} " if node.block or node.tag == "br" else text

    def _formula(self, node: Node) -> maths.Formula:
        if node.type == "unclosed_maths":
            self.problems.append(Problem(node.content, gettext_noop("The maths is not closed.")))
            return maths.Formula(escape(node.markup), node.markup)
        if node.markup not in self.formulas:
            try:
                formula = maths.draw(node.content, is_display=node.block)
            except CannotDraw as error:
                self.problems.append(Problem(node.markup, error.reason, error.name))
                html = f'<code class="f-code" dir="ltr">{escape(node.markup)}</code>'
                formula = maths.Formula(html, node.markup)
            self.formulas[node.markup] = formula
        return self.formulas[node.markup]


def _borders_display(node: Node) -> bool:
    """A displayed formula has a line of its own, so a break beside it would add an empty one."""
    siblings = (node.previous_sibling, node.next_sibling)
    return any(each and each.type == "maths" and each.block for each in siblings)


def _marker(item: Node) -> str:
    """An item keeps the number that its author typed, because the choices may refer to it."""
    return f"{item.info}{item.markup}" if item.info else "•"


def _block(node: Node, inner: str, allows_blocks: bool) -> str:
    tag = node.tag if allows_blocks else "span"
    alignment = _ALIGNMENTS.get(str(node.attrs.get("style")), "")
    attributes = f'class="f-{node.tag}{alignment}"'
    # Safari stops announcing a list whose markers are styled away, unless it has the role.
    if node.tag in _ROLES and (not allows_blocks or node.tag in ("ul", "ol")):
        attributes += f' role="{_ROLES[node.tag]}"'
    if node.tag == "li":
        attributes += f' data-marker="{escape(_marker(node))}"'
    html = f"<{tag} {attributes}>{inner}</{tag}>"
    if node.tag != "table":
        return html
    if allows_blocks:
        return f'<div class="f-scrolls" tabindex="0">{html}</div>'
    return f'<span class="f-scrolls">{html}</span>'
