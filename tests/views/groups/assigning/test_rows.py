"""Resetting and dropping a row of an assignment's report."""

from tests.support.playing import get, post
from tests.views.groups.assigning.results import grades, points_in_report
from tests.views.groups.making import assign, do, open_it
from tests.views.quizzes.making import link_of
from trivia.models import Assignment


def test_a_reset_lets_a_member_start_again_and_counts_once(owner, group, ann):
    manage = assign(owner, group)
    do(open_it(ann), "WWW")
    row = manage.follow("Ann").follow("Reset or drop")
    assert "Ann can start again." in row.press("Reset attempt")
    assert grades() == {}

    do(open_it(ann), "RRR")
    assert "no longer in the report" in row.press("Reset attempt")
    assert grades() == {"Ann": (15, 100, False)}


def test_a_dropped_row_leaves_the_report_and_cannot_play_on(owner, visitor):
    manage = assign(owner)
    page = do(get(visitor, link_of(manage)).press("Start", nickname="xx"), "R")
    row = f"{link_of(manage)}rows/{Assignment.objects.get().seats.get().pk}/"
    get(owner, row).press("Drop row")
    assert points_in_report(manage) == {}
    assert not do(page, "R").choices
    assert not post(visitor, link_of(manage), nickname="yy").choices


def test_a_dropped_member_can_be_let_back_in(owner, group, ann):
    manage = assign(owner, group)
    do(open_it(ann), "RRR")
    manage.follow("Ann").follow("Reset or drop").press("Drop row")
    assert "Nothing is due." in get(ann, "/me/")
    assert "has dropped this attempt" in get(ann, link_of(manage))
    assert "Ann Dropped" in manage.reload()
    manage.follow("Ann").press("Let them start again")
    assert "Question 1 of 3" in open_it(ann)
