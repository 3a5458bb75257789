"""Crediting a question's source, with a link to the Creative Commons licence that it names."""

import re
from typing import NamedTuple, Protocol

_SITE = "https://creativecommons.org"
# Collections on every subject. Their names say nothing about any one question's answer.
_COLLECTIONS = {
    "Open Trivia DB (opentdb.com)": re.compile(
        r"open ?trivia ?(db|database)|opentdb", re.IGNORECASE
    ),
    "OpenTriviaQA": re.compile(r"open ?trivia ?qa", re.IGNORECASE),
}
_COLLECTIONS_LICENCE = "CC BY-SA 4.0"
_LICENCE = re.compile(
    r"""
    \b(?: (?:https?://)? creativecommons\.org/(?:licenses|publicdomain)/
        | (?:cc|creative\ commons)[ -]? )
    (?: (?P<zero>0|zero)
      | (?:by|attribution)
        (?P<nc>[ -](?:nc|non-?commercial))?
        (?: (?P<sa>[ -](?:sa|share[ -]?alike)) | (?P<nd>[ -](?:nd|no[ -]?deriv(?:ative)?s)) )? )
    (?:[ /-]v?(?P<version>[1-4]\.0|2\.5))? \b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CREATIVE_COMMONS = re.compile(r"\bcc0?\b|creative commons", re.IGNORECASE)


class Source(NamedTuple):
    """A credit, cut around the words that name its licence."""

    before: str
    licence: str = ""
    after: str = ""
    licence_url: str | None = None

    @property
    def text(self) -> str:
        return self.before + self.licence + self.after


class Credited(Protocol):
    """A card, or a stored or an imported question."""

    @property
    def source(self) -> str: ...

    @property
    def correct(self) -> str: ...


def shown(question: Credited, is_revealed: bool) -> Source | None:
    """The whole source is shown only with `is_revealed`, because it may tell the answer."""
    if is_revealed:
        return in_full(question.source)
    return without_spoilers(question.source, question.correct)


def in_full(source: str) -> Source | None:
    """The source as it was written, for wherever the answer may be seen."""
    if found := _LICENCE.search(source):
        return Source(source[: found.start()], found[0], source[found.end() :], _url(found))
    if _collection(source):
        return in_full(f"{source}, {_COLLECTIONS_LICENCE}")
    return Source(source) if source else None


def without_spoilers(source: str, answer: str) -> Source | None:
    """Only the collection and the licence, since "Wikipedia: Paris" would tell the answer."""
    found = _LICENCE.search(source)
    if collection := _collection(source):
        return in_full(f"{collection}, {found[0]}" if found else collection)
    return in_full(found[0]) if found and not _CREATIVE_COMMONS.search(answer) else None


def _collection(source: str) -> str | None:
    return next((name for name, pattern in _COLLECTIONS.items() if pattern.search(source)), None)


def _url(licence: re.Match[str]) -> str:
    if licence["zero"]:
        return f"{_SITE}/publicdomain/zero/1.0/"
    if not licence["version"]:
        return f"{_SITE}/licenses/"  # The versions differ in their terms, so none is guessed.
    terms = "-".join(["by", *(term for term in ("nc", "sa", "nd") if licence[term])])
    return f"{_SITE}/licenses/{terms}/{licence['version']}/"
