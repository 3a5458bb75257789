"""How typed text is tidied and compared."""

import re
import unicodedata

# Persian, Indic scripts and emoji need these two invisible characters.
JOINERS = "\u200c\u200d"
# Letters and marks that draw nothing: Hangul fillers, blank Braille, variation selectors.
BLANKS = frozenset(
    "\u034f\u115f\u1160\u17b4\u17b5\u2800" + "".join(map(chr, range(0xFE00, 0xFE10)))
)
# Latin, Greek and Cyrillic accents, and Hebrew and Arabic vowel points. Other scripts' marks spell.
_ACCENTS = re.compile(r"[\u0300-\u036f\u0591-\u05bd\u064b-\u0652]")
# Accented letters that Unicode does not take apart.
_STROKED = str.maketrans("øłđħı", "oldhi")


def squeeze(text: str) -> str:
    """Trim, and turn each run of white space into one space."""
    return " ".join(text.split())


def name_key(name: str) -> str:
    """What stays of a name when case, Unicode form, spacing and invisible marks are ignored."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return squeeze(
        "".join(c for c in folded if unicodedata.category(c) != "Cf" and c not in BLANKS)
    )


def has_control_characters(text: str) -> bool:
    return any(
        unicodedata.category(c) in {"Cc", "Cf", "Cs", "Zl", "Zp"} and c not in JOINERS for c in text
    )


def can_be_stored(text: str) -> bool:
    """A database refuses a NUL, and half of a surrogate pair."""
    return text.isprintable() or not any(c == "\0" or "\ud800" <= c <= "\udfff" for c in text)


def fold(text: str) -> str:
    """Text without case or accents: `Crème` and `creme` fold alike."""
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", _ACCENTS.sub("", apart).translate(_STROKED))
