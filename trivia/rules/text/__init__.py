"""How typed text is tidied and compared."""

import re
import unicodedata

# Persian, Indic scripts and emoji need these two invisible characters.
JOINERS = "\u200c\u200d"
# These characters are invisible: Hangul fillers, blank Braille and variation selectors.
BLANKS = frozenset(
    "\u034f\u115f\u1160\u17b4\u17b5\u2800" + "".join(map(chr, range(0xFE00, 0xFE10)))
)
# Only Latin, Greek and Cyrillic accents and Hebrew and Arabic vowel points are ignored. In other
# scripts, combining marks are part of the spelling.
_ACCENTS = re.compile(r"[\u0300-\u036f\u0591-\u05bd\u064b-\u0652]")
# Unicode does not decompose these letters into a base letter and an accent.
_STROKED = str.maketrans("øłđħı", "oldhi")
ARABIC_ALPHABET = "ابتثجحخدذرزسشصضطظعغفقكلمنهوي"
# These are vowel signs, the dagger alif and the tatweel, which only stretches a word.
_ARABIC_MARKS = re.compile(r"[\u064b-\u0652\u0670\u0640]")
# People write these letters for one another. The last two are from Persian keyboards.
_ARABIC_VARIANTS = str.maketrans("أإآٱؤئىةیک", "ااااوييهيك")
_STRAIGHT_QUOTES = str.maketrans("\u2018’“”", "''\"\"")
_POWER = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻]+")
_FRACTION = re.compile("[¼-¾⅐-⅞]")


def squeeze(text: str) -> str:
    """Trim, and turn each run of white space into one space."""
    return " ".join(text.split())


def normalized(text: str) -> str:
    """Remove the differences that a reader cannot see: spare spaces and Unicode form."""
    return unicodedata.normalize("NFC", squeeze(text))


def with_straight_quotes(text: str) -> str:
    """Phones and word processors curl quotation marks as people type."""
    return text.translate(_STRAIGHT_QUOTES)


def name_key(name: str) -> str:
    """Normalise a name for comparison, ignoring case, Unicode form, spacing and invisible marks."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return squeeze(
        "".join(c for c in folded if unicodedata.category(c) != "Cf" and c not in BLANKS)
    )


def has_control_characters(text: str) -> bool:
    return any(
        unicodedata.category(c) in {"Cc", "Cf", "Cs", "Zl", "Zp"} and c not in JOINERS for c in text
    )


def without_control_characters(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(c for c in text if not has_control_characters(c))


def can_be_stored(text: str) -> bool:
    """Whether the text is free of NULs and lone surrogates, which a database refuses."""
    return text.isprintable() or not any(c == "\0" or "\ud800" <= c <= "\udfff" for c in text)


def with_plain_powers(text: str) -> str:
    """Write 10² as 10^2 and 1½ as 1 1/2, which Unicode's own folding would make 102 and 11/2."""
    text = _POWER.sub(lambda power: "^" + unicodedata.normalize("NFKC", power[0]), text)
    text = _FRACTION.sub(lambda part: " " + unicodedata.normalize("NFKC", part[0]), text)
    return text.replace("\u2044", "/")


def fold(text: str) -> str:
    """Remove case and accents, so that `Crème` and `creme` compare equal."""
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", _ACCENTS.sub("", apart).translate(_STROKED))


def is_arabic(text: str) -> bool:
    return any(character in ARABIC_ALPHABET for character in text)


def without_arabic_marks(text: str) -> str:
    return _ARABIC_MARKS.sub("", text)


def plain_arabic(text: str) -> str:
    """Write the Arabic letters that have variants in one way, so that أسد and اسد compare equal."""
    return without_arabic_marks(text).translate(_ARABIC_VARIANTS)


def with_ascii_digits(text: str) -> str:
    return re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text)
