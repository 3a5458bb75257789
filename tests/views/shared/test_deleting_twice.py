import pytest
from django.test import Client

from tests.support.playing import post, start
from tests.support.racing import press_at_once
from tests.support.words import set_word
from tests.views.quizzes.making import assign, new_quiz


def report(client):
    return assign(new_quiz(client, 1)).follow("Report")


# For each thing: the page that asks, its button, and what the site says afterwards.
DELETIONS = {
    "clues": (lambda c: start(c).follow("Cancel game"), "Cancel game", "game is cancelled"),
    "hangman": (
        lambda c: set_word(c, "ox").press("Start").follow("Cancel game"),
        "Cancel game",
        "game is cancelled",
    ),
    "quiz": (lambda c: new_quiz(c, 1).follow("Delete"), "Delete quiz", "quiz is deleted"),
    "report": (lambda c: report(c).follow("Delete"), "Delete report", "report is deleted"),
}


@pytest.mark.parametrize("name", DELETIONS)
def test_a_second_press_ends_like_the_first_and_others_learn_nothing(
    owner, stranger, questions, name
):
    open_page, label, message = DELETIONS[name]
    asking = open_page(owner)

    def seen_by_others():
        pages = [post(client, asking.url) for client in (stranger, Client())]
        return [(page.status, page.text) for page in pages]

    before = seen_by_others()
    first, second = asking.press(label), asking.press(label)
    assert message in first
    assert first.text == second.text == asking.reload().text
    assert seen_by_others() == before
    assert {status for status, _ in before} == {404}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("name", DELETIONS)
def test_presses_at_the_same_moment_all_succeed(owner, questions, name):
    open_page, label, _ = DELETIONS[name]
    replies = press_at_once(owner, open_page(owner).button(label), copies=3)
    assert {reply.status_code for reply in replies} == {302}
