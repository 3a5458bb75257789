"""Splits HTML into text and tags.

`html.parser` is not used, because unclosed tags take it quadratic time on some Python versions.
"""

import html
import re
from collections.abc import Iterator
from html.entities import html5
from typing import NamedTuple

BLOCKS = {
    *("p", "div", "li", "ul", "ol", "dl", "dt", "dd", "tr", "table", "caption", "pre", "hr"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "section", "figure", "figcaption"),
}
MEDIA = {"audio", "video", "object", "embed", "iframe", "svg", "math"}
TAGS = {
    *BLOCKS,
    *MEDIA,
    *("a", "b", "i", "u", "s", "q", "em", "strong", "span", "font", "sub", "sup", "br", "img"),
    *("code", "tt", "kbd", "samp", "var", "small", "big", "mark", "del", "ins", "strike", "abbr"),
    *("td", "th", "thead", "tbody", "tfoot", "col", "colgroup", "center", "cite", "label", "wbr"),
    *("html", "head", "body", "meta", "link", "nobr", "bdi", "bdo", "dfn", "time", "article"),
}
_TOKEN = re.compile(
    r"""<!--.*?(?:-->|\Z) | <!\[[^<>]*+> | <(?P<code>script|style)\b.*?(?:</(?P=code)\s*+>|\Z)
    | (?P<math><math[\s>].*?(?:</math>|\Z))
    | <(?P<end>/?)(?P<name>[a-z][\w:]*+)(?=[\s/>])
      # A value may hold a <, as a formula's picture has, only if all the values are quoted.
      (?P<rest>(?>\s++[\w-]++="[^"]*+"){1,20}+\s*+/? | (?>"[^"<]*+"|'[^'<]*+'|[^<>])*+)>""",
    re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""([\w-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S++)))?""")
_ENTITY = re.compile(r"&(?:#[0-9]{1,8}|#[xX][0-9a-fA-F]{1,6}|([a-zA-Z][a-zA-Z0-9]{1,31}));")
_ANNOTATION = re.compile(r'<annotation encoding="(?:application/x-tex|LaTeX|TeX)">([^<]++)')


class Tag(NamedTuple):
    name: str
    is_end: bool = False
    rest: str = ""

    @property
    def attributes(self) -> dict[str, str]:
        found = _ATTRIBUTE.findall(self.rest)
        return {key.lower(): unescape("".join(value)) for key, *value in found}


def unescape(text: str) -> str:
    """Decode entities once. An entity must end in a semicolon, so `a&copy=1` is unchanged."""
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    return html5.get(f"{entity[1]};", entity[0]) if entity[1] else html.unescape(entity[0])


def tokens(source: str) -> Iterator[str | Tag]:
    """Yield tags, and text with its entities. A formula that carries its LaTeX becomes text."""
    at, follows_formula = 0, False
    for token in _TOKEN.finditer(source):
        tag = Tag((token["name"] or "").lower(), bool(token["end"]), token["rest"] or "")
        # An unknown tag, as in List<String>, is kept as text, unless it has a prefix like <o:p>.
        if tag.name and tag.name not in TAGS and ":" not in tag.name:
            continue
        if text := source[at : token.start()]:
            follows_formula &= text.isspace()
            yield text
        at = token.end()
        if token["math"] and follows_formula:
            # Canvas repeats a formula's picture as MathML, for screen readers.
            continue
        if latex := _latex(tag, token["math"] or "").strip():
            follows_formula = tag.name == "img"
            yield html.escape(rf"\({latex}\)")
        else:
            yield Tag("math") if token["math"] else tag
    yield source[at:]


def _latex(tag: Tag, mathml: str) -> str:
    if annotation := _ANNOTATION.search(mathml):
        return unescape(annotation[1])
    if tag.name != "img" or not re.search("equation[-_]|texrender", tag.rest):
        return ""
    found = tag.attributes
    if re.search("equation_image|texrender", found.get("class", "")):
        found.setdefault("data-equation-content", found.get("alt", "").removeprefix("LaTeX:"))
    return found.get("data-equation-content", "")
