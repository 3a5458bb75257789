"""A gradebook's cells. A page has thousands, which a template's loop would draw slowly."""

from collections.abc import Iterable

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_noop

from trivia.rules.groups.gradebook import State
from trivia.services.groups.gradebook import Cell

register = template.Library()

_WORDS = {
    State.DONE: gettext_noop("done"),
    State.UNFINISHED: gettext_noop("unfinished"),
    State.IN_PROGRESS: gettext_noop("in progress"),
    State.MISSING: gettext_noop("missing"),
    State.NOT_STARTED: gettext_noop("not started"),
    State.NOT_OPEN: gettext_noop("not open yet"),
    State.EXCUSED: gettext_noop("joined later"),
}


@register.simple_tag
def grade_cell(cell: Cell) -> SafeString:
    return _drawn(cell.state, cell.percent)


@register.simple_tag
def grade_cells(cells: Iterable[Cell]) -> SafeString:
    return SafeString("".join(map(grade_cell, cells)))


def _drawn(state: State, percent: int | None) -> SafeString:
    if percent is not None and state is State.DONE:
        return SafeString(f"<td>{percent:d}%</td>")
    mark = "" if percent is None else f"{percent}% "
    words = gettext(_WORDS[state])
    return format_html('<td class="is-{}">{}<small>{}</small></td>', state, mark, words)
