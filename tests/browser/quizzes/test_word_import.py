"""A teacher uploads a Word test, corrects one key in the preview, and assigns it."""

from playwright.sync_api import expect

from tests.browser.files import attach
from tests.factories import UserFactory
from tests.formats.word_files import BOLD, docx, item, p, picture, run
from tests.views.quizzes import making


def choices(*texts, right):
    return [item(run(text, BOLD * (text == right)), depth=1) for text in texts]


def word_test():
    return docx(
        p("Year 7 geography"),
        item("Which river runs through Cairo?"),
        *choices("Tiber", "Nile", "Seine", right="Nile"),
        item("What is the capital of Peru?"),
        *choices("Quito", "Lima", "Cusco", right="Quito"),
        item("What colour is this flag?"),
        p(picture("A flag")),
        *choices("Red", "Teal", right="Teal"),
        image=making.picture().read(),
    )


def test_a_corrected_key_is_the_one_that_pupils_are_marked_by(open_tab):
    tab = open_tab("/quizzes/", user=UserFactory())
    tab.fill(title="Geography")
    tab.press("New quiz")
    tab.follow("Import")
    attach(tab, "file", "test.docx", word_test())
    tab.press("Preview")
    tab.check_axe_in_both_themes()
    expect(tab.page.locator("[name$=format]")).to_have_css("border-radius", "8px")
    expect(tab.page.get_by_role("radio", name="Quito")).to_be_checked()
    tab.page.get_by_role("radio", name="Lima").check()
    tab.press("Import")
    assert "You corrected 1 answer. Imported 3, duplicates 0, skipped 0." in tab.text
    tab.follow("Assign")
    tab.press("Assign")

    phone = open_tab(tab.page.url.removesuffix("manage/"), screen="phone")
    phone.fill(nickname="Ann")
    phone.press("Start")
    phone.press("Nile")
    phone.press("Lima")
    expect(phone.page.get_by_alt_text("A flag")).to_be_visible()
    phone.press("Teal")
    assert "3 of 3 correct" in phone.text
