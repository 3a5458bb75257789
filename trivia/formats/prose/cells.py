"""Splits a sheet's cell that holds a question together with its choices."""

import re

from trivia.formats.prose import drafts
from trivia.formats.prose.lines import markdown, marks, outline, splitting

# This quick test saves running the whole reader on most cells of a long sheet.
_MAY_HAVE_CHOICES = re.compile(r"[\n☐☑□]|\s\W?\w[.):]")


def split(text: str) -> tuple[str, list[str]] | None:
    """Return the question and its choices, if it has any. A marked label becomes a tick."""
    if not _MAY_HAVE_CHOICES.search(text):
        return None
    parts = splitting.parts(markdown.plain_paragraphs(text))
    found = drafts.gather(outline.assign_roles(parts)) if len(parts) > 1 else []
    if len(found) != 1 or len(found[0].listed) < 2:
        return None
    [draft] = found
    if draft.problem or draft.rest or draft.answers or draft.explanation:
        return None
    for line in draft.stem:
        line.make_text()
    choices = [drafts.choice_text(lines).text for lines in draft.listed]
    signs = [lines[0].signs for lines in draft.listed]
    are_marks = len(set(signs)) > 1
    starred = [
        f"{marks.TICK} " * (are_marks and marks.points_at(sign)) + choice
        for sign, choice in zip(signs, choices, strict=True)
    ]
    return drafts.joined(draft.stem).text, starred
