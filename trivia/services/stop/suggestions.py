"""Words that players think a category lacks."""

from collections.abc import Iterable

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.models import Submission, Suggestion, User, ValidAnswer, WordCategory
from trivia.rules import stop as rules
from trivia.rules.errors import BadInput, NotAllowed
from trivia.services import games
from trivia.services.stop import scores, words

MAX_WAITING = 50


@transaction.atomic
def suggest(user: User, *, category: WordCategory, word: str) -> Suggestion:
    """Put a word up for review. A player who sends theirs again gets the same suggestion."""
    games.lock_player(user)
    typed = rules.tidy(word)
    word = rules.for_listing(typed, category.language)
    if not any(map(str.isalpha, word)):
        raise BadInput(gettext_noop("A word needs at least one letter."))
    if ValidAnswer.objects.matching(category, typed):
        raise NotAllowed(gettext_noop("“%(word)s” is already valid there."), word=word)
    waiting = Suggestion.objects.filter(status=Suggestion.Status.PENDING)
    similar = waiting.filter(category=category, key__startswith=rules.key(word)[:2])
    same = (each for each in similar if rules.is_same_word(word, each.word, category.language))
    suggestion = next(same, None)
    if suggestion is None:
        if waiting.filter(user=user).count() >= MAX_WAITING:
            raise NotAllowed(
                gettext_noop("You have %(limit)d words waiting. Send more once they are reviewed."),
                limit=MAX_WAITING,
            )
        suggestion, _ = waiting.get_or_create(
            category=category, key=rules.key(word), defaults={"word": word, "user": user}
        )
    if suggestion.user_id != user.pk:
        raise NotAllowed(gettext_noop("“%(word)s” is already waiting for review."), word=word)
    return suggestion


def waiting_among(fields: Iterable[Submission]) -> set[int]:
    """Return the ids of the fields whose word is waiting for review."""
    ids = {
        (f.category_id, key): f.pk
        for f in fields
        for key in rules.keys_to_try(f.word, f.category.language)
    }
    waiting = Suggestion.objects.filter(
        status=Suggestion.Status.PENDING, key__in=[key for _, key in ids]
    )
    return {ids[each] for each in waiting.values_list("category", "key") if each in ids}


def added_among(fields: Iterable[Submission]) -> set[int]:
    """Return the ids of the fields whose word was unknown when played, but is valid now."""
    unknown = [field for field in fields if field.verdict == rules.Verdict.UNKNOWN]
    return {f.pk for f in unknown if ValidAnswer.objects.matching(f.category, f.word)}


@transaction.atomic
def decide(suggestion: Suggestion, *, approve: bool, feedback: str = "") -> bool:
    """Approve or reject a suggestion, and return whether its status changed.

    An approval is final, so that its points are awarded only once.
    """
    status = Suggestion.Status.APPROVED if approve else Suggestion.Status.REJECTED
    row = Suggestion.objects.filter(pk=suggestion.pk)
    player = games.lock_player(suggestion.user) if suggestion.user else None
    if feedback:
        row.update(feedback=feedback)
    if not row.exclude(status__in=[status, Suggestion.Status.APPROVED]).update(status=status):
        return False
    if approve:
        words.add(suggestion.category, [words.Answer([suggestion.word])])
        if player:
            scores.add(player, rules.SUGGESTION_POINTS)
    return True
