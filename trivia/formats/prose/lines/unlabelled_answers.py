"""Finds answers with no "Answer:" before them: a letter, a number or a choice on its own line."""

import re
from itertools import groupby, pairwise

from trivia.formats.prose.lines import labels, marks
from trivia.formats.prose.lines.labels import Part, Role
from trivia.formats.text.styled import Styled


def find(parts: list[Part]) -> None:
    _find_lone_letters(parts)
    _find_lone_numbers(parts)
    _find_letters_said_again(parts)
    _find_choices_said_again(parts)


def _find_lone_letters(parts: list[Part]) -> None:
    """A letter on a line of its own is an answer, if most questions have one."""
    runs = (list(run) for is_lone, run in groupby(parts, _is_lone_letter) if is_lone)
    lone = [run[0] for run in runs if len(run) == 1]
    # Several letters may spell a word, so they count only under lettered choices.
    several = [
        part
        for before, part in pairwise(parts)
        if before.role is Role.LETTER and part.role is Role.TEXT and _are_letters(part.text, before)
    ]
    asked = sum(part.asks for part in parts)
    is_habit = 2 * len(lone + several) > max(asked, 2)
    if is_habit and not any(part.role is Role.ANSWER for part in parts):
        for part in several:
            letters = Styled(", ".join(filter(str.isalpha, part.text)))
            part.paragraph = part.paragraph._replace(styled=letters)
        for part in lone + several:
            part.role = Role.ANSWER


def _is_lone_letter(part: Part) -> bool:
    return part.role is Role.TEXT and len(part.text) == 1 and part.text.upper() in "ABCDEF"


def _are_letters(text: str, last_choice: Part) -> bool:
    letters = re.sub(r"[, ]", "", text[:30]).lower()
    offered = set("abcdef"[: labels.positions(last_choice.label)[0] + 1])
    return len(letters) == len(offered.intersection(letters)) > 1


def _find_lone_numbers(parts: list[Part]) -> None:
    """A number on its own line under numbered choices is the answer, if most have one."""
    lone, count = [], 0
    for part in parts:
        if part.role is Role.TEXT and count > 1 and len(part.text) == 1 and part.text.isdecimal():
            # A number that no choice has shows that they mean something else.
            if not 1 <= int(part.text) <= count:
                return
            lone.append(part)
        is_listed = part.role is Role.NUMBER and not part.asks
        count = (part.number or 0) if is_listed and part.number in {1, count + 1} else 0
    is_habit = 2 * len(lone) > max(sum(part.asks for part in parts), 2)
    # The same number under every question may be its points.
    is_varied = len({part.text for part in lone}) > 1
    if is_habit and is_varied and not any(part.role is Role.ANSWER for part in parts):
        for part in lone:
            part.role = Role.ANSWER


def _find_letters_said_again(parts: list[Part]) -> None:
    """Under choices "a." to "d.", a single "(b) Because…" is the answer, if most have one."""
    groups = groupby(parts, lambda part: part.role is Role.LETTER)
    runs = [list(run) for is_lettered, run in groups if is_lettered]
    again = [
        last
        for *choices, last in runs
        if len(choices) > 1
        and last.label in {choice.label for choice in choices}
        and last.punctuation not in {choice.punctuation for choice in choices}
    ]
    is_habit = 2 * len(again) > max(len(runs), 2)
    if is_habit and sum(part.role is Role.ANSWER for part in parts) < len(again) / 2:
        for part in again:
            part.make_text()
            part.role = Role.ANSWER


def _find_choices_said_again(parts: list[Part]) -> None:
    """Under "- Lima" and "- Quito", a starred "* Lima" is the answer."""
    for is_bulleted, group in groupby(parts, lambda part: part.role is Role.BULLET):
        *choices, last = group
        signs = {choice.signs for choice in choices}
        is_apart = is_bulleted and len(choices) > 1 and len(signs) == 1 and last.signs not in signs
        if is_apart and marks.points_at(last.signs) and last.text in {c.text for c in choices}:
            last.role = Role.ANSWER
