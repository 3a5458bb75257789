"""Limits on a file that is imported into a quiz, which anyone with an account may do.

Only staff import into the bank, whose files are far bigger, so the readers' own limits suffice.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from trivia.rules.errors import BadInput, gettext_noop
from trivia.rules.quizzes import MAX_QUESTIONS

MEGABYTE = 2**20


class Limit(NamedTuple):
    most: int
    # This message may use the parameters `limit`, `megabytes` and `questions`.
    refusal: str


class TooBig(BadInput):
    """The file is over a limit, so there is no point in trying it as another format."""


# This leaves room for repeats, which are dropped later.
QUESTIONS = Limit(
    4 * MAX_QUESTIONS,
    gettext_noop("A quiz holds %(questions)d questions, and this file has more."),
)
TEXT = Limit(
    5 * MEGABYTE,
    gettext_noop("That is over %(megabytes)d MB of text, the limit for a quiz. Split it up."),
)
LINES = Limit(
    30_000,
    gettext_noop(
        "That is over %(limit)d lines or rows, counting empty ones, and a quiz holds %(questions)d "
        "questions. Copy only those into a new file."
    ),
)
CELLS = Limit(
    200_000,
    gettext_noop(
        "That is over %(limit)d cells or values, counting empty ones, and a quiz holds "
        "%(questions)d questions. Copy only those into a new file."
    ),
)
MARKS = Limit(
    100_000,
    gettext_noop("That is over %(limit)d formatting marks, the limit for a quiz. Split it up."),
)
XML = Limit(
    20 * MEGABYTE,
    gettext_noop("That is over %(megabytes)d MB of XML, the limit for a quiz. Split it up."),
)
TAGS = Limit(
    500_000,
    gettext_noop(
        "That is over %(limit)d XML tags, and a quiz holds %(questions)d questions. "
        "Copy only those into a new file."
    ),
)
PARTS = Limit(
    10_000,
    gettext_noop("The zip holds over %(limit)d files, the limit for a quiz. Export less at once."),
)

_spent: ContextVar[Counter[Limit] | None] = ContextVar("spent", default=None)


@contextmanager
def applied(*, for_quiz: bool) -> Iterator[None]:
    """Enforce the limits within the block, if the file is for a quiz."""
    token = _spent.set(Counter() if for_quiz else None)
    try:
        yield
    finally:
        _spent.reset(token)


def is_applied() -> bool:
    return _spent.get() is not None


def check(limit: Limit, total: int) -> None:
    """Raise `TooBig` if the limits are in force and `total` is over this one."""
    if total > limit.most and is_applied():
        megabytes = limit.most // MEGABYTE
        raise TooBig(limit.refusal, limit=limit.most, megabytes=megabytes, questions=MAX_QUESTIONS)


def spend(limit: Limit, amount: int) -> None:
    """Add to a running total for the whole file, and check that total."""
    if (spent := _spent.get()) is not None:
        spent[limit] += amount
        check(limit, spent[limit])
