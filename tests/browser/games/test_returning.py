"""The pages that bring a player back, and the count of new questions."""

from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from tests.factories import CategoryFactory, QuestionFactory
from trivia.models import Review


def test_the_count_of_new_questions_follows_the_options(open_tab, questions):
    QuestionFactory.create_batch(3, category=CategoryFactory(name="Art & Myth"))
    tab = open_tab("/trivia/", screen="phone")
    count = tab.page.locator("#new-count")
    expect(count).to_have_text("15 of 15 questions are new to you.")
    tab.page.get_by_label("Category").select_option("Art & Myth")
    expect(count).to_have_text("3 of 3 questions are new to you.")
    tab.page.get_by_label("Difficulty").select_option("Hard")
    expect(count).to_have_text("There are no such questions.")


def test_the_count_matches_the_options_after_back(open_tab, questions):
    QuestionFactory.create_batch(3, category=CategoryFactory(name="Art"))
    tab = open_tab("/trivia/", screen="phone")
    tab.page.get_by_label("Category").select_option("Art")
    tab.press("Start")
    tab.page.go_back()
    expect(tab.page.locator("#new-count")).to_have_text("2 of 3 questions are new to you.")


def test_a_missed_question_is_reviewed_from_the_home_page(open_tab, questions):
    tab = open_tab("/trivia/?rounds=1", screen="phone")
    tab.press("Start")
    with tab.navigating():
        tab.page.get_by_role("button", name="Wrong").first.click()
    Review.objects.update(due=timezone.localdate() - timedelta(days=1))
    for path in ("/daily/past/", "/leaderboards/this-week/", "/"):
        tab.visit(path)
        tab.check_axe_in_both_themes()
    with tab.navigating():
        tab.page.get_by_role("link", name="1 review due").click()
    tab.check_axe_in_both_themes()
    tab.press("Start")
    assert "Question 1 of 1" in tab.text
