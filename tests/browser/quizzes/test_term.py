"""A term in small, from pasting two classes to the gradebook."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urljoin, urlsplit

import pytest
import time_machine

from tests.factories import UserFactory
from tests.views.quizzes.making import csv_table, excel_table
from tests.views.rooms.playing import make_quiz, pin_in
from trivia.models import Quiz

DAY = timedelta(days=1)
# Each quiz has three questions of 5 points. The room's percentage is the share of right answers.
# The columns are name, average, missing, Rivers, Rain, Rocks, the room, and unfinished.
WORKED_OUT = [
    ["Ann Lee", "83", "0", "100", "100", "67", "67", ""],
    ["Bo Chen", "60", "0", "67", "40", "100", "33", ""],
    ["Cy Diaz", "", "4", "missing", "missing", "missing", "missing", ""],
    ["Di Roy", "44", "1", "33", "67", "33", "missing", "3"],
]


@pytest.fixture
def clock():
    with time_machine.travel(datetime(2030, 3, 4, 9, tzinfo=UTC)) as traveller:
        yield traveller


def downloaded(tab, label):
    href = tab.page.get_by_role("link", name=label, exact=True).get_attribute("href")
    return tab.context.request.get(urljoin(tab.page.url, href)).body()


def new_group(teacher, title, names):
    """Returns its address, and its members' codes."""
    teacher.follow("Groups")
    teacher.fill(title=title, names=names)
    teacher.press("New group")
    header, *rows = csv_table(downloaded(teacher, "Download codes"))
    assert header == ["name", "code"]
    return urlsplit(teacher.page.url).path, dict(rows)


def assign(teacher, title, groups, **fields):
    teacher.visit(f"/quizzes/{Quiz.objects.get(title=title).key}/assign/")
    for group in groups:
        teacher.page.get_by_label(group, exact=True).check()
    teacher.page.get_by_text("Options", exact=True).click()
    teacher.fill(closes_at="2030-03-08T17:00", **fields)
    teacher.press("Assign")


def enter(tab, code):
    tab.visit("/")
    tab.fill(pin=code.lower())
    tab.press("Join")


def click(tab, selector, text):
    with tab.navigating():
        tab.page.locator(selector, has_text=text).first.click()


def do(tab, moves, title=None):
    """Open that assignment from the member's own page. c buys a clue, R is right and W wrong."""
    if title:
        tab.visit("/me/")
        click(tab, "a.game-row", title)
        if tab.button("Start").count():
            tab.press("Start")
    for move in moves:
        click(tab, "main button", {"c": "Clue", "R": "Right", "W": "Wrong"}[move])


def test_a_term(clock, open_tab):
    user = UserFactory()
    for title in ("Rivers", "Rocks", "Rain", "Revision"):
        quiz = make_quiz(user, *[{"clue1": "Think."}] * 3)
        Quiz.objects.filter(pk=quiz.pk).update(title=title)
    teacher = open_tab("/", user=user)
    sheet = "First name\tLast name\r\nAnn\tLee\r\nBo\tChen\r\nCy\tDiaz\r\nDi\tRoy\r\n"
    seven, codes = new_group(teacher, "7B", sheet)
    eight, other_codes = new_group(teacher, "8C", "Ed Fox\n\nFlo Gill")
    assign(teacher, "Rivers", ["7B", "8C"])
    assign(teacher, "Rain", ["7B"])
    assign(teacher, "Rocks", ["7B"], minutes="10")
    click(teacher, "a.game-row", "Bo Chen")
    teacher.fill(extra_minutes="10")
    teacher.press("Save")
    teacher.check_axe()

    # Ann changes device half-way.
    phone, laptop = (open_tab("/", screen=screen) for screen in ("phone", "desktop"))
    enter(phone, codes["Ann Lee"])
    phone.check_axe_in_both_themes()
    do(phone, "R", "Rivers")
    enter(laptop, codes["Ann Lee"])
    do(laptop, "RR", "Rivers")
    assert "Handed in" in laptop.text
    do(phone, "RRW", "Rocks"), do(phone, "RRR", "Rain")
    second_tab = laptop.context.new_page()
    second_tab.goto(laptop.page.url)
    laptop.press("Done")
    second_tab.wait_for_url(urljoin(laptop.page.url, "/"))

    # Bo and Di share the laptop. Each takes a quarter of an hour over Rocks, but Bo has more time.
    for name, rivers, rocks, rain in (
        ("Di Roy", "RWW", "R", "RRW"),
        ("Bo Chen", "RRW", "RRR", "cRcRW"),
    ):
        enter(laptop, codes[name])
        assert "Ann" not in laptop.text
        assert "%" not in laptop.text
        do(laptop, rivers, "Rivers"), do(laptop, rain, "Rain"), do(laptop, rocks[:1], "Rocks")
        clock.shift(timedelta(minutes=15))
        laptop.visit("/me/")
        if rocks[1:]:
            do(laptop, rocks[1:], "Rocks")
        laptop.press("Done")
        laptop.visit("/me/")
        assert name not in laptop.text
    enter(laptop, other_codes["Ed Fox"])
    assert "Rocks" not in laptop.text
    do(laptop, "RRW", "Rivers")
    laptop.press("Done")

    # Ann joins the room as herself. Bo plays under a nickname, and is linked afterwards.
    teacher.visit(seven)
    teacher.follow("Host a room")
    teacher.page.get_by_label("Questions", exact=True).select_option(label="Revision")
    teacher.page.get_by_text("Options", exact=True).click()
    teacher.fill(reading="0", seconds="")
    teacher.press("Create room")
    phone.visit("/me/")
    phone.press("Join")
    laptop.visit("/join/")
    laptop.fill(pin=pin_in(teacher.text), nickname="Bobo")
    laptop.press("Join")
    for picks in (("Right", "Right"), ("Right", "Wrong"), ("Wrong", "Wrong")):
        teacher.page.locator("#next").click()
        for tab, pick in zip((phone, laptop), picks, strict=True):
            tab.page.locator("button.choice:enabled", has_text=pick).click()
        for tab in (teacher, phone, laptop):
            tab.page.wait_for_selector("[data-phase=reveal]")
    teacher.page.locator("#next").click()
    teacher.page.wait_for_selector("[data-phase=ended]")
    teacher.visit(urlsplit(teacher.page.url).path + "members/")
    teacher.page.get_by_label("Bobo").fill("Bo Chen")
    teacher.press("Save")

    clock.shift(5 * DAY)
    teacher.visit("/results/")
    assert "2 of 4 handed in" in teacher.text  # Di's time for Rocks ran out.
    teacher.visit(seven + "gradebook/")
    teacher.check_axe()
    header, *rows = csv_table(downloaded(teacher, "Download CSV"))
    assert [header, *rows] == excel_table(downloaded(teacher, "Download Excel"))
    assert [each.split()[1] for each in header[3:7]] == ["Rivers", "Rain", "Rocks", "Revision"]
    assert rows == WORKED_OUT
    shown = [" ".join(row.split()) for row in teacher.page.locator("tbody tr").all_inner_texts()]
    assert shown == [
        "Ann Lee 83% 0 100% 100% 67% 67%",
        "Bo Chen 60% 0 67% 40% 100% 33%",
        "Cy Diaz — 4 missing missing missing missing",
        "Di Roy 44% 1 33% 67% 33% unfinished missing",
    ]

    teacher.visit(eight + "gradebook/")
    assert [row[:4] for row in csv_table(downloaded(teacher, "Download CSV"))[1:]] == [
        ["Ed Fox", "67", "0", "67"],
        ["Flo Gill", "", "1", "missing"],
    ]
