from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from tests.conftest import signed_in
from tests.factories import PASSWORD, QuestionFactory, UserFactory
from tests.support.playing import answer, get, play, post, queued_tasks, run_tasks, start
from trivia import tasks
from trivia.models import Game, Question, QuestionStats, User
from trivia.services.bank import statistics

pytestmark = pytest.mark.django_db(transaction=True)

AVERAGE = "trivia.tasks.cache_average_correct"


@pytest.fixture
def wait_a_minute(transactional_db, clock):
    def wait():
        clock.shift(timedelta(minutes=1))
        run_tasks()

    return wait


def test_the_average_is_the_mean_of_each_finished_games_share(owner, questions, wait_a_minute):
    play(owner, "R")
    play(Client(), "R W W W")
    answer(start(owner), right=False)
    assert "average share" not in get(owner, "/")
    wait_a_minute()
    assert "The average share of correct answers per game is 62.5%." in get(owner, "/")


def test_with_no_finished_game_there_is_no_average(owner, questions, wait_a_minute):
    start(owner)
    wait_a_minute()
    assert "average share" not in get(owner, "/")


def test_a_burst_of_fetches_queues_one_task(owner, questions, wait_a_minute):
    page = start(owner)
    wait_a_minute()
    assert queued_tasks() == []
    with time_machine.travel(timezone.now(), tick=False):
        for _ in range(10):
            page.reload()
    assert queued_tasks() == [AVERAGE]


def test_finishing_queues_it_though_the_result_is_never_fetched(owner, questions, wait_a_minute):
    play(owner, "R")
    button = start(owner, 1).choices[0]
    wait_a_minute()
    owner.post(button.action, button.data)
    assert AVERAGE in queued_tasks()


def test_the_average_catches_up_with_the_last_change(owner, questions, wait_a_minute):
    for moves, share in (("R", "100.0%"), ("W", "50.0%"), ("W", "33.3%")):
        play(owner, moves)
        wait_a_minute()
        assert share in get(owner, "/")


def test_the_average_catches_up_when_an_account_is_deleted(owner, questions, wait_a_minute):
    play(owner, "R")
    play(Client(), "W")
    wait_a_minute()
    post(owner, "/accounts/delete/", password=PASSWORD)
    wait_a_minute()
    assert "is 0.0%" in get(owner, "/")


def test_each_answer_is_folded_into_the_statistics_once(owner, wait_a_minute, monkeypatch):
    monkeypatch.setattr(statistics, "BATCH", 2)
    question = QuestionFactory()
    for given in (question.correct, question.wrong1, question.wrong1):
        start(owner).press(given)
    running = start(owner)
    assert not QuestionStats.objects.exists()
    wait_a_minute()
    assert QuestionStats.objects.get().times_asked == 3
    answer(running)
    wait_a_minute()
    stats = QuestionStats.objects.get()
    assert (stats.times_asked, stats.times_correct) == (4, 2)
    assert stats.picks == {question.correct: 2, question.wrong1: 2}


def test_a_deleted_question_does_not_stop_the_statistics(owner, questions, wait_a_minute):
    first = start(owner)
    answer(answer(first))
    Question.objects.filter(text=first.heading).delete()
    wait_a_minute()
    assert QuestionStats.objects.get().times_asked == 1


def test_guests_are_purged_after_thirty_idle_days_but_their_questions_stay(
    owner, questions, clock, monkeypatch
):
    monkeypatch.setattr(tasks, "GUESTS_PER_SLICE", 1)
    play(Client(), "R")
    submitted = QuestionFactory(author=User.objects.get(is_guest=True))
    start(Client())
    returning = start(Client())
    clock.shift(timedelta(days=29))
    returning.reload()
    tasks.clean_up()
    assert Game.objects.count() == 3

    clock.shift(timedelta(days=2))
    tasks.clean_up()
    run_tasks()
    assert set(User.objects.all()) == {owner.user, Game.objects.get().user}
    assert returning.reload().status == 200
    assert Question.objects.get(pk=submitted.pk).author is None


def test_the_hourly_job_reaches_everyone_even_in_slices(questions, clock, mailoutbox, monkeypatch):
    monkeypatch.setattr(tasks, "SLICE_SECONDS", -1)
    addresses = [f"{name}@example.com" for name in "abc"]
    for address in addresses:
        start(signed_in(UserFactory(email=address)))
    clock.shift(timedelta(minutes=61))
    tasks.send_reminders()
    assert len(mailoutbox) == 1
    run_tasks()
    assert [mail.to[0] for mail in mailoutbox] == addresses
