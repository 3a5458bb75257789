import pytest

from tests.conftest import signed_in
from tests.factories import UserFactory
from tests.support.playing import answer, get, play, start
from trivia.models import Standing
from trivia.services import standings
from trivia.views.shared.paging import PER_PAGE

HIGH_SCORES, RANKINGS = "/leaderboards/high-scores/", "/leaderboards/rankings/"


def listed(page):
    """Each row's place, name and first figure."""
    return [" ".join(row[:3]) for row in page.rows[1:]]


def player(name):
    return signed_in(UserFactory(username=name))


@pytest.fixture
def crowd(db):
    """More than a page of players, one ahead and the rest tied on 50."""
    for number in range(PER_PAGE + 2):
        score = 50 if number else 60
        row = Standing(board="high-scores", value=score, figures={"score": score})
        standings.record(UserFactory(username=f"P{number:03}"), row)


def test_high_scores_add_up_games_and_rankings_weigh_accuracy_and_clues(visitor, questions):
    ada = player("Ada")
    play(ada, "R cR")
    play(ada, "ccR W")
    play(player("Bob"), "R cR")
    play(player("Cy"), "ccW")
    assert listed(get(visitor, HIGH_SCORES)) == ["1 Ada 9", "2 Bob 8", "3 Cy 0"]
    assert listed(get(visitor, RANKINGS)) == ["1 Bob 79", "2 Ada 64.5", "3 Cy -2"]
    assert "Ada 64.5" in get(visitor, "/leaderboards/")


@pytest.mark.parametrize(("url", "top"), [(HIGH_SCORES, 5), (RANKINGS, 50)])
def test_ties_share_a_place_and_are_listed_by_name(visitor, questions, url, top):
    for name, moves in (("Zoe", "R"), ("Al", "W"), ("bea", "R")):
        play(player(name), moves)
    assert listed(get(visitor, url)) == [f"1 bea {top}", f"1 Zoe {top}", "3 Al 0"]


@pytest.mark.parametrize("url", [HIGH_SCORES, RANKINGS, "/leaderboards/"])
def test_guests_and_those_who_have_finished_no_game_are_not_listed(owner, visitor, questions, url):
    answer(start(owner))
    play(visitor, "R")
    for client in (owner, visitor):
        page = get(client, url)
        assert page.rows == []
        assert "Nobody is here yet" in page


@pytest.mark.parametrize(
    ("board", "key", "nothing", "something"),
    [
        ("high-scores", "score", 0, 1),
        ("hangman-rankings", "percent", 0.0, 0.5),
        ("hangman-high-scores", "won", False, True),
    ],
)
def test_a_medal_needs_a_score(visitor, db, board, key, nothing, something):
    for value, figure in enumerate((nothing, something), start=1):
        standings.record(UserFactory(), Standing(board=board, value=value, figures={key: figure}))
    html = get(visitor, f"/leaderboards/{board}/").html
    assert "place-1" in html
    assert "place-2" not in html


def test_a_tie_keeps_its_place_across_pages(visitor, crowd):
    first = get(visitor, "/leaderboards/").follow("High scores")
    second = first.follow("Next")
    assert len(listed(first)) == PER_PAGE
    assert listed(second) == [f"2 P{number:03} 50" for number in (PER_PAGE, PER_PAGE + 1)]
    assert "Next" not in second
    assert second.follow("Previous").rows == first.rows


def test_my_place_is_marked_once_on_any_page(owner, questions, crowd):
    play(owner, "R")
    first = get(owner, HIGH_SCORES)
    for page in (first, first.follow("Next")):
        assert [row for row in listed(page) if "You" in row] == [f"{PER_PAGE + 3} Owner You 5"]
    assert f"{PER_PAGE + 3} Owner You 5" in get(owner, "/leaderboards/")


@pytest.mark.parametrize("number", ["0", "-1", "x", "", "99", "9" * 40])
def test_any_page_number_gives_a_page(owner, number):
    assert get(owner, f"{RANKINGS}?page={number}").status == 200


def test_an_unknown_board_is_404(visitor):
    assert get(visitor, "/leaderboards/nonsense/").status == 404
