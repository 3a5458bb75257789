"""Stop!: when two spellings are one word, and what a round's words are worth."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from trivia.rules.text import (
    articles,
    fold,
    is_arabic,
    plain_arabic,
    squeeze,
    without_control_characters,
)

SECONDS = 60
GRACE_SECONDS = 2
MAX_CHECKS = 300
MAX_WORD = 100
VALID_POINTS = 10
UNIQUE_BONUS = 5
SUGGESTION_POINTS = 10

# Spaces and common punctuation are ignored when words are compared.
_IGNORED = re.compile(r"[\s\-\u2010-\u2015.,!?'`\u2018\u2019\u02bb\u02bc\u200b-\u200d]+")
_THE = re.compile(r"^\W*the[\s-]+(?=\S)")
_ARTICLE = re.compile(r"^\W*(?:an?|the)\s+(?=\S)", re.IGNORECASE)
_QUOTES = re.compile('["\u201c-\u201f\u00ab\u00bb\u2039\u203a\u300c-\u300f]')
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "&": "and"})
# Each pair is a regular plural ending and the singular ending that replaces it.
_PLURALS = (
    (re.compile(r"(?<=\w[^s])s$"), ""),
    (re.compile(r"(?:(?<=[sxzo])|(?<=[cs]h))es$"), ""),
    (re.compile(r"(?<=\w[^aeiou])ies$"), "y"),
    (re.compile(r"(?<=\w\w)ves$"), "f"),
    (re.compile(r"(?<=\w\w)ves$"), "fe"),
    (re.compile(r"(?<=\w\w\w)men$"), "man"),
)
_ROMANCE_PLURALS = (_PLURALS[0], (re.compile(r"(?<=\w[lnrz])es$"), ""))
# German and Arabic plurals are too irregular to guess. Any other language counts as English.
_PLURALS_IN = {
    "es": _ROMANCE_PLURALS,
    "pt": _ROMANCE_PLURALS,
    "fr": (_PLURALS[0], (re.compile(r"(?<=[aeo]u)x$"), "")),
    "de": (),
    "ar": (),
}


class Verdict(StrEnum):
    VALID = "valid"
    WRONG_LETTER = "wrong_letter"
    UNKNOWN = "unknown"
    DUPLICATE = "duplicate"
    EMPTY = "empty"


@dataclass(frozen=True)
class Entry:
    """What a player typed for one category, and its match in that category's word list."""

    word: str
    # These are the keys of the matched spelling and of that answer's main name. Both are empty if
    # the word is not listed.
    matched: str = ""
    main: str = ""
    # This is the matched spelling as the list has it.
    listed: str = ""
    # These are the keys of further names that the list has for the same answer.
    other_names: frozenset[str] = frozenset()
    language: str = ""

    def is_named(self, name: str) -> bool:
        return name in {self.matched, self.main, *self.other_names}


def tidy(word: str) -> str:
    """Clean up typed text without ever refusing it, so that one odd field cannot lose a round."""
    visible = without_control_characters(squeeze(word[: 10 * MAX_WORD]))
    # The ellipsis shows the player that the rest was not kept.
    return (visible if len(visible) <= MAX_WORD else visible[: MAX_WORD - 1] + "…").strip()


@lru_cache(maxsize=4096)
def key(word: str) -> str:
    """Normalise a word for comparison, ignoring case, accents, punctuation and a leading "the".

    Arabic's article and the variants of its letters are ignored too.
    """
    return plain_arabic(articles.split(_squashed(word), "ar")[1])


def _squashed(word: str) -> str:
    return _IGNORED.sub("", _THE.sub("", fold(word).translate(_LIGATURES)))


def forms(word: str, language: str = "") -> list[str]:
    """Return the keys of a word and of its possible singulars."""
    typed, plurals = key(word), _PLURALS_IN.get(articles.base_language(language), _PLURALS)
    return [typed, *(plural.sub(end, typed) for plural, end in plurals if plural.search(typed))]


