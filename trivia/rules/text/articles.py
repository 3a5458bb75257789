"""The articles that a typed word may start with, in the languages other than English."""

import re

from trivia.rules.text import name_key, without_arabic_marks

# An article is followed by a word, so "a + b" and a lone "die" have none.
_THEN_A_WORD = r"(?=[^\w+*/^=<>-]*\w)"
_ARTICLES = {
    language: re.compile(rf"\W*(?P<article>{pattern}){_THEN_A_WORD}", re.IGNORECASE)
    for language, pattern in {
        "de": r"(?:der|die|das|de[mns]|ein|eine[mnrs]?)\s+",
        "es": r"(?:el|las?|los|un|unas?|unos)\s+",
        "fr": r"(?:les?|la|une?|des)\s+|l(?:['`\u00b4\u02bc\u2019]\s*|\s+)",
        "pt": r"(?:[oa]s?|um|umas?|uns)\s+",
        # It is joined to its word. In الله it is part of the name.
        "ar": r"ال(?=\w\w)(?!له\b)",
    }.items()
}


def base_language(code: str) -> str:
    """The language without its region: "pt" for "pt-br"."""
    return code.partition("-")[0]


def split(text: str, language: str) -> tuple[str, str]:
    """The text's leading article, or "" if it has none in that language, and the rest."""
    pattern, unmarked = _ARTICLES.get(base_language(language)), without_arabic_marks(text)
    if found := pattern and pattern.match(unmarked):
        return name_key(re.sub(r"[\W\u02bc]", "", found["article"])), unmarked[found.end() :]
    return "", text
