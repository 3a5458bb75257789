"""Making and finding assignments."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext_noop

from trivia.models import Assignment, Group, Quiz, User
from trivia.rules.errors import BadInput, NotFound
from trivia.rules.quizzes import MAX_TITLE
from trivia.services import games, lists
from trivia.services.site import idempotency
from trivia.services.sittings import quotas


@transaction.atomic
def create_for_groups(
    quiz: Quiz, host: User, groups: Sequence[Group], *, time_zone: str, **options: Any
) -> list[Assignment]:
    """Make one for each group or, with no group, one for an open link."""
    made = [create(quiz, host=host, group=group, **options) for group in groups]
    made = made or [create(quiz, host=host, **options)]
    if time_zone:
        User.objects.filter(pk=host.pk).update(time_zone=time_zone)
    return made


@transaction.atomic
def create(
    quiz: Quiz,
    *,
    host: User | None = None,
    group: Group | None = None,
    idempotency_key: str = "",
    **options: Any,
) -> Assignment:
    """`options` are the assignment's own fields."""
    host = games.lock_player(host or quiz.owner)
    sent = (quiz.pk, group and group.pk, sorted(options.items()))
    key = idempotency.row_key(host, idempotency_key, "assignment", *sent)
    if sent_before := Assignment.objects.filter(key=key).first():
        return sent_before
    now = timezone.now()
    quotas.check_can_open(host, now)
    assignment = Assignment(key=key, kind="assignments", owner=host, group=group, **options)
    assignment.title = _title(quiz, group)
    assignment.question_list, assignment.rounds = lists.of_quiz(
        quiz, for_room=False, with_clues=assignment.has_clues
    )
    assignment.rounds_counted = assignment.rounds
    _check_draw(assignment)
    assignment.save()
    quotas.count_copy(assignment, now)
    return assignment


def _title(quiz: Quiz, group: Group | None) -> str:
    if group is None:
        return quiz.title
    ending = f" ({Truncator(group.title).chars(MAX_TITLE // 2)})"
    return Truncator(quiz.title).chars(MAX_TITLE - len(ending))[: MAX_TITLE - len(ending)] + ending


def _check_draw(assignment: Assignment) -> None:
    if assignment.drawn:
        count = sum(each.card.kind.is_answered for each in assignment.question_list.questions.all())
        if assignment.drawn > count:
            message = gettext_noop("You asked for %(drawn)d questions, but the quiz has %(count)d.")
            raise BadInput(message, drawn=assignment.drawn, count=count)


def find(key: str, run_by: User | None = None) -> Assignment:
    found = Assignment.objects.run_by(run_by) if run_by else Assignment.objects.all()
    try:
        return found.get(key=key)
    except Assignment.DoesNotExist:
        raise NotFound(gettext_noop("There is no such assignment.")) from None
