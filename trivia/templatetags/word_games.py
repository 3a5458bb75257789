"""Drawing Hangman and Stop!, alone and in a room."""

from string import ascii_uppercase, digits
from typing import Any

from django import template

from trivia.rules.hangman import Gallows
from trivia.rules.kinds.hangman import Hangman
from trivia.rules.kinds.stop import Stop
from trivia.rules.text import ARABIC_ALPHABET, is_arabic

register = template.Library()

ARABIC_KEYS = ARABIC_ALPHABET + "ةىءأإآؤئ"
# These SVG paths draw the head, body, arms and legs.
FIGURE = (
    "M84 20a13 13 0 0 0 0 26 13 13 0 0 0 0-26",
    "M84 46v30",
    "M84 54 68 68",
    "M84 54l16 14",
    "M84 76 71 99",
    "M84 76l13 23",
)


@register.filter
def strokes(gallows: Gallows) -> list[tuple[str, int]]:
    """Pair each stroke with the percentage of it to draw, in proportion to the attempts used."""
    drawn = 100 * len(FIGURE) * gallows.attempts_used // gallows.attempts
    return [(path, min(max(drawn - 100 * n, 0), 100)) for n, path in enumerate(FIGURE)]


@register.filter
def split_at_spaces(cells: list[str | None]) -> list[list[str | None]]:
    words: list[list[str | None]] = [[]]
    for cell in cells:
        if cell == " ":
            words.append([])
        else:
            words[-1].append(cell)
    return words


@register.filter
def keyboard(gallows: Gallows) -> list[list[tuple[str, str]]]:
    """Rows of keys, each with its CSS class: "is-right" or "is-wrong" once it has been guessed."""
    states = {g: "is-right" if g in gallows.letters else "is-wrong" for g in gallows.guessed}
    return [[(key, states.get(key.lower(), "")) for key in row] for row in _keys(gallows)]


def _keys(gallows: Gallows) -> tuple[str, str]:
    return ARABIC_KEYS if is_arabic(gallows.word) else ascii_uppercase, digits


@register.filter
def direction(gallows: Gallows) -> str:
    """Blanks have no direction of their own, so the word's script gives it to them and the keys."""
    return "rtl" if is_arabic(gallows.word) else ""


@register.filter
def other_guesses(gallows: Gallows) -> str:
    keys = "".join(_keys(gallows)).lower()
    return " ".join(guess.upper() for guess in gallows.guessed if guess not in keys)


@register.simple_tag
def hangman_board(kind: Hangman, response: str | None) -> dict[str, Any]:
    return {"gallows": kind.gallows(response), "cells": kind.cells(response)}


@register.simple_tag
def stop_sheet(kind: Stop, response: Any) -> dict[str, Any]:
    words = kind.words(response)
    fields = list(zip(kind.categories, words, strict=True))
    return {"fields": fields, "allows_call": kind.allows_call(words)}
