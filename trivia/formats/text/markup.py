"""Writes styled text as a question stores it: as formatted text, or as plain text."""

import re

from trivia.formats.text.styled import OBJECT, Style, Styled
from trivia.rules.formatting import linear

# These are in the order in which they nest, the outermost first.
_SHOWN = (
    *(Style.MARKUP, Style.UNDERLINE, Style.BOLD, Style.ITALIC),
    *(Style.SUBSCRIPT, Style.SUPERSCRIPT, Style.CODE),
)
_TAGS = {Style.UNDERLINE: "u", Style.SUBSCRIPT: "sub", Style.SUPERSCRIPT: "sup"}
_STARS = {Style.BOLD: "**", Style.ITALIC: "*"}
_SPECIAL = re.compile(
    r"[\\*`~^]|(?<![^\W_])_|_(?![^\W_])|\$(?=\$)|<(?=/?(?:u|sub|sup)>)", re.IGNORECASE
)
_WORDS = re.compile(r"[^\W_](?:.*[^\W_])?")
ORDINALS = {"st", "nd", "rd", "th", "e", "er", "re", "ère", "ème", "º", "ª", "°", "®", "™"}


def needs_formatting(styled: Styled) -> bool:
    return any(
        style in _SHOWN and styled.text[start:end].strip(f" \t\n{OBJECT}")
        for start, end, style in styled.spans
    )


def escaped(text: str) -> str:
    """Put a backslash before each sign that formatted text would take for markup."""
    return _SPECIAL.sub(r"\\\g<0>", text)


def formatted(styled: Styled) -> str:
    return _nested(styled, _SHOWN).replace(OBJECT, "").strip()


def plain(styled: Styled) -> str:
    """Write the text without styles, keeping powers and indices so that ten squared is not 102."""
    if not styled.spans:
        return styled.text.strip()
    parts = []
    for outer, is_raised in styled.pieces(Style.SUPERSCRIPT):
        for piece, is_lowered in outer.pieces(Style.SUBSCRIPT):
            words = piece.text.strip()
            is_script = (is_raised or is_lowered) and words and words not in ORDINALS
            script = linear.script(words, is_raised) if is_script else words
            parts.append(piece.text.replace(words, script, 1))
    return "".join(parts).replace(OBJECT, "").strip()


def _nested(styled: Styled, styles: tuple[Style, ...]) -> str:
    present = tuple(each for each in styles if any(span.style is each for span in styled.spans))
    if not present:
        return escaped(styled.text)
    style, inner = present[0], present[1:]
    written = ""
    for piece, has_style in styled.pieces(style):
        if not (has_style and piece.text.strip()):
            text = _nested(piece, inner)
        elif style is Style.MARKUP:
            text = piece.text
        else:
            text = _wrapped(piece, style, inner)
        # Two runs of stars side by side would read as one, so a zero-width space parts them.
        written += "\u200b" * (written.endswith("*") and text.startswith("*")) + text
    return written


def _wrapped(piece: Styled, style: Style, inner: tuple[Style, ...]) -> str:
    if style is Style.CODE:
        ticks = "`" * (1 + max(map(len, re.findall("`+", piece.text)), default=0))
        padding = " " * (len(ticks) > 1)
        return f"{ticks}{padding}{piece.text}{padding}{ticks}"
    if style in _TAGS:
        return f"<{_TAGS[style]}>{_nested(piece, inner)}</{_TAGS[style]}>"
    # Stars count as emphasis only where they touch a word, and only within one line. Runs of
    # three are often misread, so bold text is not italic too.
    parts, at, piece = [], 0, piece.without(Style.ITALIC)
    for words in _WORDS.finditer(piece.text):
        before, within = _nested(piece[at : words.start()], inner), piece[slice(*words.span())]
        parts += [before, _STARS[style], _nested(within, inner), _STARS[style]]
        at = words.end()
    return "".join([*parts, _nested(piece[at:], inner)])
