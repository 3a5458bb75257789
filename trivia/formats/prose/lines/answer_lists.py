"""Reads the lines under an "Answer:" that has nothing after it, which may be a list."""

from itertools import takewhile

from trivia.formats.prose.lines import marks
from trivia.formats.prose.lines.labels import LISTS, Part, Role
from trivia.formats.text.styled import Styled

MAX_LINES = 12


def under_label(parts: list[Part], at: int) -> list[Part]:
    """Return the answer's lines, or none if the label only introduces the question's choices."""
    above = parts[max(0, at - MAX_LINES) : at][::-1]
    choices = list(takewhile(lambda part: part.role in LISTS, above))
    choices = choices if len(choices) > 1 else []
    first, *below = parts[at + 1 : at + 1 + MAX_LINES]
    lines = [first, *takewhile(lambda part: _continues(part, first, choices), below)]
    if choices or len(lines) == 1:
        return lines
    has_answer = any(
        part.role in {Role.ANSWER, Role.SOLUTION} for part in below[len(lines) - 1 :][:1]
    )
    return [] if first.is_first_letter or has_answer or marks.has_any(lines) else lines


def joined(lines: list[Part]) -> Part:
    """Join the lines into one answer, with commas between them."""
    words = (
        line.body if line.role is Role.BULLET else line.paragraph.styled.strip() for line in lines
    )
    return Part(Role.ANSWER, lines[0].paragraph._replace(styled=Styled.joined(words, ", ")))


def _continues(part: Part, first: Part, choices: list[Part]) -> bool:
    if part.role is not first.role or part.asks:
        return False
    names_choice = any(
        part.text.casefold() in {each.label, each.text.casefold()} for each in choices
    )
    return names_choice or (part.role is not Role.TEXT and not part.paragraph.follows_blank)
