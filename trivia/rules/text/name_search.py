"""How well a stored name fits what was typed, whatever the case, accents and order of words."""

import unicodedata

from trivia.rules.text import fold, name_key


def words_of(name: str) -> list[str]:
    """A name of nothing but punctuation is one word."""
    plain = fold(name_key(name))
    spaced = "".join(" " if unicodedata.category(c).startswith("P") else c for c in plain)
    return spaced.split() or plain.split()


def distance(typed: list[str], name: str) -> int | None:
    """0 for the same words, 1 for more words, 2 for parts of words, and None if one is missing."""
    words = words_of(name)
    joined = "".join(words)
    if not typed or not all(word in joined for word in typed):
        return None
    if set(typed) == set(words):
        return 0
    return 1 if set(typed) < set(words) else 2
