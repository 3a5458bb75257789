"""Searching without regard to case, in every alphabet."""

import re
import unicodedata
from collections.abc import Sequence

from django.db.models import Q
from django.utils.text import smart_split, unescape_string_literal


def matching(fields: Sequence[str], search: str) -> Q:
    """Return a filter for rows in which each word, or phrase in quotes, is in one of the fields."""
    found = Q()
    for word in smart_split(search):
        is_quoted = len(word) > 1 and word[0] in "\"'" and word[0] == word[-1]
        lookup, value = _lookup(unescape_string_literal(word) if is_quoted else word)
        found &= Q(*((f"{field}__{lookup}", value) for field in fields), _connector=Q.OR)
    return found


def _lookup(word: str) -> tuple[str, str]:
    if word.isascii():
        return "icontains", word
    # SQLite knows the cases of ASCII letters only, and so does PostgreSQL in the C locale.
    return "regex", "".join(map(_in_any_case, unicodedata.normalize("NFC", word)))


def _in_any_case(character: str) -> str:
    upper = character.upper()
    # At the end of a word, Greek's sigma has a third form.
    cases = {character, character.lower(), upper, upper.lower(), f"a{upper}".lower()[1:]}
    letters = sorted(each for each in cases if len(each) == 1)
    return f"[{''.join(letters)}]" if len(letters) > 1 else re.escape(character)
