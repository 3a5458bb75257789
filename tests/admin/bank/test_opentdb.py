from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.opentdb import OUTAGE, serving
from tests.support.playing import queued_tasks, run_tasks
from trivia import tasks
from trivia.models import Question
from trivia.services.transfer import opentdb, opentdb_runs

pytestmark = pytest.mark.django_db(transaction=True)

PAGE = "/admin/trivia/question/opentdb/"


@pytest.fixture(autouse=True)
def api(clock, monkeypatch):
    with serving() as mock:
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(opentdb, "BASE_URL", mock.url)
        mock.fill(60)
        yield mock
    assert mock.calls_too_fast == 0


@pytest.fixture
def wait(clock):
    def wait(seconds):
        for _ in range(seconds // 5):
            run_tasks()
            clock.shift(timedelta(seconds=5))

    return wait


def send(client, **data):
    return client.post(PAGE, data, follow=True).text


def test_everything_arrives_in_slices_of_one_call(staff, api, wait):
    assert "Fetching now" in send(staff, all="on", amount=5)
    assert api.calls == []
    wait(10)
    assert len(api.calls) == 2
    assert "Imported 50, duplicates 0" in staff.get(PAGE).text
    wait(60)
    assert sorted(Question.objects.playable().values_list("text", flat=True)) == api.texts()
    assert "The last fetch finished" in staff.get(PAGE).text
    assert opentdb_runs.TASK not in queued_tasks()


def test_amount_category_and_difficulty_are_heeded(staff, wait):
    send(staff, amount=4, category=17, difficulty="normal")
    wait(20)
    found = Question.objects.values_list("category__name", "difficulty")
    assert list(found) == [("Science & Nature", "normal")] * 4


def test_sent_twice_it_starts_once(staff, api, wait):
    key = staff.get(PAGE).context["form"]["key"].value()
    send(staff, amount=3, key=key)
    assert "started already" in send(staff, amount=3, key="another-tab")
    wait(10)
    assert "started already" in send(staff, amount=3, key=key)
    wait(10)
    assert api.amounts == [3]


def test_a_task_delivered_twice_calls_no_faster(staff, api, wait):
    send(staff, amount=60)
    tasks.fetch_opentdb()
    tasks.fetch_opentdb()
    wait(30)
    assert api.amounts == [50, 10]


def test_an_outage_is_shown_and_another_fetch_can_follow(staff, api, wait):
    api.mishaps = dict.fromkeys(range(3, 7), OUTAGE)
    send(staff, all="on")
    wait(15)
    assert "Trying again shortly" in staff.get(PAGE).text
    wait(60)
    page = staff.get(PAGE).text
    assert "The last fetch failed" in page
    assert "seems to be down" in page
    send(staff, all="on")
    wait(60)
    assert "Imported 10, duplicates 50" in staff.get(PAGE).text


@pytest.mark.parametrize("during_a_call", [False, True])
def test_stopping_keeps_what_has_arrived(staff, api, wait, monkeypatch, during_a_call):
    send(staff, all="on", key="mine")
    wait(5)
    if during_a_call:
        advance = opentdb.advance
        monkeypatch.setattr(opentdb, "advance", lambda f: send(staff, stop="mine") and advance(f))
    wait(5)
    if not during_a_call:
        send(staff, stop="mine")
    wait(20)
    assert "was stopped" in staff.get(PAGE).text
    assert (Question.objects.count(), len(api.calls)) == (50, 2)


def test_a_fetch_goes_on_after_its_worker_died(staff, wait, monkeypatch):
    send(staff, amount=3)
    with monkeypatch.context() as dying:
        dying.setattr(opentdb_runs, "_record", lambda run: None)
        opentdb_runs.advance()
    wait(260)
    assert Question.objects.count() == 3


def test_a_fault_does_not_leave_it_running(staff, monkeypatch):
    monkeypatch.setattr(opentdb, "advance", lambda fetch: 1 / 0)
    send(staff, amount=3)
    with pytest.raises(ZeroDivisionError):
        run_tasks()
    assert "The last fetch failed" in staff.get(PAGE).text


def test_it_says_when_no_task_is_being_run(staff):
    opentdb_runs.start(
        timezone.now() - timedelta(minutes=2), key="k", amount=1, category=None, difficulty=""
    )
    assert "Are background tasks running?" in staff.get(PAGE).text


@pytest.mark.parametrize(
    "data", [{}, {"amount": 0}, {"amount": 1, "category": "x"}, {"amount": 1, "difficulty": "x"}]
)
def test_bad_input_starts_nothing(staff, data):
    assert "errorlist" in send(staff, **data)
    assert queued_tasks() == []


def test_it_is_for_staff_only(owner):
    assert "login" in owner.post(PAGE, {"amount": 1}).url
    assert queued_tasks() == []
