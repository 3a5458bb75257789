"""An assignment's opening, deadlines and time limit, and answers that wait for them."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.playing import get, post
from tests.views.groups.assigning.results import grades
from tests.views.groups.making import assign, browser_of, do, open_it
from tests.views.quizzes.making import link_of
from trivia.models import Assignment, Game
from trivia.services.groups import roster

NOON = "2030-03-04T12:00"
HOUR = timedelta(hours=1)


def test_it_opens_and_closes_in_the_owners_own_zone(owner, group, ann, clock):
    times = {"opens_at": "2030-03-04T11:00", "closes_at": NOON, "time_zone": "Europe/Berlin"}
    manage = assign(owner, group, **times)
    assert "Opens 4 Mar 2030, 11:00 CET" in manage
    assert "It opens 4 Mar 2030, 11:00 CET." in get(ann, link_of(manage))
    post(ann, link_of(manage))
    assert not Game.objects.exists()

    clock.shift(HOUR)
    assert "Due 4 Mar 2030, 12:00 CET" in get(ann, "/me/")
    assert manage.follow("Change times").fields["closes_at"] == NOON
    clock.shift(HOUR)
    assert "Missing" in get(ann, "/me/")
    assert "has closed" in post(ann, link_of(manage))


def test_a_co_owner_with_no_zone_changes_times_in_the_owners(owner, group, stranger):
    manage = assign(owner, group, closes_at=NOON, time_zone="Europe/Berlin")
    group.co_owners.add(stranger.user)
    form = get(stranger, manage.url).follow("Change times")
    form.press("Save", closes_at="2030-03-04T17:00")
    assert "17:00 CET" in manage.reload()


def test_a_form_without_a_zone_is_read_in_the_sites(owner):
    assign(owner, closes_at=NOON, time_zone="America/Lima")
    quiz = owner.user.quizzes.get()
    post(owner, f"/quizzes/{quiz.key}/assign/", closes_at=NOON)
    assert [each.closes_at.hour for each in Assignment.objects.order_by("pk")] == [17, 12]


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"opens_at": "2030-03-05T12:00", "closes_at": NOON}, "must open before it closes"),
        ({"closes_at": "2030-03-31T02:30", "time_zone": "Europe/Berlin"}, "may be ambiguous"),
        ({"closes_at": "9999-12-31T23:59", "time_zone": "America/Lima"}, "too far ahead"),
        ({"time_zone": "../etc"}, "Select a valid choice"),
        ({"minutes": "0"}, "from 1 to 300"),
        ({"attempts": "11"}, "from 1 to 10"),
        ({"drawn": "4"}, "the quiz has 3"),
    ],
)
def test_bad_options_are_refused_by_their_cause(owner, options, problem):
    assert problem in assign(owner, **options)
    assert not Assignment.objects.exists()


def test_a_time_limit_runs_from_the_start_and_a_member_can_have_more(owner, group, ann, bo, clock):
    manage = assign(owner, group, minutes=10)
    manage.follow("Bo").press("Save", extra_minutes=5)
    pages = [do(open_it(each), "R") for each in (ann, bo)]
    assert ("10:00" in pages[0], "15:00" in pages[1]) == (True, True)

    clock.shift(timedelta(minutes=10))
    late = do(pages[0], "R")
    assert late.heading == "Time is up"
    assert "Right 2" not in late
    do(pages[1], "RR")
    assert grades() == {"Ann": (5, 33, True), "Bo": (15, 100, False)}

    clock.shift(timedelta(minutes=1))
    assert "is still over" in manage.follow("Ann").press("Save", extra_minutes=1)
    manage.follow("Ann").press("Save", extra_minutes=2)
    assert "Question 2 of 3" in late.reload()


def test_held_back_answers_wait_for_the_last_deadline(owner, group, ann, bo, clock):
    manage = assign(owner, group, closes_at=NOON, holds_answers_back="yes")
    assert "must be later" in manage.follow("Bo").press("Save", closes_at="2030-03-04T11:00")
    done = do(open_it(ann), "RRW")
    manage.follow("Bo").press("Save", closes_at="2030-03-04T14:00")

    clock.shift(4 * HOUR)
    assert "Right 3" not in done.reload()
    assert "Grade to come" in get(ann, "/me/")
    assert "10 points" not in get(ann, "/me/")
    assert "has closed" in get(browser_of(group, "Cy"), link_of(manage))
    do(open_it(bo), "RRR")

    clock.shift(HOUR)
    assert "Right 3" in done.reload()
    assert "67%" in get(ann, "/me/")


def test_removing_the_member_with_the_last_deadline_frees_the_answers(owner, group, ann, clock):
    manage = assign(owner, group, closes_at=NOON, holds_answers_back="yes")
    manage.follow("Bo").press("Save", closes_at="2030-03-09T14:00")
    done = do(open_it(ann), "RRW")
    clock.shift(4 * HOUR)
    roster.remove(owner.user, group.members.get(name="Bo"), timezone.now(), erases_answers=False)
    assert "Right 3" in done.reload()


def test_reopening_lets_a_cut_short_attempt_go_on(owner, group, ann, bo, clock):
    manage = assign(owner, group, holds_answers_back="yes")
    page, done = do(open_it(ann), "R"), do(open_it(bo), "RRR")
    closed = manage.follow("Close now").press("Close now")
    clock.shift(1)
    assert "Ann Unfinished" in closed.reload()

    assert "Open until you close it" in closed.follow("Reopen").press("Save")
    assert "Right 1" not in done.reload()
    assert "Ann In progress" in manage.reload()
    do(page.reload(), "RR")
    assert grades()["Ann"] == (15, 100, False)


def test_deleting_it_shows_held_back_answers_despite_a_later_deadline(owner, group, ann):
    manage = assign(owner, group, closes_at=NOON, holds_answers_back="yes")
    manage.follow("Bo").press("Save", closes_at="2030-03-09T14:00")
    done = do(open_it(ann), "RRW")
    manage.follow("Report").follow("Delete").press("Delete report")
    assert "Right 3" in done.reload()
