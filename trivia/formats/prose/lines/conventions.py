"""Reads what text2qti, Respondus and ExamView put around a typed question: settings and feedback.

Left in, feedback would pass for choices, or give the answer away in the question's text.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from trivia.formats.prose.lines import labels, marks
from trivia.formats.prose.lines.labels import Part, Role
from trivia.formats.prose.lines.paragraphs import Paragraph
from trivia.formats.text.styled import Styled

_SETTING = re.compile(r"(?:Quiz title|Quiz description|Title|Points|Type):\s")
_TEXT2QTI = re.compile(r"Quiz title:|Points:\s++\d")
_FEEDBACK = re.compile(r"(\.\.\.|[-+~@])\s++")
_GENERAL = "..."
_DECIMAL = r"\s*+(-?\d{1,12}(?:\.\d{1,12})?)\s*+"
_RANGE = re.compile(rf"=\s++\[{_DECIMAL},{_DECIMAL}\]")
_EXAMVIEW_ANSWER = re.compile(r"\s*+(?:(\d{1,3}\.)\s++)?ANS:\s*+")
_EXAMVIEW_TAG = re.compile(r"(?<!\S)(?:PTS|DIF|REF|OBJ|NAT|STA|LOC|TOP|KEY|MSC|NOT):\s")
_ROOM_FOR_ANSWER = re.compile(r"\s*+_{2,}+\s*+(?=\d{1,3}[.)]\s)")


def without_tags(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Remove the blank in "____ 1. Which…", and the tags in "1. ANS: B  PTS: 1  DIF: Easy"."""
    kept, is_answered = [], False
    for paragraph in paragraphs:
        line = paragraph.styled
        if blank := _ROOM_FOR_ANSWER.match(line.text):
            line = line[blank.end() :]
        answer = _EXAMVIEW_ANSWER.match(line.text)
        tag = _EXAMVIEW_TAG.search(line.text) if answer or is_answered else None
        is_answered = bool(answer or tag)
        line = line[: tag.start()].strip() if tag else line
        if answer and answer[1]:
            line = Styled.joined([Styled(answer[1]), line[answer.end() :]], " ")
        if line.text:
            kept.append(paragraph if line is paragraph.styled else paragraph._replace(styled=line))
    return kept


def apply(parts: list[Part]) -> list[Part]:
    """Remove settings and feedback, if the file is in the style of text2qti or Respondus."""
    is_text2qti = any(_TEXT2QTI.match(_line(part)) for part in parts)
    # These tools star the right choice's letter.
    if not (is_text2qti or any(part.signs == "*" and part.role is Role.LETTER for part in parts)):
        return parts
    found: list[Part] = []
    for question in _questions(list(_without_settings(parts))):
        found += _read(question, is_text2qti) if question[0].role is Role.NUMBER else question
    return found


def _line(part: Part) -> str:
    return part.paragraph.styled.text


def _without_settings(parts: list[Part]) -> Iterator[Part]:
    """Leave out lines such as "Points: 2" that stand just above a question's number."""
    held: list[Part] = []
    for part in parts:
        if _SETTING.match(_line(part)) and (held or part.paragraph.follows_blank):
            held.append(part)
            continue
        if not held or part.role is not Role.NUMBER:
            yield from held
        else:
            part.paragraph = part.paragraph._replace(follows_blank=True)
        held = []
        yield part
    yield from held


def _questions(parts: list[Part]) -> Iterator[list[Part]]:
    start = 0
    for at, part in enumerate([*parts, None]):
        if at > start and (part is None or part.role is Role.NUMBER):
            yield parts[start:at]
            start = at


def _read(question: list[Part], is_text2qti: bool) -> list[Part]:
    listed = [at for at, part in enumerate(question) if _is_listed(part, is_text2qti)]
    if not listed:
        return question
    first, end = listed[0], listed[-1] + 1
    while end < len(question) and _is_about_choice(question[end]):
        end += 1
    feedback = _feedback_after(question[:first])
    choices = [part for part in question[first:end] if not _is_about_choice(part)]
    if is_text2qti and not any(part.role is Role.ANSWER for part in question):
        choices = _as_answers(choices)
    general = [
        Part(Role.EXPLANATION, part.paragraph, len(_GENERAL))
        for part in feedback
        if _line(part).startswith(_GENERAL)
    ]
    return [*question[: first - len(feedback)], *choices, *general, *question[end:]]


def _is_listed(part: Part, is_text2qti: bool) -> bool:
    is_answer = is_text2qti and part.signs in {"*", "="}
    return part.role is Role.LETTER or marks.is_box(part.signs) or is_answer


def _is_about_choice(part: Part) -> bool:
    return _line(part).startswith(("... ", "@ "))


def _feedback_after(stem: list[Part]) -> list[Part]:
    """Return the feedback lines that end a question's text.

    Unlike a list's bullets, each sign comes only once, and after a whole sentence.
    """
    is_signed, group = next(
        groupby(reversed(stem), lambda part: bool(_FEEDBACK.match(_line(part))))
    )
    lines = list(group)[::-1] if is_signed else []
    signs = [_line(part).split()[0] for part in lines]
    if len(set(signs)) < len(signs) or signs == ["-"]:
        return []
    is_whole = stem[-len(lines) - 1].text.endswith((*".?!:",))
    return lines if is_whole or signs != [_GENERAL] else []


def _as_answers(lines: list[Part]) -> list[Part]:
    """Turn text2qti's starred answers, or its number or range after "=", into answer lines."""
    if span := _RANGE.fullmatch(_line(lines[0]).strip()):
        low, high = Decimal(span[1]), Decimal(span[2])
        text = Styled(f"Answer: {(low + high) / 2:f} ± {abs(high - low) / 2:f}")
        return [labels.read(lines[0].paragraph._replace(styled=text)), *lines[1:]]
    are_alike = {(part.role, part.signs) for part in lines} == {(Role.BULLET, "*")}
    is_number = len(lines) == 1 and lines[0].signs == "="
    if is_number or (are_alike and not marks.has_any(lines)):
        return [
            Part(Role.ANSWER, part.paragraph._replace(follows_blank=False), part.start)
            for part in lines
        ]
    return lines
