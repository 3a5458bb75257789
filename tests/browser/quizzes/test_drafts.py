"""Nothing that is typed into the quiz editor is dropped."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from tests.factories import UserFactory
from tests.views.quizzes.making import picture, texts
from tests.views.rooms.playing import make_quiz
from trivia.models import Assignment, QuizQuestion


@pytest.fixture
def tab(open_tab):
    teacher = UserFactory()
    quiz = make_quiz(teacher, {"section": "Maps"}, {}, {})
    return open_tab(quiz.get_absolute_url(), user=teacher)


def field(tab, name):
    return tab.page.locator(f"[name={name}]")


def test_a_draft_outlasts_edit_offer_and_the_end_of_the_session(tab):
    editor = tab.page.url
    tab.fill(text="Draft?", choice1="Yes", choice2="No")
    field(tab, "right").nth(1).check()
    file = {"name": "flag.png", "mimeType": "image/png", "buffer": picture().read()}
    field(tab, "picture").set_input_files(file)
    tab.follow("Edit")
    tab.fill(text="Abandoned?")
    tab.visit(tab.page.url)
    expect(field(tab, "text")).to_have_value("Abandoned?")
    expect(tab.page.get_by_text("Choose its picture or clip again")).to_be_hidden()
    tab.press("Discard it")
    expect(field(tab, "text")).to_have_value(texts()[0])
    tab.fill(text="Edited?")
    tab.follow("Offer it to the bank")
    assert "Edited?" in tab.text
    tab.follow("Back to the quiz")
    expect(tab.page.get_by_text("Your unsaved draft is back")).to_be_visible()
    expect(tab.page.get_by_text("Choose its picture or clip again")).to_be_visible()

    Session.objects.all().delete()
    tab._error_pages.add(editor)
    tab.button("Add question").click()
    expect(tab.page.get_by_role("link", name="Sign in, in a new tab")).to_be_visible()
    tab.page.keyboard.type("!")
    expect(field(tab, "text")).to_have_value("Draft?!")
    tab.sign_in(QuizQuestion.objects.first().quiz.owner)
    tab.button("Add question").click()
    expect(tab.page.locator(".quiz-choices b").last).to_contain_text("No")
    tab.visit(editor)
    expect(field(tab, "text")).to_have_value("")


def test_what_is_typed_during_a_slow_save_stays(tab):
    held = []
    tab.page.route(tab.page.url, lambda route, _request: held.append(route))
    tab.fill(text="First?", choice1="Yes", choice2="No")
    field(tab, "right").first.press("2")
    with tab.page.expect_request(tab.page.url):
        tab.page.keyboard.press("Enter")
    tab.page.keyboard.press("Enter")
    tab.page.keyboard.type("Second?")
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.type("Yes")
    (route,) = held
    route.continue_()
    expect(tab.page.locator("#added")).to_contain_text("Added. (4) What you typed since is not")
    values = [field(tab, name).input_value() for name in ("text", "choice1", "choice2")]
    assert (values, texts()[3:]) == (["Second?", "Yes", ""], ["First?"])


def test_a_heading_passes_down_as_rows_are_moved_and_removed(tab):
    tab.page.on("dialog", lambda dialog: dialog.accept())
    first_row = tab.page.locator(".quiz-row").first
    for button in ("Move down", "Remove", "Remove"):
        tab.button(button).first.click()
        expect(first_row).to_contain_text("Maps")
    assert list(QuizQuestion.objects.values_list("section", flat=True)) == ["Maps"]


def test_a_long_paste_and_a_date_without_a_time_are_refused(tab):
    field(tab, "text").focus()
    tab.page.keyboard.insert_text("x" * 1001)
    tab.button("True").click()
    expect(tab.page.locator("#problems")).to_contain_text("at most 1000 characters (it has 1001)")
    tab.follow("Assign")
    field(tab, "closes_at").focus()
    tab.page.keyboard.type("01012999")
    tab.button("Assign").click()
    expect(field(tab, "closes_at")).to_be_focused()
    assert not Assignment.objects.exists()
