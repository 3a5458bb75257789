import re
from datetime import timedelta

from tests.factories import PASSWORD, UserFactory
from tests.support.words import LISTS, add_answers


def test_a_phone_checks_words_keeps_the_focus_and_submits_at_zero(open_tab):
    add_answers(**LISTS, City=["Cairo"], Occupation=["Cook"], Sport=["Cricket"])
    tab = open_tab("/stop/", screen="phone", theme="dark")
    tab.check_axe()
    tab.page.clock.install()
    tab.press("Start")
    animal = tab.page.get_by_label("Animal").element_handle()
    animal.evaluate("field => field.addEventListener('blur', () => field.dataset.left = 'yes')")
    for letters, verdict in (("Ca", "not known"), ("t", "Valid")):
        tab.page.keyboard.type(letters)
        tab.page.get_by_role("status").get_by_text(verdict).wait_for()
        assert animal.evaluate("field => field === document.activeElement && !field.dataset.left")
    tab.page.keyboard.type("\nDenmark")
    tab.page.get_by_text("Doesn't start with the letter C").wait_for()
    tab.check_axe()
    tab.page.keyboard.type("\nCod")
    with tab.navigating():
        tab.page.clock.fast_forward(60_000)
    assert "30 points this round" in tab.text
    tab.check_axe()


def test_a_round_is_checked_submitted_late_and_suggested_without_javascript(open_tab, clock):
    add_answers(**LISTS)
    tab = open_tab("/stop/", js=False)
    tab.press("Start")
    tab.page.get_by_label("Animal").fill("Capybara")
    tab.page.get_by_label("Country").fill("Chile")
    with tab.navigating():
        tab.page.keyboard.press("Enter")
    assert "not known in this category Country Valid" in tab.text
    tab.page.get_by_label("Food").fill("Cod")
    clock.shift(timedelta(seconds=63))
    tab.press("Submit")
    assert "15 points this round" in tab.text
    tab.press("Suggest")
    tab.visit("/stop/suggest/")
    assert "Capybara Animal Waiting" in tab.text
    tab.check_axe()


def test_no_label_is_broken_within_a_word_on_a_phone(open_tab):
    add_answers(**LISTS, Superheroines=["Catwoman"])
    tab = open_tab("/stop/", screen="phone")
    tab.press("Start")
    heights = {label.bounding_box()["height"] for label in tab.page.locator("main label").all()}
    assert len(heights) == 1


def type_word(page, category, word, verdict="Valid"):
    page.get_by_label(category).fill(word)
    page.locator(".word-field", has_text=category).get_by_text(verdict).wait_for()


def send_in_new_tab(tab, path, button, **fields):
    page = tab.context.new_page()
    page.goto(path)
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(value)
    with page.expect_navigation():
        page.get_by_role("button", name=button).click()
    return page


def test_two_tabs_and_a_sign_up_between_them_lose_no_word(open_tab):
    add_answers(**LISTS)
    tab = open_tab("/stop/")
    tab.press("Start")
    account = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
    first, second = tab.page, send_in_new_tab(tab, "/accounts/signup/", "Sign up", **account)
    second.goto(first.url)
    type_word(second, "Animal", "Cat")
    type_word(first, "Food", "Cod")
    assert first.get_by_label("Animal").input_value() == "Cat"
    type_word(second, "Country", "Chile")
    first.get_by_label("Food").fill("")
    tab.press("Submit")
    assert "30 points this round" in tab.text
    assert "Food —" in tab.text


def test_an_ended_session_is_named_and_the_words_wait_for_a_sign_in(open_tab):
    add_answers(**LISTS)
    user = UserFactory()
    tab = open_tab("/stop/", screen="phone", user=user)
    tab.press("Start")
    tab.context.clear_cookies(name="sessionid")
    tab.page.get_by_label("Animal").fill("Cat")
    tab.page.get_by_text("Your session has ended").wait_for()
    tab.button("Submit").click()
    send_in_new_tab(tab, "/accounts/login/", "Sign in", username=user.username, password=PASSWORD)
    tab.page.get_by_text("Valid").wait_for()
    assert tab.page.locator("#trouble").is_hidden()
    tab.problems[:] = [each for each in tab.problems if not re.search("status of 40[34]", each)]
    tab.press("Submit")
    assert "15 points this round" in tab.text
