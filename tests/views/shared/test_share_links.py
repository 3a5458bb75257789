import pytest

from tests.support.playing import answer, get, play
from tests.support.words import set_word
from tests.views.quizzes.making import assign, new_quiz


def daily(client):
    page = get(client, "/daily/").press("Start")
    for _ in range(10):
        page = answer(page)
    return page


SHARING_PAGES = {
    "challenge": lambda client: play(client, "R"),
    "daily": daily,
    "word": lambda client: set_word(client, "ox"),
    "assignment": lambda client: assign(new_quiz(client, 1)),
}


@pytest.mark.parametrize("name", SHARING_PAGES)
def test_a_link_that_only_this_machine_can_open_comes_with_a_warning(owner, questions, name):
    page = SHARING_PAGES[name](owner)
    assert "http://testserver/" in page.html
    assert "cannot reach this address" not in page
    local = page.client.get(page.url, headers={"Host": "127.0.0.1:8000"}).text
    assert "http://127.0.0.1:8000/" in local
    assert local.count("cannot reach this address") == 1
