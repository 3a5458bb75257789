"""Names what one of Moodle's formats cannot hold of a quiz."""

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from trivia.formats.messages import Message
from trivia.formats.records import QuestionRecord, excerpt
from trivia.rules.errors import gettext_noop
from trivia.rules.kinds.base import Kind

_LEFT_OUT = gettext_noop(
    "Question %(number)d (%(kind)s, “%(question)s”) is left out, because %(format)s cannot hold it."
)
_OPTION_LOST = gettext_noop(
    "Question %(number)d loses its option “%(option)s”, which %(format)s lacks."
)


class Losses(NamedTuple):
    """The questions that are left out whole, and the options that other questions lose."""

    questions: list[Message]
    options: list[Message]


def find(
    records: Iterable[QuestionRecord],
    format_name: str,
    can_hold: Callable[[Kind], bool],
    kept_options: Collection[str] = (),
) -> Losses:
    found = Losses([], [])
    for number, record in enumerate(records, start=1):
        if not can_hold(record.kind):
            found.questions.append(left_out(number, record, format_name))
            continue
        found.options.extend(
            Message(_OPTION_LOST, number=number, option=each, format=format_name)
            for each in record.switches
            if each not in kept_options
        )
    return found


def left_out(number: int, record: QuestionRecord, format_name: str) -> Message:
    question, kind = excerpt(record.text), record.kind_name
    return Message(_LEFT_OUT, number=number, kind=kind, question=question, format=format_name)
