"""Each player's cumulative score at Stop!, and what changes it after a round."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Count, Q, Sum
from django.utils.translation import gettext_noop

from trivia.games import STOP, STOP_SCORES
from trivia.models import Round, Standing, StopScore, Submission, Suggestion, User
from trivia.models.prepared import store
from trivia.rules import stop as rules
from trivia.rules.errors import NotAllowed
from trivia.services import games, standings
from trivia.services.chance import rng
from trivia.services.stop import playable


def points_for(field: Submission) -> int:
    scored_before = Submission.objects.filter(
        # A later round matters only if it took the bonus, which is paid once.
        Q(round__lt=field.round_id, points__gt=0) | Q(points__gt=rules.VALID_POINTS),
        user=field.user_id,
        category=field.category_id,
        main_key=field.main_key,
    )
    is_unique = field.is_valid and not scored_before.exists()
    return rules.points_for(is_valid=field.is_valid, is_unique=is_unique)


def example_for(field: Submission, fields: Iterable[Submission], letter: str) -> str:
    """For a missed category, return a valid answer that the player did not use in this round."""
    if field.is_valid:
        return ""
    used = [field.word, *(each.word for each in fields if each.is_valid)]
    listed = playable.examples().get(field.category_id, {}).get(rules.key(letter), [])
    free = [word for word in listed if not any(rules.is_same_word(word, each) for each in used)]
    return rng.choice(free) if free else ""


def add(user: User, points: int, *, rounds: int = 0) -> None:
    """Add to the player's total. The caller must have locked the player."""
    total = StopScore.objects.filter(user=user).first() or StopScore(user=user)
    total.score += points
    total.rounds += rounds
    total.save()
    figures = {"score": total.score, "rounds": total.rounds}
    standings.record(user, Standing(board=STOP_SCORES.key(), value=total.score, figures=figures))


def recount(user: User) -> None:
    finished = user.games.finished().filter(kind=STOP.kind)
    played = finished.aggregate(points=Sum("score", default=0), rounds=Count("pk"))
    approved = user.suggestions.filter(status=Suggestion.Status.APPROVED).count()
    StopScore.objects.filter(user=user).delete()
    if played["rounds"] or approved:
        add(user, played["points"] + approved * rules.SUGGESTION_POINTS, rounds=played["rounds"])


@transaction.atomic
def overrule(submission: Submission, *, is_valid: bool) -> bool:
    """Change a verdict and update the points. Returns False if the verdict was already so."""
    round = games.find(Round, submission.round.user, submission.round.key, lock=True)
    user = games.lock_player(round.user)
    field = round.submissions.get(pk=submission.pk)
    if not round.game_over or not field.word:
        raise NotAllowed(gettext_noop("Only a word in a finished round can be overruled."))
    if field.is_valid == is_valid:
        return False

    points_before = field.points
    field.verdict = rules.Verdict.VALID if is_valid else rules.Verdict.UNKNOWN
    field.main_key = field.main_key or rules.key(
        rules.for_listing(field.word, field.category.language)
    )
    field.is_overruled, field.points = True, points_for(field)
    field.example = example_for(field, round.submissions.all(), round.letter)
    field.save()
    round.score += field.points - points_before
    store(round, "score")
    add(user, field.points - points_before)
    return True
