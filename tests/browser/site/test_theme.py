import pytest


def theme_of(tab):
    return tab.page.evaluate("getComputedStyle(document.documentElement).colorScheme")


@pytest.mark.parametrize("js", [True, False], ids=["js", "no-js"])
@pytest.mark.parametrize(("system", "chosen"), [("light", "dark"), ("dark", "light")])
def test_the_theme_follows_the_system_until_one_is_chosen(open_tab, system, chosen, js):
    tab = open_tab("/history/", theme=system, js=js)
    assert theme_of(tab) == system

    toggle = f"{chosen.title()} theme"
    if js:
        tab.button(toggle).click()
    else:
        tab.press(toggle)
    tab.button(f"{system.title()} theme").wait_for()
    assert theme_of(tab) == chosen
    assert tab.page.url.endswith("/history/")

    tab.visit("/trivia/")
    assert theme_of(tab) == chosen
    (cookie,) = (each for each in tab.context.cookies() if each["name"] == "theme")
    assert cookie["expires"] > 0, "It would be forgotten when the browser closes."


def test_the_usual_site_name_is_whole_on_a_phone(open_tab, owner):
    for user in (None, owner.user):
        name = open_tab(screen="phone", user=user).page.locator(".brand span")
        assert name.evaluate("name => name.scrollWidth <= name.clientWidth")
