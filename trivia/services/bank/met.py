"""The questions that a player has met: a saved set, plus the few turns played since."""

from trivia.models import MetQuestions, User
from trivia.models.prepared import Param, Prepared
from trivia.rules.bank import id_sets

# The set is saved again after this many turns, so a draw never reads many more.
SAVE_AFTER_TURNS = 100

_saved = Prepared(lambda: MetQuestions.objects.filter(user=Param("user")))


def questions(user: User) -> int:
    """Return their ids as one of `rules.bank.id_sets`."""
    saved = _saved.first(user=user.pk) or MetQuestions(user=user)
    since = dict(user.turns.filter(pk__gt=saved.last_turn).values_list("pk", "question_id"))
    met = saved.ids | id_sets.of([each for each in since.values() if each])
    if len(since) >= SAVE_AFTER_TURNS:
        saved.last_turn, saved.ids = max(since), met
        MetQuestions.objects.bulk_create(
            [saved],
            update_conflicts=True,
            unique_fields=["user"],
            update_fields=["last_turn", "packed"],
        )
    return met


def forget_saved(user: User) -> None:
    """Call this when the player has gained older turns, which the saved set lacks."""
    MetQuestions.objects.filter(user=user).delete()
