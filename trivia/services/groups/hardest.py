"""A new quiz from the questions that players got wrong most."""

from collections import Counter
from collections.abc import Hashable, Iterable
from contextlib import suppress
from datetime import datetime

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from trivia.formats.clips import reading
from trivia.models import Group, Quiz, QuizQuestion, SeatAnswer, Sitting, User
from trivia.rules.errors import BadInput, NotAllowed
from trivia.rules.questions import Card
from trivia.rules.quizzes import MAX_TITLE
from trivia.services.groups import gradebook
from trivia.services.quizzes import editing, library
from trivia.services.sittings.reports import results

QUESTIONS = 10
RECENT_SITTINGS = 10


def recent_sittings(group: Group) -> list[Sitting]:
    is_played = Exists(SeatAnswer.objects.filter(sitting=OuterRef("pk")))
    return list(gradebook.sittings_of(group).filter(is_played).order_by("-pk")[:RECENT_SITTINGS])


def make_quiz(
    owner: User, sittings: Iterable[Sitting], name: str, now: datetime, *, idempotency_key: str = ""
) -> Quiz:
    """Pass the newest sitting first, because the first copy of a question is the one kept."""
    questions = [_as_question(card) for card in _hardest(sittings)]
    if not questions:
        raise NotAllowed(gettext_noop("There is nothing to practise: no answer is wrong so far."))
    title = (_("Practice: %s") % name)[:MAX_TITLE]
    with transaction.atomic():
        quiz = library.create(owner, title=title, idempotency_key=idempotency_key)
        editing.add(quiz, questions, now, idempotency_key=idempotency_key)
    return quiz


def _hardest(sittings: Iterable[Sitting]) -> list[Card]:
    cards: dict[Hashable, Card] = {}
    wrong: Counter[Hashable] = Counter()
    answered: Counter[Hashable] = Counter()
    for sitting in sittings:
        for question in results.of(sitting).questions:
            kind = question.card.kind
            # Most players lose a contest or a party game, however much they know.
            if kind.is_scored and not (kind.is_contest or kind.has_own_reveal):
                key = _identity(question.card)
                cards.setdefault(key, question.card)
                wrong[key] += question.answered - question.correct
                answered[key] += question.answered
    missed = [key for key in cards if wrong[key]]
    missed.sort(key=lambda key: (-wrong[key] / answered[key], -wrong[key]))
    return [cards[key] for key in missed[:QUESTIONS]]


def _identity(card: Card) -> Hashable:
    """What stays the same each time that a question is dealt."""
    return card.text, card.picture, card.clip, card.kind.name, frozenset(card.kind.solution_lines())


def _as_question(card: Card) -> QuizQuestion:
    # A clue that strikes out a choice was not written, and is made again with each deal.
    clue1, clue2, *_rest = (*(clue if isinstance(clue, str) else "" for clue in card.clues), "", "")
    question = QuizQuestion(
        text=card.text,
        clue1=clue1,
        clue2=clue2,
        value=card.value,
        explanation=card.explanation,
        picture=card.picture,
        picture_alt=card.picture_alt,
        source=card.source,
        is_formatted=card.is_formatted,
    )
    # Writing it out again undoes the shuffle.
    question.set_kind(card.kind.from_written(card.kind.written()))
    if clip := card.clip:
        question.clip, question.clip_description = clip.name, clip.description
        question.clip_start, question.clip_end = clip.start, clip.end
        # The editor needs the clip's length, which a card does not hold.
        with suppress(FileNotFoundError, BadInput), default_storage.open(clip.name) as file:
            question.clip_length = reading.read(file.read()).seconds
    return question
