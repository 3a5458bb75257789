"""One page of each layout that the admin has, holding the longest and oddest of texts."""

import pytest
from django_q.models import Schedule
from playwright.sync_api import expect

from tests.admin.pages import QUESTIONS, play_game
from tests.factories import PASSWORD, CategoryFactory, QuestionFactory, UserFactory
from trivia.models import Category, Question


@pytest.fixture
def admin(db):
    return UserFactory(username="W" * 40, is_staff=True, is_superuser=True)


@pytest.fixture
def question(admin):
    QuestionFactory(text="ما هي عاصمة فرنسا؟")
    category = CategoryFactory(name="M" * 50)
    return QuestionFactory(text="W" * 300, correct="W" * 120, category=category, author=admin)


@pytest.mark.parametrize(("screen", "theme"), [("phone", "dark"), ("desktop", "light")])
def test_each_layout_fits_and_passes_axe(open_tab, admin, question, screen, theme):
    game = play_game(admin, rounds=2)
    schedule = Schedule.objects.create(name="Beat", func="trivia.tasks.beat")
    tab = open_tab("/admin/", screen=screen, theme=theme, user=admin)
    tab.check_axe()
    for path in (
        *(f"{QUESTIONS}{question.pk}/{page}/" for page in ("change", "history", "delete")),
        f"{QUESTIONS}opentdb/",
        f"/admin/trivia/game/{game.pk}/change/",
        "/admin/trivia/hangmanword/import/",
        "/admin/auth/group/add/",
        "/admin/status/",
        f"/admin/django_q/schedule/{schedule.pk}/change/",
        f"{QUESTIONS}?status=approved",
        f"{QUESTIONS}import/",
    ):
        tab.visit(path)
        tab.check_axe()
    tab.page.locator("textarea").fill("question,correct,wrong1\nWhich?,This,That\nBad,,")
    tab.press("Preview")
    tab.check_axe()


def test_a_question_is_found_and_retired_from_the_keyboard(open_tab, admin, question):
    tab = open_tab(QUESTIONS, screen="phone", user=admin)
    keyboard = tab.page.keyboard
    tab.page.get_by_label("Words of the question").press_sequentially("WWW")
    with tab.navigating():
        keyboard.press("Enter")
    tab.page.locator(".action-select").press("Space")
    tab.page.get_by_label("Action:").press_sequentially("Retire")
    keyboard.press("Tab")
    with tab.navigating():
        keyboard.press("Enter")
    assert "Retired 1 question." in tab.text
    assert Question.objects.get(status=Question.Status.RETIRED) == question


def test_the_admin_shares_the_sites_theme_and_leads_back_to_it(open_tab, admin):
    tab = open_tab("/admin/", user=admin)
    tab.button("Dark theme").click()
    expect(tab.page.locator("html")).to_have_css("color-scheme", "dark")
    tab.follow("Triviasite")
    assert tab.page.url == f"{tab.site}/"
    expect(tab.page.locator("html")).to_have_css("color-scheme", "dark")


def test_an_open_form_is_saved_after_signing_in_again_in_another_tab(open_tab, admin):
    tab = open_tab("/admin/trivia/category/add/", user=admin)
    tab.fill(name="Maps")
    tab.context.clear_cookies(name="sessionid")
    other = tab.context.new_page()
    other.goto("/accounts/login/")
    other.locator("[name=username]").fill(admin.username)
    other.locator("[name=password]").fill(PASSWORD)
    with other.expect_navigation():
        other.keyboard.press("Enter")
    tab.press("Save")
    assert Category.objects.get().name == "Maps"
