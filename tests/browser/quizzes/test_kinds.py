"""Switching between the kinds of question in the editor."""

import pytest
from playwright.sync_api import expect

from tests.factories import UserFactory
from tests.views.rooms.playing import make_quiz
from trivia.models import QuizQuestion
from trivia.rules.kinds import KINDS
from trivia.rules.kinds.several import Several
from trivia.rules.kinds.typed import Typed

TYPED = """[...new FormData(document.forms["question-form"])].filter(
  ([name, value]) => typeof value === "string" && !name.startsWith("csrf"))"""


@pytest.fixture
def open_editor(open_tab):
    teacher = UserFactory()
    url = make_quiz(teacher, {}).get_absolute_url()
    return lambda **options: open_tab(url, user=teacher, screen="phone", **options)


def newest():
    return QuizQuestion.objects.last().as_kind()


def test_answers_follow_the_kind_and_are_left_out_only_on_request(open_editor):
    tab = open_editor()
    page, keys = tab.page, tab.page.keyboard
    tab.fill(text="Which?", choice1="Owl", choice2="Bat", choice3="Cat")
    page.locator("#id_right2").check()
    page.locator("[name=kind]:checked").focus()
    for key in ["ArrowRight"] * 7 + ["2"]:
        keys.press(key)
    expect(page.locator("[name=text]")).to_be_focused()
    tab.fill(**{"several-choice1": "Shark"})
    page.get_by_label("Choice 3 is right").check()
    tab.visit(page.url)
    tab.check_axe_in_both_themes()
    tab.button("Add question").click()
    expect(page.locator("#added")).to_contain_text("Added.")
    assert newest() == Several(("Shark", "Bat", "Cat"), (1, 2))

    with tab.navigating():
        page.get_by_role("link", name="Edit").last.click()
    page.locator("[name=text]").press("Shift+Tab")
    keys.press("3")
    expect(page.get_by_label("Accepted answers")).to_have_value("Bat\nCat")
    expect(page.locator("[name=text]")).to_be_focused()
    keys.press("Control+Enter")
    expect(page.locator("#problems")).to_contain_text("leaves them out: “Shark”.")
    tab.check_axe()
    keys.press("Space")
    tab.press("Save")
    assert newest() == Typed(("Bat", "Cat"))
    expect(page.locator("#draft")).to_be_hidden()


def test_answers_typed_during_a_slow_save_do_not_join_the_last_ones(open_editor):
    tab, held = open_editor(), []
    page, keys = tab.page, tab.page.keyboard
    page.route(page.url, lambda route, _request: held.append(route))
    page.get_by_label("Typed answer").check()
    tab.fill(text="First?", **{"typed-correct": "one"})
    page.get_by_label("Exact").check()
    with page.expect_request(page.url):
        keys.press("Control+Enter")
    keys.type("Second?")
    keys.press("Tab")
    keys.type("two")
    held[0].continue_()
    expect(page.locator("#added")).to_contain_text("Added.")
    expect(page.get_by_label("Accepted answers")).to_have_value("two")
    expect(page.get_by_label("Exact")).not_to_be_checked()
    assert newest() == Typed(("one",), is_exact=True)


def test_without_javascript_a_button_changes_the_kind_and_enter_still_saves(open_editor):
    tab = open_editor(js=False)
    tab.fill(text="How many?", choice1="8")
    tab.page.get_by_role("radio", name="Number").check()
    tab.press("Change kind")
    tab.check_axe()
    with tab.navigating():
        tab.page.get_by_label("Tolerance", exact=True).press("Enter")
    assert (newest().name, newest().solution()) == ("number", "8")


def test_a_draft_keeps_every_kind(open_editor):
    tab = open_editor()
    page = tab.page
    tab.fill(text="Which?")
    for kind in list(KINDS)[1:]:
        page.locator(f"[name=kind][value={kind}]").check()
        for field in page.locator(f".answers[data-kinds={kind}] [name]:visible").all():
            if field.get_attribute("type") == "checkbox":
                field.check()
            else:
                field.fill(field.get_attribute("name"))
        before = page.evaluate(TYPED)
        tab.visit(page.url)
        assert page.evaluate(TYPED) == before
        expect(page.locator(f".answers[data-kinds={kind}]")).to_be_visible()


def test_one_key_picks_a_kind_from_the_question(open_editor):
    tab = open_editor()
    text = tab.page.locator("[name=text]")
    text.fill("How many?")
    # Playwright's Alt+4 carries no character, which an access key needs.
    devtools = tab.context.new_cdp_session(tab.page)
    key = {"modifiers": 1, "key": "4", "code": "Digit4", "text": "4", "unmodifiedText": "4"}
    for step in ("keyDown", "keyUp"):
        devtools.send("Input.dispatchKeyEvent", key | {"type": step, "isSystemKey": True})
    expect(tab.page.get_by_label("Right number")).to_be_visible()
    expect(text).to_be_focused()
    expect(text).to_have_value("How many?")
