"""A quiz as homework: clue trivia on a fixed list, for a group or for whoever has the link."""

from trivia.services.clues.assignments.making import create, create_for_groups, find
from trivia.services.clues.assignments.rows import (
    attempts_of,
    drop,
    end_attempt,
    let_back_in,
    rescore,
    reset,
)
from trivia.services.clues.assignments.taking import attempt_at, join, join_as_member, record
from trivia.services.clues.assignments.times import (
    change_times,
    close,
    close_for_everyone,
    close_overdue,
    extend,
    time_out,
)

__all__ = [
    "attempt_at",
    "attempts_of",
    "change_times",
    "close",
    "close_for_everyone",
    "close_overdue",
    "create",
    "create_for_groups",
    "drop",
    "end_attempt",
    "extend",
    "find",
    "join",
    "join_as_member",
    "let_back_in",
    "record",
    "rescore",
    "reset",
    "time_out",
]
