from tests.support.words import add_hangman_word


def test_a_phone_plays_in_place_by_key_and_by_tap(open_tab):
    add_hangman_word("Crème brûlée", "Food")
    tab = open_tab("/hangman/", screen="phone", theme="dark")
    tab.check_axe()
    tab.press("Start")
    assert tab.shows_whole("#keyboard")
    tab.button("X").click()
    tab.page.locator("#key-X.is-wrong:focus").wait_for()
    assert "X is wrong. 5 attempts remain." in tab.text
    keyboard = tab.page.locator("#keyboard").bounding_box()
    tab.page.keyboard.type("Ex")
    tab.page.locator("main").get_by_text("already guessed X").wait_for()
    assert tab.page.locator("#keyboard").bounding_box() == keyboard
    tab.check_axe()
    tab.page.keyboard.type("crmbul")
    tab.page.locator("h2:focus", has_text="you win").wait_for()
    tab.check()
    tab.check_axe()
    tab.press("Play again")
    assert "Attempts left 6" in tab.text


def test_a_word_is_set_and_won_without_javascript(open_tab):
    tab = open_tab("/hangman/set/", js=False)
    tab.check_axe()
    tab.fill(word="Москва 2")
    tab.press("Get the link")
    tab.check_axe()
    tab.press("Start")
    for letter in "москва":
        tab.page.get_by_label("A letter in any script").fill(letter)
        tab.press("Guess")
    tab.press("2")
    assert "you win" in tab.text


def test_a_move_on_an_expired_form_says_so_and_leads_back(open_tab):
    add_hangman_word("Otter", "Animals")
    tab = open_tab("/hangman/")
    tab.press("Start")
    tab.context.clear_cookies(name="csrftoken")
    tab.button("X").click()
    tab.page.get_by_role("heading", name="That form has expired").wait_for()
    assert "403" in tab.problems.pop()
    tab.follow("Try again")
    assert "Attempts left 6" in tab.text


def test_letters_typed_ahead_of_slow_replies_all_count(open_tab):
    add_hangman_word("Москва", "Cities")
    tab = open_tab("/hangman/")
    tab.press("Start")
    held = []
    tab.page.route("**/guess/", lambda route: held.append(route), times=1)  # noqa: PLW0108
    field = tab.page.get_by_label("A letter in any script")
    field.press_sequentially("м\nо\nс\nк")
    held[0].continue_()
    tab.page.locator("main").get_by_text("Yes, С is in it").wait_for()
    assert field.input_value() == "к"

    tab.page.route("**/guess/", lambda route: route.abort(), times=1)
    tab.page.keyboard.press("Enter")
    tab.page.locator("#offline").wait_for()
    assert "ERR_FAILED" in tab.problems.pop()
    tab.page.keyboard.type("\nв\nа\n")
    tab.page.locator("h2", has_text="you win").wait_for()
