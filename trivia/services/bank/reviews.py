"""Each player's review schedule, which every finished game on the bank's questions adds to."""

from datetime import date

from django.db.models import QuerySet
from django.utils import timezone

from trivia.models import Game, Question, Review, Turn, User
from trivia.rules.bank import reviews as rules
from trivia.services.bank import drawing

# Due reviews are counted no further than this.
MOST_COUNTED = 100


def record_finished(game: Game) -> None:
    turns = {turn.question_id: turn for turn in Turn.objects.all_of(game) if turn.question_id}
    scheduled = Review.objects.filter(user=game.user_id, question__in=turns)
    memories = {review.question_id: review.memory for review in scheduled}
    today, changed = timezone.localdate(game.moved_at), []
    for question_id, turn in sorted(turns.items()):
        is_correct, clues_used, before = turn.is_correct, turn.clues_used, memories.get(question_id)
        if before or rules.needs_review(is_correct=is_correct, clues_used=clues_used):
            memory, wait = rules.schedule(
                before, game.moved_at, is_correct=is_correct, clues_used=clues_used
            )
            fields = {"question_id": question_id, "due": today + wait, **memory._asdict()}
            changed.append(Review(user_id=game.user_id, **fields))
    Review.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["user", "question"],
        update_fields=["due", *rules.Memory._fields],
    )


def upcoming(user: User) -> QuerySet[Review]:
    """The reviews that the player can be asked now, the earliest due first."""
    reviews = user.reviews.filter(question__status=Question.Status.APPROVED)
    if not user.wants_pictures:
        reviews = reviews.filter(question__picture="")
    # A review shows the answer, which would help in a game that counts.
    return reviews.exclude(question__in=drawing.questions_in_play(user)).order_by("due")


def count_due(user: User, today: date) -> int:
    return upcoming(user).filter(due__lte=today)[:MOST_COUNTED].count()


def hand_over(guest: User, user: User) -> None:
    """Give the guest's reviews to the account. Where both have one, the account's stays."""
    guest.reviews.exclude(question__in=user.reviews.values("question")).update(user=user)
