from datetime import timedelta

import pytest
from django.utils import timezone

from tests.admin.site.privacy import save
from tests.conftest import signed_in
from tests.support.playing import answer, get
from tests.views.groups import making as groups
from tests.views.quizzes.making import assign, sit
from tests.views.rooms.playing import Hosted, make_quiz, pick
from trivia import tasks
from trivia.models import Assignment, Game, Grade, Member, Quiz, Seat, SeatAnswer, Sitting

pytestmark = pytest.mark.django_db


@pytest.fixture
def left_after(clock):
    def left_after(days):
        clock.shift(timedelta(days=days, minutes=1))
        tasks.beat()
        tasks.clean_up()
        return Sitting.objects.count()

    return left_after


def homework(owner, **options):
    return assign(get(owner, make_quiz(owner.user).get_absolute_url()), **options)


def test_reports_are_kept_unless_a_time_is_set(owner, left_after):
    sit(homework(owner), "Ann", "R")
    assert "This site deletes" not in get(owner, "/results/")
    assert left_after(4000) == 1


def test_a_report_goes_with_its_answers_and_marks(staff, owner, stranger, left_after):
    save(staff, report_days=10)
    room = Hosted(owner)
    (phone,) = room.seat("Ann")
    room.press("Start")
    pick(phone)
    tasks.controls.press(Sitting.objects.get().room, timezone.now(), button="end", step="")
    group = groups.make_group(owner.user, "Bo")
    groups.assign(owner, group)
    groups.do(groups.open_it(groups.browser_of(group, "Bo")), "R R W")
    sit(homework(owner), "Cy", "R R R", client=stranger)
    for url in ("/results/", f"/groups/{group.key}/gradebook/"):
        assert "10 days after it closed" in get(owner, url)

    assert (left_after(9), Grade.objects.count()) == (3, 1)
    assert left_after(1) == 0
    assert not any(model.objects.exists() for model in (Seat, SeatAnswer, Grade))
    assert [game.user for game in Game.objects.all()] == [stranger.user]
    assert (Quiz.objects.count(), Member.objects.count()) == (3, 1)


def test_open_homework_that_nobody_has_begun_stays(staff, owner, left_after):
    save(staff, report_days=10)
    assert "10 days after it closed or was last played" in homework(owner)
    assert left_after(100) == 1


def test_the_time_runs_from_the_last_answer(staff, owner, left_after):
    save(staff, report_days=10)
    page = sit(homework(owner), "Ann")
    assert left_after(9) == 1
    answer(page)
    assert [left_after(9), left_after(1)] == [1, 0]


@pytest.mark.parametrize("due", ["opens_at", "closes_at", "extension"])
def test_the_time_runs_from_what_is_still_due(staff, owner, left_after, due):
    save(staff, report_days=10)
    group, then = groups.make_group(owner.user, "Bo"), timezone.now() + timedelta(days=20)
    groups.assign(owner, group)
    groups.open_it(groups.browser_of(group, "Bo"))
    if due == "extension":
        Assignment.objects.get().extensions.create(member=group.members.get(), closes_at=then)
    else:
        Assignment.objects.update(**{due: then})
    assert [left_after(29), left_after(1)] == [1, 0]


def test_a_time_that_would_delete_reports_at_once_must_be_confirmed(staff, owner, left_after):
    sit(homework(owner), "Ann")
    left_after(20)
    warned = save(signed_in(staff.user), report_days=10)
    assert "1 report is already older than that" in warned
    assert left_after(0) == 1
    assert "already older" in warned.press("Save", report_days=5)
    assert "Saved." in warned.press("Save")
    assert left_after(0) == 0
