"""When a question comes back for review. The schedule is FSRS, with its default parameters."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

ROUNDS = 10


class Memory(NamedTuple):
    """What FSRS knows about one player and one question."""

    stability: float
    difficulty: float
    answered_at: datetime


def needs_review(*, is_correct: bool, clues_used: int) -> bool:
    return not is_correct or clues_used > 0


def schedule(
    memory: Memory | None, now: datetime, *, is_correct: bool, clues_used: int
) -> tuple[Memory, timedelta]:
    """Return the memory after this answer, and the whole days until the question is due."""
    import fsrs  # noqa: PLC0415

    # FSRS would ask again within minutes, which is pointless just after showing the answer.
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, now = fsrs.Card(card_id=0), now.astimezone(UTC)
    if memory:
        card.state, card.step = fsrs.State.Review, None
        card.stability, card.difficulty, card.last_review = memory
    rating = fsrs.Rating.Hard if clues_used else fsrs.Rating.Good
    card, _log = scheduler.review_card(card, rating if is_correct else fsrs.Rating.Again, now)
    return Memory(card.stability or 0, card.difficulty or 0, now), card.due - now
