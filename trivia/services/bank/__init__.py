"""The question bank: drawing questions, editing them, their statistics, and reviews."""

from trivia.services.bank.drawing import (
    RECENT_QUESTIONS,
    count_new,
    deal,
    deal_all,
    draw,
    draw_for_day,
    index,
    languages_of_game,
    mark_changed,
    questions_in_play,
)

__all__ = [
    "RECENT_QUESTIONS",
    "count_new",
    "deal",
    "deal_all",
    "draw",
    "draw_for_day",
    "index",
    "languages_of_game",
    "mark_changed",
    "questions_in_play",
]
