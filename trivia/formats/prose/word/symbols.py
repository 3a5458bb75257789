"""Gives the characters that Word stores as positions in the Symbol and Wingdings fonts."""

import re

from trivia.formats.text.styled import OBJECT


def _from(first: int, signs: str) -> dict[int, str]:
    return dict(enumerate(signs, first))


_FONTS = {
    "symbol": _from(0x20, " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_")
    | _from(0x61, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼")
    | _from(0xA1, "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…")
    | _from(0xC4, "⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑")
    | _from(0xF1, "⟩∫"),
    "wingdings": _from(0x4A, "☺😐☹")
    | _from(0x6C, "●○■☐☐☐☐◆◆◆❖")
    | _from(0x81, "①②③④⑤⑥⑦⑧⑨⑩")
    | _from(0x9F, "•▪○○○◉◎○▪☐")
    | _from(0xDF, "←→↑↓")
    | _from(0xE7, "←→↑↓")
    | _from(0xEF, "⇦⇨⇧⇩⬄")
    | _from(0xFB, "✗✓☒☑")
    | {0x20: " ", 0x78: "☒", 0xAB: "★", 0xD8: "➢"},
    "wingdings 2": _from(0x4F, "✗✓☒☑☒☒") | _from(0x98, "●○") | {0x20: " ", 0x2A: "☐", 0xA3: "☐"},
    "wingdings 3": {0x20: " "},
    "webdings": {0x20: " ", 0x61: "✓", 0x63: "☐", 0x72: "✗"},
}
_POSITION = re.compile("[\x20-\xff\uf020-\uf0ff]")
_PRIVATE = re.compile("[\uf020-\uf0ff]")


def shown(text: str, font: str) -> str:
    """Return the characters that the font shows. One with no known equivalent becomes `OBJECT`."""
    if signs := _FONTS.get(font.lower()):
        return _POSITION.sub(lambda match: signs.get(ord(match[0]) & 0xFF, OBJECT), text)
    # A bullet that was pasted from a PDF has lost its font.
    return _PRIVATE.sub(OBJECT, text.replace("\uf0b7", "•"))
