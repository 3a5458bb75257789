"""Deleting something while others use it. Only PostgreSQL lets these requests overlap."""

from functools import partial

import pytest
from django.urls import reverse

from tests.factories import PASSWORD
from tests.support.playing import choice, get
from tests.support.racing import at_once, tap
from tests.views.quizzes.making import assign, link_of, new_quiz, sit, typed
from tests.views.rooms.playing import Hosted
from trivia.models import Quiz, QuizQuestion, SeatAnswer, Sitting, TriviaGame

pytestmark = pytest.mark.django_db(transaction=True)

PLAYERS = [f"Player {number}" for number in range(8)]


def deleting_the_report(owner):
    page = get(owner, f"/results/{Sitting.objects.get().key}/delete/")
    return tap(owner, page.button("Delete report"))


def deleting_the_account(owner):
    return partial(owner.post, reverse("delete-account"), {"password": PASSWORD})


def statuses(calls):
    return {reply.status_code for reply in at_once(calls)}


@pytest.mark.parametrize("deleting", [deleting_the_report, deleting_the_account])
def test_an_assignment_while_pupils_answer_and_join(owner, visitor, deleting):
    manage = assign(new_quiz(owner, 2))
    pages = [sit(manage, nickname) for nickname in PLAYERS]
    answering = [tap(page.client, choice(page)) for page in pages]
    joining = tap(visitor, get(visitor, link_of(manage)).button("Start"), nickname="Late")

    assert statuses([*answering, joining, deleting(owner)]) <= {200, 302, 404}

    assert not Sitting.objects.exists()
    assert not TriviaGame.objects.filter(deadline=None, finished_at=None).exists()


@pytest.mark.parametrize("deleting", [deleting_the_report, deleting_the_account])
def test_a_room_while_phones_answer_and_the_host_presses(owner, deleting):
    room = Hosted(owner)
    phones = room.seat(*PLAYERS)
    screen = room.press("Start")
    answering = [tap(phone.client, choice(phone.reload())) for phone in phones]
    revealing = tap(owner, screen.button("Reveal"))

    assert statuses([*answering, revealing, deleting(owner)]) <= {302, 404}

    assert not Sitting.objects.exists()
    assert not SeatAnswer.objects.exists()


def test_a_quiz_while_tabs_add_to_it(owner):
    editor = new_quiz(owner, 1)
    adding = [tap(owner, editor.button("Add question"), **typed(f"Tab {n}?")) for n in range(6)]
    deleting = tap(owner, editor.follow("Delete").button("Delete quiz"))

    assert statuses([*adding, deleting]) <= {200, 302, 404}

    assert not Quiz.objects.exists()
    assert not QuizQuestion.objects.exists()
