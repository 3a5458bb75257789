"""Converts HTML to plain text and to formatted text, and lists the pictures that it shows."""

import re
from typing import NamedTuple

from trivia.formats.text import html_styles, markup
from trivia.formats.text.html_tokens import BLOCKS, MEDIA, TAGS, Tag, tokens, unescape
from trivia.formats.text.styled import Style, Styled
from trivia.rules.formatting import MAX_LENGTH

__all__ = ["Content", "Image", "convert", "is_html", "unescape"]

_SURELY_HTML = re.compile(
    rf"</(?:{'|'.join(TAGS)})>|<img\s[^<>]*?src|\S\s?<br ?/?>\s?\w", re.IGNORECASE
)
_SURELY_MARKDOWN = re.compile(r"[`*]|!\[|\\\\[(\[]|\|\s?:?--|\n\s?(?:-|1\.) |(?<!\w)_[^\W_]")
_CODE_OR_MATHS = re.compile(r"```.*?```|`[^`]*+`|\\?(\\[(\[].*?\\[)\]]|\$\$.*?\$\$)", re.DOTALL)
_MAY_BE_STYLED = re.compile(
    r"<(?:[biu]|strong|em|ins|su[bp]|code|tt|kbd|samp|pre|li|table)[\s>]|font-(?:weight|style)"
    r"|underline|vertical-align|\\[(\[]|\$\$|\[tex\]",
    re.IGNORECASE,
)
_SPACES = re.compile(r"[ \t\r\n\f]+")
_PLAIN = "0123456789+-\u2212=()"
_SUPER_AND_SUBSCRIPTS = {
    "sup": ("^", dict(zip(_PLAIN + "n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ", strict=True))),
    "sub": ("_", dict(zip(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))),
}


class Image(NamedTuple):
    address: str
    alt: str


class Content(NamedTuple):
    """What one piece of HTML holds: its text, its pictures and its styles."""

    # Duplicates are found by this plain text, so the way in which it is written must not change.
    text: str
    pictures: tuple[Image, ...] = ()
    # This is true if the HTML has sound, video or a drawn formula, which text cannot replace.
    has_media: bool = False
    # This is set only if the plain text loses something: emphasis, maths, code, a list or a table.
    styled: Styled | None = None

    @property
    def needs_formatting(self) -> bool:
        return self.styled is not None

    @property
    def formatted(self) -> str:
        """The text for a question that is formatted, whether or not this part needs it."""
        return markup.formatted(self.styled or html_styles.literal(self.text))


def is_html(text: str) -> bool:
    """Whether the text is surely HTML. A lone tag may be what a question asks about."""
    return "<" in text and bool(_SURELY_HTML.search(text))


def convert(source: str, syntax: str = "html") -> Content:
    """`syntax` is Moodle's name for the text's format. Any other name means text or HTML."""
    if syntax in {"plain", "plain_text"}:
        return Content(source.strip())
    has_tags = syntax == "html" or is_html(source)
    content = _plain(source, syntax != "html") if has_tags else Content(unescape(source).strip())
    # A longer text is refused anyway.
    if len(content.text) > MAX_LENGTH:
        return content
    if syntax == "markdown" and _SURELY_MARKDOWN.search(content.text):
        drawn = convert(_from_markdown(source)) if len(source) <= 2 * MAX_LENGTH else content
        if drawn.pictures or drawn.needs_formatting:
            return drawn if drawn.pictures else drawn._replace(text=content.text)
    if not (_MAY_BE_STYLED.search(source) or "\\(" in content.text):
        return content
    if has_tags:
        styled = html_styles.read(tokens(source), keeps_lines=syntax != "html")
    else:
        styled = html_styles.with_maths(content.text)
    return content._replace(styled=styled) if _needs_styles(styled) else content


def _needs_styles(styled: Styled) -> bool:
    """Whether plain text would lose more than a lone bullet, an escape or the end of "1st"."""
    for start, end, style in styled.spans:
        text = styled.text[start:end].strip()
        is_trivial = (style is Style.SUPERSCRIPT and text in markup.ORDINALS) or (
            style is Style.MARKUP and (text == "\\" or (len(text) < 3 and "\n" not in styled.text))
        )
        if text and not is_trivial:
            return True
    return False


def _from_markdown(source: str) -> str:
    from markdown_it import MarkdownIt  # noqa: PLC0415 (An idle site stays small.)

    def protected(found: re.Match[str]) -> str:
        # Markdown would eat a formula's backslashes, so some authors double those around it.
        formula = re.sub(r"\\(\\[)\]])$", r"\1", found[1] or "")
        return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", formula) or found[0]

    parser = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    return str(parser.render(_CODE_OR_MATHS.sub(protected, source)))


def _plain(source: str, keeps_lines: bool) -> Content:
    builder = _TextBuilder(keeps_lines=keeps_lines)
    for token in tokens(source):
        if isinstance(token, str):
            builder.write(token)
        else:
            builder.tag(token)
    return builder.content()


class _TextBuilder:
    def __init__(self, *, keeps_lines: bool) -> None:
        self.keeps_lines = keeps_lines
        self.is_preformatted = False
        self.parts: list[str] = []
        self.pictures: list[Image] = []
        self.has_media = False
        self.script_start: int | None = None
        self.item_number: int | None = None

    def write(self, text: str) -> None:
        if not self.is_preformatted:
            lines = text.split("\n") if self.keeps_lines else [text]
            text = "\n".join(_SPACES.sub(" ", line) for line in lines)
            if not self.parts or self.parts[-1].endswith((" ", "\n")):
                text = text.lstrip(" \n")
        if text:
            self.parts.append(unescape(text).replace("\xa0", " "))

    def tag(self, tag: Tag) -> None:
        name, is_end = tag.name, tag.is_end
        is_mid_line = self.parts and not self.parts[-1].endswith("\n")
        if name == "br" or (name in BLOCKS and is_mid_line):
            self.parts.append("\n")
        if name == "pre":
            self.is_preformatted = not is_end
        elif name in {"ol", "ul"}:
            self.item_number = 0 if name == "ol" and not is_end else None
        elif name in _SUPER_AND_SUBSCRIPTS:
            self._super_or_subscript(name, is_end=is_end)
        elif not is_end:
            self._open(tag, is_mid_line=bool(is_mid_line))

    def _open(self, tag: Tag, *, is_mid_line: bool) -> None:
        name = tag.name
        if name == "img":
            found = tag.attributes
            self.pictures.append(Image(found.get("src", ""), found.get("alt", "")))
        elif name == "li" and self.item_number is not None:
            self.item_number += 1
            self.parts.append(f"{self.item_number}. ")
        elif name in {"td", "th"} and is_mid_line:
            self.write(" | ")
        self.has_media |= name in MEDIA

    def _super_or_subscript(self, name: str, *, is_end: bool) -> None:
        """Keep superscripts and subscripts, so that ten squared does not become 102."""
        start, self.script_start = self.script_start, None if is_end else len(self.parts)
        if not is_end or start is None:
            return
        whole = "".join(self.parts[start:])
        if (text := whole.strip()) and text not in markup.ORDINALS:
            sign, small = _SUPER_AND_SUBSCRIPTS[name]
            if set(text) <= small.keys():
                converted = "".join(small[c] for c in text)
            else:
                converted = sign + (text if len(text) == 1 else f"({text})")
            self.parts[start:] = [whole.replace(text, converted, 1)]

    def content(self) -> Content:
        text = "\n".join(line.rstrip() for line in "".join(self.parts).split("\n"))
        return Content(re.sub(r"\n{3,}", "\n\n", text).strip(), (*self.pictures,), self.has_media)
