"""The chart of a room's answers to the question that has just closed."""

from django.utils.formats import get_format
from django.utils.translation import gettext as _

from trivia.rules.kinds.base import Bar
from trivia.rules.questions import Card
from trivia.services.rooms.watching import Snapshot
from trivia.services.sittings import distinct_answers

TYPED_ANSWERS_SHOWN = 8


def bars(snapshot: Snapshot, card: Card) -> list[Bar]:
    answered = [each for each in snapshot.answers.values() if each.response is not None]
    if not card.kind.is_typed:
        return card.kind.tally(each.response for each in answered)
    if not snapshot.room.hides_typed_answers:
        return _typed_bars(snapshot, card)
    given = [each.credit for each in answered]
    counts = [Bar(_("Correct"), given.count(1), True), Bar(_("Wrong"), given.count(0), False)]
    unmarked = given.count(None)
    return [*counts, Bar(_("Not marked yet"), unmarked, False)] if unmarked else counts


def _typed_bars(snapshot: Snapshot, card: Card) -> list[Bar]:
    """Right answers come first. A rejected one is left out, so a host can hide a rude one."""
    answers = distinct_answers.typed(snapshot.room, snapshot.room.round)
    allowed = [answer for answer in answers if answer.is_accepted is not False]
    allowed.sort(key=lambda answer: not answer.credit)
    shown, kind, mark = allowed[:TYPED_ANSWERS_SHOWN], card.kind, get_format("DECIMAL_SEPARATOR")
    found = [
        Bar(kind.localized(kind.describe(a.response), mark), a.times, a.credit == 1) for a in shown
    ]
    others = sum(answer.times for answer in answers) - sum(bar.times for bar in found)
    return [*found, Bar(_("Other answers"), others, False)] if others else found
