"""A request sent twice counts once, even when both arrive together."""

import pytest
from django.test import Client

from tests.support.playing import choice, get, play
from tests.support.racing import at_once, press_at_once, tap
from tests.views.quizzes.making import assign, link_of, new_quiz, sit, standing, texts, typed
from trivia.models import Assignment, Question, Quiz, Seat

pytestmark = pytest.mark.django_db(transaction=True)


def press_often(page, label, **fields):
    replies = press_at_once(page.client, page.button(label), copies=4, **fields)
    assert {reply.status_code for reply in replies} == {302}


def test_the_owners_buttons(owner, questions):
    press_often(get(owner, "/quizzes/"), "New quiz")
    editor = get(owner, Quiz.objects.get().get_absolute_url())
    press_often(editor, "Add question", **typed())
    press_often(editor.follow("From the bank"), "Add random questions", count=2)
    press_often(editor.follow("Import").press("Preview", text="Q? {=a ~b}"), "Import")
    assert len(texts()) == 4
    press_often(editor.reload().follow("Edit").follow("Offer"), "Offer")
    press_often(editor.follow("Assign"), "Assign")
    press_often(editor, "Copy")
    assert (Quiz.objects.count(), len(texts()), Assignment.objects.count()) == (2, 8, 1)
    assert Question.objects.waiting().count() == 1


def test_a_pupils_buttons(owner, visitor, questions):
    manage = assign(new_quiz(owner, 2))
    play(visitor, "R")
    press_often(get(visitor, link_of(manage)), "Start", nickname="Ann")
    page = get(visitor, link_of(manage))
    press_often(page, choice(page).label)
    assert standing(manage) == [["1", "Ann", "5", "1"]]


def test_one_of_two_pupils_gets_a_nickname(owner):
    link = link_of(assign(new_quiz(owner, 1)))
    forms = [get(Client(), link) for _ in range(2)]
    replies = at_once([tap(form.client, form.button("Start"), nickname="Ann") for form in forms])
    assert sorted(reply.status_code for reply in replies) == [200, 302]
    assert Seat.objects.count() == 1


def test_two_tabs_cannot_both_take_the_last_place(owner):
    button = new_quiz(owner, 499).button("Add question")
    at_once([tap(owner, button, **typed(f"Tab {n}?")) for n in range(2)])
    assert len(texts()) == 500


def test_an_answer_that_meets_the_closing_counts_for_both_or_neither(owner):
    manage = assign(new_quiz(owner, 2))
    page = sit(manage, "Ann")
    close = manage.follow("Close now").button("Close now")
    at_once([tap(owner, close), tap(page.client, choice(page))])
    ((_, _, _, correct),) = standing(manage)
    assert f"answered {correct} of 2" in page.reload()
