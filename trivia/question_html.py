"""A question's words, its solution and a player's response as HTML, for pages and rooms.

Words that are not formatted come back as they are, for the template to escape.
"""

import unicodedata
from collections.abc import Iterable
from string import ascii_uppercase
from typing import NamedTuple, Protocol

from django.utils.formats import get_format
from django.utils.html import conditional_escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext

from trivia.rules.formatting import render
from trivia.rules.formatting.rendered import Problem
from trivia.rules.kinds.base import Kind, Response
from trivia.rules.questions import DEFAULT_PICTURE_ALT, Card

LONG_QUESTION = 160
PROBLEMS_SHOWN = 3


class Formattable(Protocol):
    """A card, or a stored or an imported question."""

    @property
    def text(self) -> str: ...

    @property
    def is_formatted(self) -> bool: ...

    @property
    def site_words(self) -> tuple[str, ...]: ...


class Authored(Formattable, Protocol):
    """A stored or an imported question."""

    @property
    def clue1(self) -> str: ...

    @property
    def clue2(self) -> str: ...

    @property
    def explanation(self) -> str: ...


class Heading(NamedTuple):
    text: str
    is_long: bool
    # What cannot stand inside a heading: further paragraphs, code, lists and tables.
    blocks: str = ""


class MatchLabel(NamedTuple):
    source: str
    plain: str
    letter: str = ""


def translated(text: str, question: Formattable) -> str:
    """Translate the site's own words, such as True and False. An author's words are left alone."""
    return gettext(text) if text in question.site_words else text


def picture_description(text: str) -> str:
    return gettext(text) if text == DEFAULT_PICTURE_ALT else text


def formatted(text: str, question: Formattable) -> str:
    """Draw a text with no block elements, so that it may stand in a paragraph or a button."""
    text = translated(text, question)
    if not (question.is_formatted and text):
        return text
    return SafeString(f'<span class="formatted">{render(text).html}</span>')


def passage(text: str, question: Formattable) -> str:
    """Like `formatted`, but a wide table can take the focus, so a keyboard can scroll it.

    Do not use it inside a button or a label.
    """
    html = formatted(text, question)
    if not question.is_formatted:
        return html
    return SafeString(
        html.replace('<span class="f-scrolls"', '<span class="f-scrolls" tabindex="0"')
    )


def plain(text: str, question: Formattable) -> str:
    """The words without markup, for where they are cut short or HTML is not allowed."""
    text = translated(text, question)
    return render(text).plain if question.is_formatted else text


def heading(card: Formattable) -> Heading:
    if not card.is_formatted:
        return Heading(translated(card.text, card), len(card.text) > LONG_QUESTION)
    rendered = render(card.text)
    is_long = len(rendered.plain) > LONG_QUESTION
    if rendered.blocks:
        return Heading(SafeString(rendered.lead), is_long, SafeString(rendered.blocks))
    return Heading(formatted(card.text, card), is_long)


def clues(card: Card, used: int) -> list[str]:
    """The clues that a player has asked for."""
    return [_clue(card, clue) for clue in card.clues[:used]]


def _clue(card: Card, clue: str | int) -> str:
    if isinstance(clue, str):
        return formatted(clue, card)
    choice = conditional_escape(formatted(card.choices[clue], card))
    return SafeString(conditional_escape(gettext("It is not “%(choice)s”.")) % {"choice": choice})


def match_labels(card: Card) -> list[MatchLabel]:
    """Label the matches for a drop-down list, which can hold only plain text.

    If plain text loses anything, each gets a letter that refers to a formatted list.
    """
    labels = [MatchLabel(match, plain(match, card)) for match in card.kind.shown]
    if all(label.plain == label.source for label in labels):
        return labels
    return [label._replace(letter=ascii_uppercase[at]) for at, label in enumerate(labels)]


def answer_line(line: str, card: Card) -> str:
    """A line of a solution, a response or a chart. Typed answers are never formatted."""
    return answer_line_of(line, card, card.kind)


def answer_line_of(line: str, question: Formattable, kind: Kind) -> str:
    if kind.is_typed:
        return kind.localized(line, get_format("DECIMAL_SEPARATOR"))
    parts = kind.parts(line)
    if len(parts) > 1 and _starts_right_to_left(line):
        # Browsers mirror brackets in such a line, but not arrows.
        parts = [" ← " if part == " → " else part for part in parts]
    if not question.is_formatted:
        return translated("".join(parts), question)
    return format_html_join("", "{}", ((formatted(part, question),) for part in parts))


def _starts_right_to_left(text: str) -> bool:
    directions = map(unicodedata.bidirectional, text)
    return next((each for each in directions if each in {"L", "R", "AL"}), "L") != "L"


def solution(card: Card) -> str:
    return _lines(card, card.kind.solution_lines())


def given(card: Card, response: Response) -> str:
    return "" if response is None else _lines(card, card.kind.response_lines(response))


def you_answered(card: Card, response: Response) -> str:
    """A room sends this to a thousand phones at once, for which a template is too slow."""
    html = '<p class="given">{} <b dir="auto">{}</b></p>'
    return format_html(html, gettext("You answered:"), given(card, response))


def _lines(card: Card, lines: list[str]) -> str:
    lines = [answer_line(line, card) for line in lines]
    if len(lines) == 1:
        return conditional_escape(lines[0])
    spans = format_html_join(" ", '<span dir="auto">{}</span>', ((line,) for line in lines))
    return format_html('<span class="lines">{}</span>', spans) if lines else ""


def problems(question: Authored, kind: Kind) -> list[str]:
    """Return messages that tell a question's author what cannot be drawn."""
    if not question.is_formatted:
        return []
    texts = (question.text, question.clue1, question.clue2, question.explanation)
    return problems_in([*texts, *_entries(kind)])


def problems_in(texts: Iterable[str]) -> list[str]:
    found = dict.fromkeys(problem for text in texts for problem in render(text).problems)
    return [_in_words(problem) for problem in list(found)[:PROBLEMS_SHOWN]]


def _in_words(problem: Problem) -> str:
    message = gettext("“%(source)s” cannot be drawn, so players see it as you typed it. %(reason)s")
    reason = gettext(problem.reason) % {"name": problem.name}
    return message % {"source": Truncator(problem.source).chars(60), "reason": reason}


def _entries(kind: Kind) -> list[str]:
    """The choices, items and matches that are shown as formatted text."""
    if kind.is_typed:
        return []
    written = kind.written()
    return [*(part for line in written.correct for part in kind.parts(line)), *written.wrong]
