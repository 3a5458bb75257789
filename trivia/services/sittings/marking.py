"""The owner's verdicts on typed answers, in a room or an assignment."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.models import Assignment, ListedQuestion, Room, Sitting
from trivia.rules.errors import NotAllowed, NotFound
from trivia.services.clues import assignments
from trivia.services.rooms import changes
from trivia.services.sittings import locks, stop_rounds


def find_question(sitting: Sitting, round: int) -> ListedQuestion:
    question = sitting.question_list.questions.filter(
        round=round, round__lte=sitting.rounds
    ).first()
    # A party's host plays too, and this page shows the answer.
    room = getattr(sitting, "room", None)
    is_hidden = room and room.party and round > sitting.rounds_counted
    if question is None or is_hidden or not question.card.kind.is_typed:
        raise NotFound(gettext_noop("That question has no typed answers to mark."))
    return question


def neighbours(sitting: Sitting, round: int) -> tuple[int | None, int | None]:
    """The nearest rounds before and after this one that have typed answers."""
    typed = sitting.answers.exclude(digest="").values_list("round", flat=True)
    earlier = typed.filter(round__lt=round).order_by("-round")
    later = typed.filter(round__gt=round, round__lte=sitting.rounds).order_by("round")
    return earlier.first(), later.first()


@transaction.atomic
def mark(sitting: Sitting, round: int, now: datetime, *, digest: str, is_accepted: bool) -> None:
    """Accept or reject an answer, for everyone who has given it or gives it later."""
    running = locks.lock(sitting.as_room_or_assignment())
    is_stop = 1 <= round <= sitting.rounds and stop_rounds.is_stop_round(sitting, round)
    if is_stop:
        is_given = any(each.digest == digest for each in stop_rounds.unknown_words(sitting, round))
    else:
        is_given = sitting.answers.filter(round=round, digest=digest).exists()
    if not is_given:
        raise NotAllowed(gettext_noop("Nobody has given that answer."))
    verdict = {"round": round, "is_accepted": is_accepted}
    mark = sitting.marks.update_or_create(digest=digest, defaults=verdict)[0]
    if is_stop:
        stop_rounds.apply_marks(sitting, round)
    if isinstance(running, Assignment):
        assignments.rescore(running, mark)
    if isinstance(running, Room):
        changes.publish(running, now)
