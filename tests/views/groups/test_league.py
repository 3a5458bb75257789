from datetime import UTC, datetime, timedelta

import pytest

from tests.support.playing import get
from tests.views.groups.grading import days, grade, homework, night
from tests.views.groups.making import make_group
from trivia.models import Group
from trivia.rules.groups import gradebook as rules


@pytest.fixture
def group(owner):
    return make_group(owner.user, "Owls", "Bats", "<b>Cats", "Dogs", title="The Crown")


@pytest.fixture
def league(owner, group):
    return get(owner, f"/groups/{group.key}/league/")


@pytest.fixture
def public(league, visitor):
    return get(visitor, league.press("Publish").link("Open the public page"))


@pytest.fixture
def season(group):
    for scores in ({"Owls": 30, "Bats": 10}, {"Owls": 5, "Bats": 40}, {"Owls": 20, "<b>Cats": 7}):
        room = night(group)
        for name, points in scores.items():
            grade(room, name, points=points)


def test_the_best_nights_count_and_ties_share_a_place(league, public, season):
    assert public.reload().rows[1] == ["1 Owls", "55", "3", "30", "5", "20"]
    saved = league.press("Save", best_nights=2)
    assert saved.rows[1:] == [
        ["1 Bats", "50", "2", "10", "40", "—"],
        ["1 Owls", "50", "3", "30", "5 (does not count)", "20"],
        ["3 <b>Cats", "7", "1", "—", "—", "7"],
        ["4 Dogs", "0", "0", "—", "—", "—"],
    ]
    assert public.reload().rows == saved.rows
    assert "Every night counts" in saved.press("Save", best_nights="")


@pytest.mark.parametrize("typed", ["0", "101", "two", "9" * 40])
def test_a_bad_number_of_nights_is_kept_with_its_error(league, typed):
    page = league.press("Save", best_nights=typed)
    assert page.fields["best_nights"] == typed
    assert "invalid-feedback" in page.html
    assert Group.objects.get().best_nights is None


def test_the_link_survives_a_double_click_and_dies_when_unpublished(league, public):
    again = league.press("Publish")
    assert again.link("Open the public page") == public.url
    assert "no longer works" in again.press("Unpublish")
    assert public.reload().status == 404
    assert league.press("Publish").link("Open the public page") != public.url


def test_the_public_page_gives_nothing_else_away(group, public, season):
    secrets = [group.key, "Secret title", "Owner", *group.sittings.values_list("key", flat=True)]
    html = public.reload().html
    assert [e for e in (*secrets, *(m.code for m in group.members.all())) if e in html] == []
    Group.objects.update(owner=None)
    assert public.reload().status == 404


def test_held_back_points_wait_for_the_last_deadline(group, league, public, clock):
    held = homework(group, holds_answers_back=True, closes_at=days(-1))
    held.extensions.create(member=group.members.get(name="Dogs"), closes_at=days(1))
    grade(held, "Owls", points=11)
    grade(homework(group, holds_answers_back=True), "Owls", points=100)
    grade(homework(group), "Owls", points=1000, is_under_way=True, is_unfinished=True)
    night(group, phase="question")
    assert ["1 Owls", "0", "0", "—"] in public.reload().rows
    assert "3 nights are not in the table yet" in league.reload()
    clock.shift(timedelta(days=1, seconds=1))
    assert public.reload().rows[1] == ["1 Owls", "11", "1", "11", "—"]


def test_only_the_latest_nights_are_in_the_league(public, season, monkeypatch):
    monkeypatch.setattr(rules, "MAX_NIGHTS", 2)
    page = public.reload()
    assert page.rows[1] == ["1 Bats", "40", "1", "40", "—"]
    assert "covers the latest 2 nights" in page


def test_a_night_has_the_owners_date(owner, group, public):
    owner.user.time_zone = "America/Chicago"
    owner.user.save()
    night(group, created_at=datetime(2020, 3, 4, 2, tzinfo=UTC))
    assert public.reload().rows[0][-1] == "Night 1 3 Mar"
