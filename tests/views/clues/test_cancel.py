from tests.support.playing import answer, get, play, post, start
from trivia.models import Game, Score, Turn


def test_cancelling_asks_first(owner, questions):
    page = start(owner)
    assert page.follow("Cancel game").follow("Keep playing").text == page.text


def test_cancelling_deletes_the_game_and_its_turns_and_leaves_the_score(owner, questions):
    finished = play(owner, "cR")
    page = answer(start(owner))
    assert "cancelled" in page.follow("Cancel game").press("Cancel game")
    assert page.reload().status == answer(page).status == 404
    assert Game.objects.get().get_absolute_url() == finished.url
    assert Turn.objects.count() == 1
    assert Score.objects.get().score == 3


def test_a_finished_game_cannot_be_cancelled(owner, questions):
    url = play(owner, "R").url + "cancel/"
    for page in (get(owner, url), post(owner, url)):
        assert "cannot be cancelled" in page
        assert page.heading == "Game over"
