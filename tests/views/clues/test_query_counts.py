from tests.conftest import signed_in
from tests.factories import QuestionFactory, UserFactory
from tests.support.playing import answer, buy_clue, get, play, start
from tests.support.queries import QueryCounts

PAGES = (
    "/",
    "/trivia/",
    "/history/",
    "/leaderboards/",
    "/leaderboards/rankings/",
    "/practice/",
    "/questions/new/",
)


def query_counts(client, rounds):
    """How many queries each page takes, and each kind of move in a game of that length."""
    counts = QueryCounts()
    count = counts.count

    page = count("start", start, client, rounds)
    for _ in range(rounds - 1):
        page = count("answer", answer, page)
    page = count("last answer", answer, count("clue", buy_clue, page))
    count("result", page.reload)
    for url in PAGES:
        count(url, get, client, url)
    return counts


def test_no_page_or_move_takes_more_queries_as_the_site_grows(owner, questions):
    start(owner)
    QuestionFactory(author=owner.user)
    query_counts(owner, rounds=2)  # Fills what is cached.
    small = query_counts(owner, rounds=2)

    for number in range(8):
        QuestionFactory.create_batch(4, author=owner.user, category__name=f"Topic {number}")
        play(signed_in(UserFactory()), "R")
        play(owner, "R")
        start(owner)

    assert query_counts(owner, rounds=8) == small
