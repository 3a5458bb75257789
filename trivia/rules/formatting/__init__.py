"""Formatted text: maths, emphasis, code, lists and tables, as HTML that is safe to show."""

import re
from functools import lru_cache

from trivia.rules.errors import gettext_noop
from trivia.rules.formatting.rendered import Problem, Rendered

# The longest text that a question holds is an explanation.
MAX_LENGTH = 2000
_CACHED_TEXTS = 1024

_MAY_BE_MARKUP = re.compile(r"[\\$*_`~^<\n]")


def render(source: str) -> Rendered:
    """Never raises: what cannot be drawn is shown as it was typed, and listed in `problems`."""
    if not _MAY_BE_MARKUP.search(source):
        return Rendered.as_typed(source)
    if len(source) > MAX_LENGTH:
        return Rendered.as_typed(source, Problem(source, gettext_noop("It is too long.")))
    return _render(source)


def portable_html(source: str) -> str:
    """Ordinary HTML for another program, with the maths left as LaTeX."""
    from trivia.rules.formatting import portable  # noqa: PLC0415

    return portable.html(source)


@lru_cache(maxsize=_CACHED_TEXTS)
def _render(source: str) -> Rendered:
    # A site without formatted questions never loads the parsers.
    from trivia.rules.formatting import markup  # noqa: PLC0415

    return markup.render(source)
