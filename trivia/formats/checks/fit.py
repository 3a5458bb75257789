"""Warns when a guess at a file's layout fits too few of its questions."""

from collections.abc import Iterator

from trivia.formats.messages import Message
from trivia.rules.errors import gettext_noop

MOST = 0.8
# This many misfits are always allowed, because in a short file they are a large share.
SLIPS = 2

_POOR = gettext_noop(
    "Only %(count)d of %(total)d questions fit the way that the file was read, so those may be "
    "misread too. Check their answers."
)


def is_usual(count: int, total: int) -> bool:
    """Whether `count` is a large enough share of `total` to be the file's usual way."""
    return count >= MOST * total


def doubts(count: int, total: int) -> Iterator[Message]:
    """Warn if few questions fit, since a wrong guess fits some by chance and misreads those."""
    if count and total - count > SLIPS and not is_usual(count, total):
        yield Message(_POOR, count=count, total=total)