def _readings(word: str, language: str = "") -> list[str]:
    """Return the word as typed, then without quotes, then without a leading article too.

    It is read as typed first, because "A" belongs to the name in "A Coruña".
    """
    unquoted = squeeze(_QUOTES.sub("", word))
    article, bare = articles.split(unquoted, language)
    # The key drops the Arabic article, and must not then drop the first letters of the word too.
    is_apart = article and not is_arabic(article)
    return [word, unquoted, bare if is_apart else _ARTICLE.sub("", unquoted)]


def keys_to_try(word: str, language: str = "") -> list[str]:
    """Return the keys to look a typed word up under, best first: a singular before its plural."""
    distinct = dict.fromkeys(_readings(word, language))
    keys = [form for reading in distinct for form in sorted(forms(reading, language), key=len)]
    if language == "de":
        # A keyboard without umlauts gives "Baer" for "Bär".
        keys += [re.sub(r"(?<=[aou])e", "", each) for each in keys]
    if is_arabic(word):
        # Without its hamza, a word such as ألمانيا looks as if it had an article.
        whole = plain_arabic(_squashed(word))
        keys += [whole, key(whole)]
    return keys


def match(word: str, listed_keys: Container[str], language: str = "") -> str:
    """Return the key that a typed word is listed under, or "" if there is none."""
    return next((form for form in keys_to_try(word, language) if form in listed_keys), "")


def for_listing(word: str, language: str = "") -> str:
    """Return a typed word as a list should have it: "eagle" for "an eagle", but "The Hague"."""
    _, unquoted, bare = _readings(word, language)
    # Every German noun has a capital, so there it is no sign of a name.
    return unquoted if bare[:1].isupper() and language != "de" else bare


def is_same_word(one: str, other: str, language: str = "") -> bool:
    return _is_form_of(one, other, language) or _is_form_of(other, one, language)


def _is_form_of(word: str, base: str, language: str) -> bool:
    return bool(match(word, {key(each) for each in _readings(base, language)}, language))


def starts_with(word: str, letter: str) -> bool:
    return key(word).startswith(key(letter))


def _has_the(word: str) -> bool:
    return bool(_THE.match(fold(word)))


def _has_letter(entry: Entry, letter: str) -> bool:
    """An article gives its letter only if it is part of the listed name, as in "The Hague".

    Nobody knows whether it is part of an unknown word, so that may start with either letter.
    """
    name = entry.listed if entry.matched else entry.word
    if fold(letter) == "t" and _has_the(entry.word) and _has_the(name):
        return True
    if entry.matched:
        return entry.matched.startswith(key(letter))
    return any(each.startswith(key(letter)) for each in keys_to_try(entry.word, entry.language))


def _repeats(entry: Entry, earlier: Entry) -> bool:
    """Two names are one word only if both lists say so: Türkiye is no name for turkey the bird."""
    return (
        is_same_word(entry.word, earlier.word, entry.language)
        or is_same_word(entry.matched or entry.word, earlier.matched, entry.language)
        or (entry.is_named(earlier.matched) and earlier.is_named(entry.matched))
    )


def judge(letter: str, entries: Iterable[Entry]) -> list[Verdict]:
    """Return a verdict for each entry. If two are the same word, only the earlier counts."""
    counted: list[Entry] = []
    verdicts = []
    for entry in entries:
        if not entry.word:
            verdicts.append(Verdict.EMPTY)
        elif not _has_letter(entry, letter):
            verdicts.append(Verdict.WRONG_LETTER)
        elif any(_repeats(entry, earlier) for earlier in counted):
            verdicts.append(Verdict.DUPLICATE)
        elif not entry.matched:
            verdicts.append(Verdict.UNKNOWN)
        else:
            verdicts.append(Verdict.VALID)
            counted.append(entry)
    return verdicts


def points_for(*, is_valid: bool, is_unique: bool) -> int:
    return VALID_POINTS + UNIQUE_BONUS * is_unique if is_valid else 0
