import io
from datetime import UTC, datetime

import pytest
from openpyxl import load_workbook

from tests.support.playing import get, post
from tests.support.queries import query_counts
from tests.views.groups.grading import days, grade, homework, night
from tests.views.groups.making import browser_of, make_group
from tests.views.quizzes.making import csv_table, excel_table
from trivia.models import Grade, Member, Sitting
from trivia.views.groups import gradebook


@pytest.fixture
def group(owner):
    group = make_group(owner.user, "Ann", "=Bo", "<i>Cy", "Di")
    group.members.exclude(name="Di").update(joined_at=days(-30))
    return group


@pytest.fixture
def term(group):
    """Di has only just joined."""
    closed = homework(group, "Rivers", created_at=days(-9), closes_at=days(-7))
    grade(closed, "Ann", 62.5, 25)
    grade(closed, "=Bo", 40, 16, is_unfinished=True)
    grade(night(group, "Live", created_at=days(-6)), "Ann", 100 / 3, 900)
    extended = homework(group, "Hills", created_at=days(-5), closes_at=days(-3))
    for name, closes_at in (("Ann", days(1)), ("=Bo", days(-1)), ("<i>Cy", days(1))):
        extended.extensions.create(member=group.members.get(name=name), closes_at=closes_at)
    grade(extended, "Ann", 10, 4, is_unfinished=True, is_under_way=True)
    grade(homework(group, "Poll"), "=Bo")
    homework(group, "Later", opens_at=days(2))
    return closed


def book(client, group):
    return get(client, f"/groups/{group.key}/gradebook/")


def test_every_state_and_average(owner, group, term):
    assert book(owner, group).rows[1:] == [
        ["<i>Cy", "—", "2", "missing", "missing", "not started", "not started", "not open yet"],
        ["=Bo", "40%", "2", "40% unfinished", "missing", "missing", "done", "not open yet"],
        ["Ann", "48%", "0", "63%", "33%", "in progress", "not started", "not open yet"],
        ["Di", "—", "0", *["joined later"] * 3, "not started", "not open yet"],
        ["Average", "", "", "51%", "33%", "—", "—", "—"],
    ]
    assert book(owner, group).link("Rivers") == f"/results/{term.key}/"


def test_the_downloads_have_the_same_figures(owner, group, term):
    page = book(owner, group)
    as_csv, as_excel = (owner.get(page.link(f"Download {e}")).getvalue() for e in ("CSV", "Excel"))
    header, *rows = excel_table(as_excel)
    assert header[:3] == ["name", "average", "missing"]
    assert header[3] == f"1. Rivers ({term.created_at:%Y-%m-%d}; average 51%)"
    assert rows == [
        ["<i>Cy", "", "2", "missing", "missing", "", "", "", ""],
        ["=Bo", "40", "2", "40", "missing", "missing", "done", "", "1"],
        ["Ann", "48", "0", "63", "33", "in progress", "", "", ""],
        ["Di", "", "0", "", "", "", "", "", ""],
    ]
    rows[1][0] = "'=Bo"
    assert csv_table(as_csv) == [header, *rows]
    assert [cell.value for cell in load_workbook(io.BytesIO(as_excel)).active[4][1:4]] == [
        48,
        0,
        63,
    ]


def test_a_members_page(owner, group, term):
    ann, time = group.members.get(name="Ann"), datetime(2026, 9, 14, 17, 5, tzinfo=UTC)
    term.seats.create(nickname="Ann", nickname_key="ann", member=ann, handed_in_at=time)
    term.seats.create(nickname="Ann", member=ann, attempt=2, handed_in_at=days(-8))
    page = book(owner, group).follow("Ann")
    assert "48% Average 0 Missing" in page
    assert page.rows[-1] == ["Rivers Handed in 14 Sep 2026, 17:05 UTC", "63%", "25"]
    assert page.link("Rivers") == f"/results/{term.key}/"
    other = make_group(owner.user, "Zed").members.get()
    for number in (other.pk, "9" * 18, "9" * 30):
        assert get(owner, f"/groups/{group.key}/gradebook/{number}/").status == 404


def test_a_running_room_is_not_missing_and_a_deleted_one_is_gone(owner, group):
    assert "Nothing is here yet" in book(owner, group)
    night(group, phase="question")
    deleted = night(group)
    grade(deleted, "Ann", 50)
    Sitting.objects.filter(pk=deleted.pk).update(owner=None)
    assert ["Ann", "—", "0", "not started"] in book(owner, group).rows


def test_columns_that_are_not_shown_still_count(owner, group, term, monkeypatch):
    monkeypatch.setattr(gradebook, "SITTINGS_SHOWN", 1)
    page = book(owner, group)
    assert ["Ann", "48%", "0", "not open yet"] in page.rows
    assert "shows the latest 1 columns" in page


def test_only_owners_get_in(stranger, visitor, group, term):
    member = group.members.get(name="Ann").pk
    pages = ["gradebook/", "gradebook.csv", "gradebook.xlsx", f"gradebook/{member}/", "league/"]
    urls = [f"/groups/{group.key}/{each}" for each in pages]
    buttons = ["league/", "league/publish/", "league/unpublish/", "practise/"]
    actions = [*(f"/groups/{group.key}/{e}" for e in buttons), f"/results/{term.key}/practise/"]
    for client in (stranger, visitor, browser_of(group, "Ann")):
        assert {client.get(url).status_code for url in urls} == {404}
        assert {client.post(url).status_code for url in actions} == {404}
    group.co_owners.add(stranger.user)
    assert {stranger.get(url).status_code for url in urls} == {200}
    assert {post(stranger, url).status for url in actions} == {200}


def test_1000_members_and_100_sittings_take_no_more_queries_than_one(owner):
    group = make_group(owner.user, "Ann")
    group.league_key, group.best_nights = "public", 10
    group.save()
    grade(homework(group), "Ann", 50)
    pages = ["gradebook/", "gradebook.csv", f"gradebook/{group.members.get().pk}/", "league/"]
    urls = [*(f"/groups/{group.key}/{each}" for each in pages), "/league/public/"]
    few = query_counts(owner, urls)
    members = Member.objects.bulk_create(
        Member(group=group, name=f"m{n:03}", name_key=f"m{n:03}") for n in range(999)
    )
    sittings = [(night if n % 2 else homework)(group) for n in range(99)]
    Grade.objects.bulk_create(
        Grade(sitting_id=sitting.pk, member_id=member.pk, points=5, percent=50)
        for at, sitting in enumerate(sittings)
        for member in members[at % 10 :: 10]
    )
    assert query_counts(owner, urls) == few
    last = get(owner, f"{urls[0]}?page=20")
    assert (len(last.rows), last.rows[-2][:2]) == (52, ["m998", "50%"])
