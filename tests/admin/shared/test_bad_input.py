"""Addresses and selections that no page offers, on every list, the libraries' too."""

import pytest
from django.contrib import admin
from django.urls import reverse
from django_q.models import Schedule
from pytest_django.asserts import assertContains

from tests.admin.pages import QUESTIONS
from trivia.models import Question

HUGE = "9" * 30
QUERIES = [
    ({"q": "a " * 3000}, 200),
    ({"q": "W" * 60_000}, 200),
    ({"pk__regex": "("}, 400),
    ({"pk__contains": "W" * 60_000}, 400),
]


def test_no_address_breaks_a_list(staff):
    for model in admin.site._registry:
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for query, status in QUERIES:
            assert staff.get(url, query).status_code == status, url
        for query in ({"pk__in": HUGE}, {"pk__range": "1"}):
            assert staff.get(url, query).status_code in {200, 302}, url
        assert staff.get(f"{url}{HUGE}/change/").url == "/admin/"


@pytest.mark.parametrize("key", ["x", "1\0"])
def test_a_selection_that_cannot_be_read_changes_nothing(staff, questions, key):
    data = {"action": "retire", "_selected_action": [questions[0].pk, key]}
    assertContains(staff.post(QUESTIONS, data, follow=True), "nothing was changed")
    assert not Question.objects.filter(status=Question.Status.RETIRED)


def test_a_schedules_time_is_one_box(staff):
    fields = {"func": "trivia.tasks.beat", "schedule_type": "O", "repeats": 1}
    staff.post("/admin/django_q/schedule/add/", fields | {"next_run": "2040-01-02T03:04:05"})
    schedule = Schedule.objects.get(next_run__year=2040)
    page = staff.get(f"/admin/django_q/schedule/{schedule.pk}/change/")
    assertContains(page, 'value="2040-01-02 03:04:05"')
