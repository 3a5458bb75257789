"""Rewords choices that refer to others, such as "Both A and B", since shuffling breaks them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from trivia.formats import messages
from trivia.formats.messages import Message
from trivia.formats.records import QuestionRecord, Reading
from trivia.rules import questions as rules
from trivia.rules.errors import gettext_noop
from trivia.rules.text import squeeze

MAX_REFERENCE_LENGTH = 80

_NOUN = r"(?:(?:option|answer|choice|réponse|antwort|opci[oó]n|alternativa)(?:s|es|en)? )"
_LABEL = rf"{_NOUN}?\(?([a-f1-6])\)?"
_AND = r"(?:,? (?:and|or|nor|et|ou|und|oder|y|o|e) | ?[&+] ?|, ?)"
_REFERENCE = re.compile(
    r"(?P<before>(?:(?P<pairing>both|either|neither|all of|none of|ambas|ambos)|only|just"
    r"|nur|seulement|s[oó]lo|apenas|somente) )?"
    rf"(?P<labels>{_LABEL}(?:{_AND}{_LABEL})*)"
    r"(?P<after>(?: only| both| above)?(?: (?:is|are) (?:both )?(?:correct|true|right))?)\.?",
    re.IGNORECASE,
)
_NAMED = re.compile(rf"(^|{_AND}){_LABEL}", re.IGNORECASE)
# This matches letters that are answers in themselves: vitamins, blood groups or musical notes.
_LETTER_CODE = re.compile(r"[A-Z]{1,2}[\d#+-]{0,2}|[a-z]")
_ENDS_IN_LETTER = re.compile(r"\s[A-Z]\d*$")
_NEEDS_QUOTES = re.compile(rf"{_AND}|[.!?;:]$")

_REWORDED = gettext_noop("In %(where)s, “%(old)s” is now “%(new)s”, since choices are shuffled.")
_MORE_REWORDED = gettext_noop("Further choices reworded in that way: %(count)d.")
_AMBIGUOUS = gettext_noop(
    "Check %(where)s: choices are shuffled, so if “%(choice)s” names other choices, "
    "write out their words instead."
)
_MORE_AMBIGUOUS = gettext_noop("Further choices to check in that way: %(count)d.")


class _Reference(NamedTuple):
    """A choice that names others by their letters or numbers."""

    match: re.Match[str]
    labels: list[str]
    # The choice has a word such as "option" before a label, as in "options 1 and 2".
    has_noun: bool

    @property
    def is_numbered(self) -> bool:
        return self.labels[0].isdecimal()

    @property
    def is_bare(self) -> bool:
        return not (self.has_noun or self.match["pairing"])

    @property
    def positions(self) -> list[int]:
        return [("123456" if self.is_numbered else "ABCDEF").index(each) for each in self.labels]


def suspects(text: str, choices: Sequence[str]) -> list[str]:
    """Return the choices that seem to refer to other choices by letter or number."""
    return list(_references(text, choices))


def reword(reading: Reading) -> None:
    """Replace each reference with the text of the choices it names, or warn if that is unsafe."""
    reworded: list[Message] = []
    ambiguous: list[Message] = []
    for at, record in enumerate(reading.records):
        choices = (record.correct, *record.wrong) if record.is_choice else record.kind.shown
        if not (found := _references(record.text, choices)):
            continue
        if new := _wordings(record, found):
            reading.records[at] = replace(
                record,
                correct=new.get(record.correct, record.correct),
                wrong=tuple(new.get(choice, choice) for choice in record.wrong),
                as_written=record.as_written or record,
            )
            reworded += (
                Message(_REWORDED, where=record.where, old=squeeze(old), new=new[old])
                for old in new
            )
        else:
            ambiguous.append(
                Message(_AMBIGUOUS, where=record.where, choice=squeeze(next(iter(found))))
            )
    reading.cautions += messages.first_few(reworded, _MORE_REWORDED)
    reading.cautions += messages.first_few(ambiguous, _MORE_AMBIGUOUS)


def _references(text: str, choices: Sequence[str]) -> dict[str, _Reference]:
    found = {choice: reference for choice in choices if (reference := _parsed(choice))}
    if not found:
        return found
    others = [each for each in choices if each not in found and not rules.is_about_others(each)]
    return {choice: each for choice, each in found.items() if not _is_literal(each, text, others)}


def _parsed(choice: str) -> _Reference | None:
    if len(choice) > MAX_REFERENCE_LENGTH or not (match := _REFERENCE.fullmatch(squeeze(choice))):
        return None
    labels = [label.upper() for _, label in _NAMED.findall(match["labels"])]
    # "A" and "Only 1" are answers, and "B, A, C" is an order.
    is_list = labels == sorted(set(labels)) and labels[0].isdecimal() == labels[-1].isdecimal()
    is_qualified = match["after"] or (match["before"] and labels[0].isalpha())
    if not (is_list and (len(labels) > 1 or is_qualified)):
        return None
    return _Reference(match, labels, bool(re.search(_NOUN, match["labels"], re.IGNORECASE)))


def _is_literal(reference: _Reference, text: str, others: list[str]) -> bool:
    """Whether the letters or numbers are themselves what the question is about."""
    if reference.has_noun:
        return len(others) < 2
    if set(reference.labels) <= {each.upper() for each in others}:
        return True
    if reference.is_bare and reference.is_numbered:
        return len(others) < 2 or any(map(_has_digit, (text, *others)))
    return sum(not (reference.is_bare and _LETTER_CODE.fullmatch(each)) for each in others) < 2


def _wordings(record: QuestionRecord, found: dict[str, _Reference]) -> dict[str, str]:
    """Map each referring choice to its new wording, or return {} if any of them is ambiguous."""
    listed = [choice.strip() for choice in record.listed]
    new = {}
    for choice, reference in found.items():
        named = [listed[at] if at < len(listed) else "" for at in reference.positions]
        if not all(each and not (_parsed(each) or rules.is_about_others(each)) for each in named):
            return {}
        if _is_ambiguous(reference, record.text, [each for each in listed if each not in found]):
            return {}
        new[choice] = _written_out(reference, named)
    choices = [new.get(choice, choice) for choice in listed]
    fits = max(map(len, choices)) <= rules.MAX_CHOICE and rules.repeated_choice(choices) is None
    return new if fits else {}


def _is_ambiguous(reference: _Reference, text: str, others: list[str]) -> bool:
    """Whether the labels could mean statements in the question, or things such as vitamins."""
    if all(re.search(rf"\b{each}\b|\b{each.lower()}[.):]", text) for each in reference.labels):
        return True
    if reference.has_noun:
        return False
    # Without a word such as "both" or "only", "A and B" may be two seats or two vitamins.
    if not (reference.match["before"] or reference.match["after"]):
        return True
    if reference.is_numbered:
        return reference.is_bare or any(map(_has_digit, (text, *others)))
    return any(_ENDS_IN_LETTER.search(each) or _LETTER_CODE.fullmatch(each) for each in others)


def _written_out(reference: _Reference, named: list[str]) -> str:
    """Word the choice again, with the named choices' texts in place of their labels."""
    match, words = reference.match, [squeeze(each) for each in named]
    if any(map(_NEEDS_QUOTES.search, words)):
        words = [f"“{each.removesuffix('.')}”" for each in words]
    separators = [separator for separator, _ in _NAMED.findall(match["labels"])]
    separators = [
        {"&": " & ", "+": " + ", ",": ", "}.get(separator.strip(), separator)
        for separator in separators
    ]
    listing = "".join(separator + word for separator, word in zip(separators, words, strict=True))
    return (match["before"] or "") + listing + match["after"].removeprefix(" above")


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))
