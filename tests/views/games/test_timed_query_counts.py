"""The timed quiz, the daily challenge and a friend's challenge, as history grows."""

from datetime import timedelta

import time_machine

from tests.conftest import signed_in
from tests.factories import QuestionFactory, UserFactory
from tests.support.playing import answer, get, play
from tests.support.queries import QueryCounts
from tests.views.clues.playing import accept, finish


def query_counts(client, friends):
    """Play a day's games, and count the queries of each page and move."""
    counts = QueryCounts()
    count = counts.count

    page = count("question", count("welcome", get, client, "/timed/").press, "Start")
    page = count("correct", answer, count("joker", page.press, "Joker"))
    page = count("next", page.press, "Next question")
    count("wrong", answer, page, False)

    page = count("daily start", count("daily", get, client, "/daily/").press, "Start")
    # A wrong answer always schedules a review. A right one does so only if it was missed before.
    count("daily result", count("daily game", finish, page, False).reload)

    result = play(signed_in(UserFactory()), "R")
    for _ in range(friends):
        answer(accept(signed_in(UserFactory()), result))
    count("side by side", answer, count("challenge", accept, client, result), False)
    for url in ("/", "/daily/", "/history/", "/leaderboards/", "/leaderboards/daily/"):
        count(url, get, client, url)
    return counts


def test_no_page_or_move_takes_more_queries_as_history_grows(owner, questions):
    days = []
    with time_machine.travel("2025-06-01 12:00Z", tick=False) as clock:
        for day in range(5):
            QuestionFactory(category__name=f"Topic {day}")
            days.append(query_counts(owner, friends=1 + day))
            clock.shift(timedelta(days=1))
    assert days[-1] == days[1]  # The first day fills what is cached.
