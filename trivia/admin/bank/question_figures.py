"""A question's statistics, as the admin shows them."""

from typing import NamedTuple

from trivia.models import Question, QuestionStats


class Pick(NamedTuple):
    wording: str
    times: int
    is_correct: bool
    is_current: bool


def stats_of(question: Question) -> QuestionStats:
    return getattr(question, "stats", None) or QuestionStats()


def picks_of(question: Question) -> list[Pick]:
    """Every present choice, then any other wording that was picked before an edit."""
    marked = dict(question.as_choice().marked())
    counts = dict.fromkeys(marked, 0) | stats_of(question).picks
    return [
        Pick(wording, times, marked.get(wording, False), wording in marked)
        for wording, times in counts.items()
    ]
