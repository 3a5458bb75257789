"""Bringing today's daily challenge into line with the bank, after staff have changed a question.

Only the list changes. Whoever was asked the question before keeps that turn and its points.
"""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext, ngettext

from trivia import question_html
from trivia.models import ListedQuestion, Turn
from trivia.rules.questions import Card
from trivia.services.bank import drawing


@transaction.atomic
def refresh() -> list[str]:
    """Copy mended questions again and replace withdrawn ones. Returns a note on each for staff."""
    today = ListedQuestion.objects.filter(question_list__day=timezone.localdate())
    rows = list(today.select_for_update(of=["self"]).order_by("round"))
    notes = []
    for row in rows:
        old = row.card
        if card := drawing.deal(row.question_id) if row.question_id else None:
            if _content(card) == _content(old):
                continue
            text = gettext("“%s” is in today's daily challenge, which now asks it as corrected.")
        elif replacement := _replacement(rows):
            row.question_id, card = replacement
            text = gettext("“%s” was in today's daily challenge, which now asks another question.")
        else:
            text = gettext(
                "“%s” stays in today's daily challenge until the bank has a question to replace it."
            )
            notes.append(text % _excerpt(old))
            continue
        # The round keeps its value, so that everyone plays for the same total.
        row.shown = replace(card, value=old.value).to_json()
        row.save(update_fields=["question", "shown"])
        notes.append(f"{text % _excerpt(old)} {_asked_before(row)}")
    return notes


def _content(card: Card) -> tuple[object, ...]:
    """Return what a correction can change, without what each deal leaves to chance."""
    clues = [clue for clue in card.clues if isinstance(clue, str)]
    extras = (card.explanation, card.picture, card.picture_alt, card.source, card.is_formatted)
    return (card.text, card.correct, sorted(card.choices), clues, *extras)


def _replacement(rows: list[ListedQuestion]) -> tuple[int, Card] | None:
    listed = [row.question_id for row in rows if row.question_id]
    return next(iter(drawing.draw_for_day(timezone.localdate(), 1, never=listed)), None)


def _excerpt(card: Card) -> str:
    return Truncator(question_html.plain(card.text, card)).chars(60)


def _asked_before(row: ListedQuestion) -> str:
    turns = Turn.objects.filter(game__attempt__question_list=row.question_list_id, round=row.round)
    if not (count := turns.count()):
        return gettext("Nobody had been asked it yet.")
    text = ngettext(
        "%(count)d player was asked it before, and keeps that version and its points.",
        "%(count)d players were asked it before, and keep that version and its points.",
        count,
    )
    return text % {"count": count}
