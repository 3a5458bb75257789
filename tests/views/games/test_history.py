from tests.factories import QuestionFactory
from tests.support.playing import get, play, start
from trivia.models import Game
from trivia.views.shared.paging import PER_PAGE


def games(page):
    return [href for text, href in page.links if text.startswith("Clue trivia")]


def test_it_lists_my_games_newest_first_and_links_to_their_turns(owner, stranger, questions):
    finished, _, running = play(owner, "R"), play(stranger, "R"), start(owner)
    page = get(owner, "/history/")
    assert games(page) == [running.url, finished.url]
    assert "Question by question" in get(owner, games(page)[1])
    assert games(get(owner, "/history/?unfinished=1")) == [running.url]


def test_it_shows_my_totals_and_accuracy_by_category(owner):
    QuestionFactory.create_batch(2, category__name="Art")
    QuestionFactory(category__name="Space")
    play(owner, "cR ccW", category="Art")
    play(owner, "R", category="Space")
    page = get(owner, "/history/")
    assert "8 points 2 correct 1 wrong 3 clues" in page
    assert [(row[0], row[-1]) for row in page.rows] == [("Space", "100% 1/1"), ("Art", "50% 1/2")]


def test_it_is_paged(owner):
    made = [Game.objects.create(user=owner.user, kind="clues") for _ in range(PER_PAGE + 1)]
    page = get(owner, "/history/")
    assert len(games(page)) == PER_PAGE
    assert games(page.follow("Next")) == [made[0].get_absolute_url()]


def test_with_no_games_it_says_what_to_do(visitor, owner):
    for client in (visitor, owner):
        assert get(client, "/history/").link("Pick a game") == "/"
