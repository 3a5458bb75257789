"""Works out which choices an answer such as "B", "b) Nile", "A and C" or "Nile" names."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from trivia.formats.checks import skipping
from trivia.formats.prose.lines import labels
from trivia.formats.prose.lines.marks import Choice
from trivia.formats.text import markup
from trivia.rules.errors import BadInput
from trivia.rules.text import fold, squeeze

MAX_ANSWER = 2000
# The words after a letter count as that choice's text if they are this many per cent alike.
ALIKE = 85
# From this many words on, what follows a letter is an explanation.
SENTENCE = 5

_NOUN = r"(?:(?:option|choice|letter|opci[oó]n|alternativa|letra|вариант)s? )?"
_LABEL = rf"(?:a?\d|{labels.LETTER})"
_AND = r"(?>[\s,;&/+]++|\b(?:and|et|und|y|и)\b)"
_ONE = rf"[(\[]?{_LABEL}\b[.)\]]*+"
_LABELS = re.compile(rf"{_NOUN}({_ONE}(?>{_AND}++{_ONE})*+)[;,]?", re.IGNORECASE)
_RUN_TOGETHER = re.compile(r"A?B?C?D?E?F?")
_LABEL_AND_WORDS = re.compile(
    rf"{_NOUN}[(\[]?({_LABEL})(?P<end>[.)\]:,]++(?!\d)|\s++[-–—(]|\s)\s*+(.+)",
    re.IGNORECASE | re.DOTALL,
)
_REMARK = re.compile(r"\s(?:\(|[-–—]\s)")
_DASH = re.compile(r"^[-–—]\s")
_NEXT_LABEL = re.compile(rf"[.)]?{_AND}++\(?{labels.LETTER}(?:[.):]\s|\s[-–—(])", re.IGNORECASE)
_BLANK = re.compile(
    r"[\s_.…]*+|[\s–—-]{3,}+|[(\[][\s_.…]++[)\]]"
    r"|[(\[]?(?:write|type|your answer)\b.{0,20}\bhere\W*+",
    re.IGNORECASE,
)
_LOOKALIKES = {"\u0430": "a", "\u0441": "c", "\u0435": "e"}


class Named(NamedTuple):
    """The choices that an answer names, if it is read as labels and if it is read as words.

    Both lists are in the answer's order, and either may be empty.
    """

    by_label: list[int]
    by_words: list[int]
    is_numeric: bool = False
    remark: str = ""


def is_blank(answer: str) -> bool:
    """Whether the answer is only a space for a pupil to write in, such as "____"."""
    return bool(_BLANK.fullmatch(answer))


def read(answer: str, choices: Sequence[Choice], *, first_number: int = 1) -> Named:
    """Return the choices that the answer may name, or raise `BadInput` if it names none."""
    answer = squeeze(answer[:MAX_ANSWER])
    texts = [squeeze(markup.plain(choice.words)) for choice in choices]
    by_words = _by_words(answer, texts)
    by_label: list[int] = []
    if listed := _LABELS.fullmatch(answer):
        named = re.findall(rf"\b{_LABEL}\b", listed[1].lower())
    else:
        named = [*answer.lower()] if _RUN_TOGETHER.fullmatch(answer) and not by_words else []
    if named:
        found = [_position(label, choices, first_number) for label in named]
        by_label = [] if None in found else [at for at in dict.fromkeys(found) if at is not None]
    if by_label or by_words:
        return Named(by_label, by_words, is_numeric=bool(named) and named[0].isdecimal())
    if named and len(named) == 1:
        raise skipping.no_such_choice(answer)
    return _with_remark(answer, choices, texts, first_number)


def _by_words(answer: str, texts: list[str]) -> list[int]:
    for form in (str, str.casefold, _loose):
        if found := [at for at, text in enumerate(texts) if form(text) == form(answer)]:
            return found if len(found) == 1 else []
    return []


def _likeness(one: str, other: str) -> float:
    from rapidfuzz import fuzz  # noqa: PLC0415 (an idle site stays small)

    return fuzz.ratio(_loose(one), _loose(other))


def _loose(text: str) -> str:
    return "".join(fold(text).strip(".!\"“”'").split()) or text


def _position(label: str, choices: Sequence[Choice], first_number: int) -> int | None:
    """Return the position of the choice with this letter or number, if there is one."""
    own = [_LOOKALIKES.get(choice.label, choice.label) for choice in choices]
    if (label := _LOOKALIKES.get(label, label)) in own:
        return own.index(label)
    if label.isdecimal():
        at = int(label) - first_number
    elif own[0].isalpha() and ("\u0431" in own or label != "\u0432"):
        return None
    else:
        at = next(reversed(labels.positions(label)), -1) if own[0] else labels.positions(label)[0]
    return at if 0 <= at < len(choices) else None


def _with_remark(answer: str, choices: Sequence[Choice], texts: list[str], first: int) -> Named:
    """Read a label with words after it, several choices' words, or words with a remark."""
    labelled = _LABEL_AND_WORDS.fullmatch(answer)
    at = _position(labelled[1].lower(), choices, first) if labelled else None
    if labelled and at is not None:
        said = _words_after(labelled)
        if _by_words(said, texts) == [at]:
            return Named([at], [at])
        if several := _several(answer, choices, texts, first):
            return Named(several, several)
        alike = [_likeness(said, text) for text in texts]
        opening = [n for n, text in enumerate(texts) if re.match(rf"{re.escape(text)}(?!\w)", said)]
        is_sentence = len(said.split()) >= SENTENCE and bool(labelled["end"].strip())
        if alike[at] == max(alike) >= ALIKE and not _by_words(said, texts):
            return Named([at], [at])
        is_explained = is_sentence and not (opening or labelled[1].isdecimal())
        names_more = at in opening and _NEXT_LABEL.match(said, len(texts[at]))
        if max(alike) < ALIKE and (at in opening or is_explained) and not names_more:
            return Named([at], [at], remark=_DASH.sub("", said))
    elif several := _several(answer, choices, texts, first):
        return Named([], several)
    elif (remark := _REMARK.search(answer)) and (own := _by_words(answer[: remark.start()], texts)):
        return Named([], own, remark=answer[remark.start() :].strip(" -–—"))
    raise BadInput(skipping.NO_SUCH_LETTER, answer=answer[:80])


def _words_after(labelled: re.Match[str]) -> str:
    return labelled[3].removesuffix(")") if "(" in labelled["end"] else labelled[3]


def _several(answer: str, choices: Sequence[Choice], texts: list[str], first: int) -> list[int]:
    """Read an answer that lists several choices by their words, or return []."""
    found: list[int] = []
    for words in re.split(r"[,;]\s|\s(?:and|&)\s", answer, maxsplit=len(texts)):
        labelled = _LABEL_AND_WORDS.fullmatch(words)
        own = _by_words(words, texts)
        if not own and labelled:
            at = _position(labelled[1].lower(), choices, first)
            own = [n for n in _by_words(_words_after(labelled), texts) if n == at]
        if not own:
            return []
        found += own
    return list(dict.fromkeys(found))
