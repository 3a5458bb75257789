"""Shortens a picture's description that is too long, which is no reason to lose the question."""

from dataclasses import replace

from trivia.formats import messages
from trivia.formats.messages import Message
from trivia.formats.records import Reading
from trivia.rules.errors import gettext_noop

MAX_DESCRIPTION = 300

_SHORTENED = gettext_noop(
    "At %(where)s, the picture's description is shortened to %(limit)d characters."
)
_MORE_SHORTENED = gettext_noop("Further descriptions shortened in that way: %(count)d.")


def shorten(reading: Reading) -> None:
    changes = []
    for at, record in enumerate(reading.records):
        if len(record.picture_alt) > MAX_DESCRIPTION:
            reading.records[at] = replace(record, picture_alt=record.picture_alt[:MAX_DESCRIPTION])
            changes.append(Message(_SHORTENED, where=record.where, limit=MAX_DESCRIPTION))
    reading.cautions += messages.first_few(changes, _MORE_SHORTENED)
