import re

from playwright.sync_api import expect

from tests.browser.files import attach, download
from tests.factories import UserFactory
from tests.views.quizzes.making import csv_table, excel_table, kahoot, picture, texts
from tests.views.rooms.playing import make_quiz


def type_question(tab, number):
    """From the question's field, by keyboard alone."""
    for text in (f"Typed {number}?", "Wrong a", "Right b", "Wrong c", ""):
        tab.page.keyboard.insert_text(text)
        tab.page.keyboard.press("Tab")
    tab.page.keyboard.press("2")
    tab.page.keyboard.press("Enter")


def write(tab):
    tab.page.locator("[name=text]").focus()
    for number in range(1, 5):
        type_question(tab, number)
        expect(tab.page.locator(".quiz-row")).to_have_count(number)
    tab.page.locator("summary", has_text="More choices").click()
    attach(tab, "picture", "flag.png", picture().read())
    tab.fill(picture_alt="A teal flag", seconds=1)
    tab.page.locator("[name=text]").focus()
    type_question(tab, 5)
    expect(tab.page.locator("#problems")).to_contain_text("Seconds")
    tab.fill(seconds=20)
    tab.page.keyboard.press("Control+Enter")
    expect(tab.page.get_by_alt_text("A teal flag")).to_be_visible()

    tab.follow("Import")
    tab.check_axe()
    attach(tab, "file", "kahoot.xlsx", kahoot(5))
    tab.press("Preview")
    tab.check_axe()
    tab.press("Import")

    tab.follow("From the bank")
    tab.check_axe()
    for box in tab.page.get_by_role("checkbox").all()[:5]:
        box.check()
    tab.press("Add selected")
    expect(tab.page.locator(".quiz-row")).to_have_count(15)


def reorder(tab):
    grips = tab.page.locator(".grip")
    with tab.page.expect_response("**/rows/"):
        grips.nth(1).drag_to(grips.first, target_position={"x": 5, "y": 5})
    with tab.page.expect_response("**/rows/"):
        tab.button("Move up").nth(4).press("Enter")
    assert texts()[:5] == [f"Typed {n}?" for n in (2, 1, 3, 5, 4)]
    assert tab.page.locator(".quiz-row .turn-question").all_inner_texts() == texts()


def test_a_teacher_makes_a_quiz_and_three_pupils_play_it(open_tab, questions):
    tab = open_tab("/quizzes/", user=UserFactory())
    tab.check_axe()
    tab.fill(title="Year 8")
    tab.press("New quiz")
    write(tab)
    reorder(tab)
    tab.check_axe_in_both_themes()

    tab.follow("Preview")
    assert "Typed 2?" in tab.text
    tab.press(re.compile("Right b"))
    tab.check_axe()
    tab.follow("← Year 8")
    tab.follow("Assign")
    tab.check_axe()
    tab.press("Assign")
    tab.check_axe()
    link = tab.page.url.removesuffix("manage/")

    for nickname, right in (("Ann", 15), ("Bo", 9), ("Cy", 0)):
        phone = open_tab(link, screen="phone", js=nickname != "Cy")
        if nickname == "Ann":
            phone.check_axe()
        phone.fill(nickname=nickname)
        phone.press("Start")
        for number, text in enumerate(texts()):
            if (nickname, number) == ("Bo", 7):
                phone.visit(link)
            assert text in phone.text
            phone.press(re.compile("Right" if number < right else "Wrong"))
        assert f"{right} of 15 correct" in phone.text
    phone.check_axe()

    tab.follow("Report")
    tab.check_axe_in_both_themes()
    rows = tab.page.locator(".report tbody tr").all()
    shown = [row.locator("th, td:not(.report-extra)").all_text_contents() for row in rows]
    assert [row[:4] for row in shown] == [
        ["1", "Ann", "75", "15"],
        ["2", "Bo", "45", "9"],
        ["3", "Cy", "0", "0"],
    ]
    assert [answer[:5] for answer in shown[1][4:]] == ["Right"] * 9 + ["Wrong"] * 6
    assert [row[:-3] for row in csv_table(download(tab, "Download CSV"))[1:]] == shown
    assert [row[:-3] for row in excel_table(download(tab, "Download Excel"))[1:]] == shown


def test_the_shortcuts_work_when_editing(open_tab):
    teacher = UserFactory()
    tab = open_tab(make_quiz(teacher, {}).get_absolute_url(), user=teacher)
    tab.follow("Edit")
    tab.page.locator("[name=right]:checked").press("2")
    with tab.navigating():
        tab.page.locator("[name=text]").press("Control+Enter")
    expect(tab.page.locator(".quiz-choices b")).to_contain_text("Wrong 1")


def test_a_refusal_or_a_warning_comes_into_view(open_tab):
    teacher = UserFactory()
    tab = open_tab(make_quiz(teacher, {}).get_absolute_url(), user=teacher)
    tab.page.set_viewport_size({"width": 1280, "height": 720})
    tab.page.locator("[name=text]").focus()
    type_question(tab, 1)
    expect(tab.page.locator("#added")).to_contain_text("Added.")
    tab.page.locator("summary", has_text="More choices").click()
    attach(tab, "picture", "flag.png", picture().read())
    tab.page.locator("[name=text]").focus()
    type_question(tab, 2)
    error = tab.page.locator(".invalid-feedback")
    expect(error).to_contain_text("Describe the picture")
    expect(error).to_be_in_viewport(ratio=1)
    expect(tab.page.locator("#added")).to_be_empty()
    tab.check_axe()

    tab.fill(picture_alt="A teal flag", choice4="Both A and B")
    tab.page.keyboard.press("Enter")
    expect(tab.page.locator(".quiz-caution")).to_be_in_viewport()
    expect(error).to_have_count(0)


def test_the_import_button_has_a_bar_that_hides_the_rows_behind_it(open_tab):
    teacher = UserFactory()
    tab = open_tab(make_quiz(teacher, {}).get_absolute_url(), user=teacher)
    tab.follow("Import")
    tab.fill(text="Good? {T}\n\n" + "Why? {~a ~b}\n\n" * 20)
    tab.press("Preview")
    bar, row = tab.page.locator(".action-bar"), tab.page.locator(".import-skipped > li").first
    expect(bar.get_by_role("button", name="Import")).to_be_in_viewport(ratio=1)
    expect(bar).not_to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert bar.bounding_box()["width"] >= row.bounding_box()["width"]
