"""What each mode of clue trivia records besides its own turns."""

from collections.abc import Callable
from dataclasses import dataclass

from trivia.games import ASSIGNMENT, CHALLENGE, CLUES, DAILY, PAST_DAILY, REVIEW
from trivia.models import TriviaGame, Turn
from trivia.rules.questions import Verdict
from trivia.services.bank import reviews
from trivia.services.clues import assignments, daily, scores


@dataclass(frozen=True)
class Mode:
    # This returns the verdict that counts.
    record_answer: Callable[[TriviaGame, Turn, Verdict], Verdict] | None = None
    after_game: tuple[Callable[[TriviaGame], None], ...] = ()


MODES = {
    CLUES.kind: Mode(after_game=(scores.record_finished, reviews.record_finished)),
    DAILY.kind: Mode(
        after_game=(scores.record_finished, daily.record_finished, reviews.record_finished)
    ),
    # The other modes add nothing to a player's score, because the answers may be known already.
    PAST_DAILY.kind: Mode(after_game=(reviews.record_finished,)),
    REVIEW.kind: Mode(after_game=(reviews.record_finished,)),
    CHALLENGE.kind: Mode(after_game=(reviews.record_finished,)),
    ASSIGNMENT.kind: Mode(record_answer=assignments.record, after_game=(assignments.end_attempt,)),
}
