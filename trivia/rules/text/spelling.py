"""When two typed answers count as the same, and when one is a near miss."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from trivia.rules.text import (
    articles,
    fold,
    name_key,
    plain_arabic,
    with_ascii_digits,
    with_plain_powers,
    with_straight_quotes,
)

# Wrong answers at least this similar to a right one are the first that an owner gets to mark.
_NEAR_MISS = 0.6
# The shortest answers in which one typo, and two, are forgiven. Iran is not a typo of Iraq.
_ONE_TYPO_FROM = 5
_TWO_TYPOS_FROM = 9

# A room compares a thousand texts with the same answers, and many of the texts are alike.
_CACHED_TEXTS = 256

_APOSTROPHES = re.compile("['`\u00b4\u02bb\u02bc\u2018\u2019]")
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_ARTICLE = re.compile(r"^\W*(?:the|an?)\s+(?=[^\w+*/^=<>-]*\w)")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:[, ]\d{3})+(?!,?\d)")
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(\d+),(\d+)(?!,?\d)")
_FORMULA = re.compile(r"[+^=<>×÷√]|\w\s*\*\s*\w|\d\(")
# Punctuation is ignored unless it is one of these, or part of a formula.
_MEANINGFUL = re.compile(
    r"""
      [#%@‰°]
    | (?<=\d)[.:](?=\d)                     # 3.5 and 3:4
    | (?<=\d)\s*[-/]\s*(?=\d)               # 5-3 and 7/2
    | (?:^-\s*|(?<!\w)-)(?=\d)              # -5
    | ^-(?=\w$)                             # -x
    | (?<=\w)-+$                            # OH- and C--
    """,
    re.VERBOSE,
)
_FORMULA_SIGNS = frozenset("-/*!()[]{}")
# A typo in one of these makes another answer: 1945, vitamin C, Henry VIII.
_EXACT_WORD = re.compile(r".|.*\d.*|x{0,3}(?:ix|iv|v?i{0,3})")


class Phrase(NamedTuple):
    """A text as a language reads it. Without an article, `bare` is the same as `whole`."""

    article: str
    bare: str
    whole: str

    def agrees_with(self, other: "Phrase") -> bool:
        """An article may be left out or added, but "die Hund" is not "der Hund"."""
        return self.article == other.article or not (self.article and other.article)


@lru_cache(maxsize=_CACHED_TEXTS)
def phrase(text: str, language: str) -> Phrase:
    if not language:
        return Phrase("", text, text)
    text = with_ascii_digits(unicodedata.normalize("NFC", text)).replace("\u066b", ".")
    article, bare = articles.split(text, language)
    return Phrase(article, plain_arabic(bare) or bare, plain_arabic(text) or text)


def exact_form(text: str) -> str:
    return with_straight_quotes(unicodedata.normalize("NFC", text.strip()))


@lru_cache(maxsize=_CACHED_TEXTS)
def loose_forms(text: str) -> tuple[str, ...]:
    """The text without case, accents, spacing and punctuation that means nothing.

    The first form has no leading article. The second keeps it, so that "A Ha" is still "a-ha".
    """
    folded = _folded(text)
    forms = (_joined(_words(each)) for each in dict.fromkeys((_ARTICLE.sub("", folded), folded)))
    # An answer may be nothing but punctuation.
    return tuple(dict.fromkeys(form or name_key(text) for form in forms))


def joined_form(text: str) -> str:
    """The loose form that keeps any article."""
    return loose_forms(text)[-1]


def is_typo(text: str, answer: str) -> bool:
    from rapidfuzz.distance import OSA  # noqa: PLC0415 (an idle site stays small)

    (our_exact, ours), (their_exact, theirs) = _for_typos(text), _for_typos(answer)
    if our_exact != their_exact:
        return False
    allowed = (len(theirs) >= _ONE_TYPO_FROM) + (min(len(ours), len(theirs)) >= _TWO_TYPOS_FROM)
    return allowed > 0 and OSA.distance(ours, theirs, score_cutoff=allowed) <= allowed


def closeness(text: str, answer: str) -> float:
    """How alike the two are, from 0 to 1. It is 0 unless the text is a near miss."""
    from rapidfuzz.distance import OSA  # noqa: PLC0415

    ours, theirs = loose_forms(text)[0], loose_forms(answer)[0]
    # A surname alone, misspelt or not, and the answer inside a sentence are near misses too.
    words = [word for word in _words(_folded(answer)) if len(word) > 3]
    is_part = (len(theirs) > 2 and theirs in ours) or any(
        OSA.normalized_similarity(ours, word) > _NEAR_MISS for word in words
    )
    return max(
        OSA.normalized_similarity(ours, theirs, score_cutoff=_NEAR_MISS), _NEAR_MISS * is_part
    )


@lru_cache(maxsize=_CACHED_TEXTS)
def _for_typos(text: str) -> tuple[list[str], str]:
    """The words in which no typo is forgiven, and all the words joined."""
    words = _words(_ARTICLE.sub("", _folded(text)))
    return list(filter(_EXACT_WORD.fullmatch, words)), _joined(words)


def _folded(text: str) -> str:
    text = fold(name_key(_APOSTROPHES.sub("", with_plain_powers(text))))
    text = _DASHES.sub("-", text).replace("&", " and ").strip()
    text = _THOUSANDS.sub(lambda number: re.sub(r"\D", "", number[0]), text)
    return re.sub(r"(?<![\w.])\.(?=\d)", "0.", _DECIMAL_COMMA.sub(r"\1.\2", text))


def _words(text: str) -> list[str]:
    """Split the text into words, and signs that carry meaning."""
    kept = {at for found in _MEANINGFUL.finditer(text) for at in range(*found.span())}
    formula_signs = _FORMULA_SIGNS if _FORMULA.search(text) else ()
    pieces = []
    for at, character in enumerate(text):
        category = unicodedata.category(character)[0]
        if category in "LMN":
            pieces.append(character)
        elif category == "S" or at in kept or character in formula_signs:
            pieces.append(f" {character} ")
        else:
            pieces.append(" ")
    return "".join(pieces).split()


def _joined(words: list[str]) -> str:
    """Two numbers stay apart, because 1 2 is not 12."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))
