"""Clamps a file's time limits to the range that a quiz allows."""

from dataclasses import replace

from trivia.formats import messages
from trivia.formats.messages import Message
from trivia.formats.records import Reading
from trivia.rules.errors import gettext_noop
from trivia.rules.quizzes import MAX_SECONDS, MIN_SECONDS

_CHANGED = gettext_noop(
    "In %(where)s, the time of %(old)d s becomes %(new)d s: a question has %(least)d to %(most)d."
)
_MORE_CHANGED = gettext_noop("Further times changed in that way: %(count)d.")


def clamp(reading: Reading) -> None:
    changes = []
    for at, record in enumerate(reading.records):
        old = record.seconds
        if old and (new := min(max(old, MIN_SECONDS), MAX_SECONDS)) != old:
            reading.records[at] = replace(record, seconds=new)
            limits = {"least": MIN_SECONDS, "most": MAX_SECONDS}
            changes.append(Message(_CHANGED, where=record.where, old=old, new=new, **limits))
    reading.notes += messages.first_few(changes, _MORE_CHANGED)
