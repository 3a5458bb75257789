from typing import Any

from trivia.models import Turn
from trivia.rules.questions import outcome
from trivia.services.sittings import distinct_answers


def summary(turns: list[Turn]) -> dict[str, Any]:
    """Return the context that every result page of clue trivia needs."""
    scored = [turn for turn in turns if turn.card.kind.is_scored]
    return {
        "turns": turns,
        "last_turn": turns[-1] if turns else None,
        "scored_count": len(scored),
        "correct": sum(turn.is_correct for turn in turns),
        "unmarked": sum(outcome(t.card, t.response, t.credit) == "unmarked" for t in scored),
        "score": sum(turn.points for turn in turns),
        "possible": sum(turn.card.value for turn in scored),
    }


def add_spreads(question_list_id: int, turns: list[Turn], listed_rounds: list[int] | None) -> None:
    """Give each poll among the turns its chart."""
    for turn in turns:
        kind = turn.card.kind
        if kind.is_answered and not kind.is_scored:
            round = listed_rounds[turn.round - 1] if listed_rounds else turn.round
            turn.spread = distinct_answers.spread(question_list_id, round, kind)
