"""Showing a question of any kind. Its templates are in templates/kinds/."""

from collections.abc import Sequence
from functools import cache
from itertools import zip_longest
from typing import Any

from django import template
from django.template.loader import select_template
from django.utils.formats import get_format

from trivia import question_html
from trivia.rules import questions
from trivia.rules.kinds.base import Bar, Kind
from trivia.rules.questions import Card

register = template.Library()


@register.filter
def template_for(kind: Kind, part: str) -> str:
    """The kind's own template for that part of a page, or else the one that all kinds share."""
    return _template_name(kind.name, part)


@cache
def _template_name(kind: str, part: str) -> str:
    found: Any = select_template([f"kinds/{kind}/{part}.html", f"kinds/{part}.html"])
    return str(found.template.name)


register.simple_tag(question_html.solution)
register.simple_tag(question_html.given)
register.simple_tag(question_html.you_answered)


@register.filter
def in_page_numbers(line: str, kind: Kind) -> str:
    """The line with the decimal mark of the page's language."""
    return kind.localized(line, get_format("DECIMAL_SEPARATOR"))


@register.filter
def outcome_for(answer: Any, card: Card) -> str:
    """`answer` is anything with a response and a credit."""
    return questions.outcome(card, answer.response, answer.credit)


@register.filter
def with_lengths(bars: Sequence[Bar]) -> list[tuple[Bar, int]]:
    """Each bar with its length out of 100."""
    longest = max([1, *(bar.times for bar in bars)])
    return [(bar, 100 * bar.times // longest) for bar in bars]


@register.simple_tag
def with_values(items: Sequence[str], values: Sequence[str]) -> list[tuple[str, str]]:
    """Each item with what a refused form held for it."""
    return list(zip_longest(items, values[: len(items)], fillvalue=""))
