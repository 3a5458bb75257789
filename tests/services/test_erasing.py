"""Deletions go in short transactions. One that is cut short shows nothing, and is finished."""

import pytest
from django.db import connection
from django.test import Client

from tests.factories import PASSWORD, QuestionFactory, UserFactory
from tests.support.playing import get, play, post, run_tasks
from tests.views.quizzes.making import assign, link_of, new_quiz, sit
from tests.views.rooms.playing import Hosted
from trivia import tasks
from trivia.models import Game, Quiz, SeatAnswer, Sitting, Turn, User
from trivia.services import erasing
from trivia.services.site import batches

pytestmark = pytest.mark.django_db


@pytest.fixture
def killed(monkeypatch):
    """The process dies as soon as the thing is withdrawn. Calling this starts it again."""
    monkeypatch.setattr(erasing, "finish", lambda: None)
    return monkeypatch.undo


@pytest.fixture
def run_beat(django_capture_on_commit_callbacks):
    def run_beat():
        with django_capture_on_commit_callbacks(execute=True):
            tasks.beat()
        run_tasks()

    return run_beat


def delete_report(owner):
    return post(owner, f"/results/{Sitting.objects.get().key}/delete/")


def delete_account(owner):
    return post(owner, "/accounts/delete/", password=PASSWORD)


@pytest.mark.parametrize("delete", [delete_report, delete_account])
def test_an_assignment_is_gone_at_once_and_its_pupils_are_released(owner, killed, run_beat, delete):
    manage = assign(new_quiz(owner, 1), holds_answers_back="yes")
    report, pupil = manage.link("Report"), sit(manage, "Ann", "R")

    assert "deleted" in delete(owner)

    assert get(Client(), link_of(manage)).status == get(owner, report).status == 404
    assert "Tonight" not in get(owner, "/results/")
    assert SeatAnswer.objects.exists()
    killed()
    run_beat()
    assert not erasing.is_unfinished()
    assert not SeatAnswer.objects.exists()
    assert "Right 1" in pupil.reload()


def test_a_room_is_gone_at_once(owner, killed):
    room = Hosted(owner)
    (phone,) = room.seat("Ann")
    delete_report(owner)
    assert phone.reload().url == "/join/"
    assert room.lobby.reload().status == 404
    assert "No room has that PIN" in post(Client(), "/join/", pin=room.pin, nickname="Bob")


def test_an_account_is_gone_at_once_and_frees_its_name(owner, staff, questions, killed, run_beat):
    play(owner, "R")
    new_quiz(owner, 2)
    question = QuestionFactory(author=owner.user)
    other_device = Client()
    other_device.force_login(owner.user, backend="trivia.backends.NameBackend")

    delete_account(owner)

    assert "Owner" not in get(staff, "/leaderboards/")
    assert get(staff, "/admin/trivia/user/").html.count('name="_selected_action"') == 1
    assert other_device.get("/accounts/").status_code == 302
    heir = UserFactory(username="Owner", email="owner@example.com")
    killed()
    run_beat()
    question.refresh_from_db()
    assert question.author is None
    assert set(User.objects.all()) == {staff.user, heir}
    assert Game.objects.count() == Quiz.objects.count() == 0


def test_each_slice_makes_progress_and_leaves_games_whole(
    owner, questions, killed, monkeypatch, django_capture_on_commit_callbacks
):
    for _ in range(3):
        play(owner, "R R")
    delete_account(owner)
    killed()
    monkeypatch.setattr(batches, "ROWS", 4)
    monkeypatch.setattr(tasks, "SLICE_SECONDS", 0)

    with django_capture_on_commit_callbacks() as queued:
        tasks.finish_deletions()

    assert (Game.objects.count(), Turn.objects.count(), len(queued)) == (1, 2, 1)
    for _ in range(20):
        tasks.finish_deletions()
    assert not User.objects.exists()


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite has a single write lock.")
def test_answers_go_in_batches_with_a_pause_after_each(owner, monkeypatch):
    sit(assign(new_quiz(owner, 5)), "Ann", "RRRRR")
    pauses = []
    monkeypatch.setattr(batches, "ROWS", 2)
    monkeypatch.setattr(batches, "WORK_SECONDS", -1)
    monkeypatch.setattr(batches.time, "sleep", lambda _: pauses.append(SeatAnswer.objects.count()))
    monkeypatch.setattr(erasing, "REQUEST_SECONDS", 60)

    delete_report(owner)

    assert pauses == [5, 3, 1, 0, 0]
