"""Arabic runs right to left, and a decimal comma reaches people but no script."""

import time_machine
from django.utils import timezone

from tests.factories import QuestionFactory
from tests.support.prices import add_dollar, add_product


def start(open_tab, path, language):
    tab = open_tab(path, screen="phone")
    tab.page.locator(".languages summary").click()
    for button in (f"[name=language][value={language}]", "main .btn-primary"):
        with tab.navigating():
            tab.page.locator(button).click()
    return tab


def lefts(tab, selector):
    return [each.bounding_box()["x"] for each in tab.page.locator(selector).all()]


def test_an_arabic_page_is_mirrored_but_its_price_is_not(open_tab):
    add_dollar()
    add_product("2.37", "123457")
    tab = start(open_tab, "/price/", "ar")
    brand, links = lefts(tab, ".masthead > *")
    assert brand > links
    assert lefts(tab, ".slot") == sorted(lefts(tab, ".slot"))

    tab.page.locator("body").dispatch_event("keydown", {"key": "٣"})
    tab.page.keyboard.press("ArrowRight")
    tab.page.keyboard.press("Enter")
    assert tab.page.locator(".slot.is-filled").inner_text() == "3"
    tab.check_axe()


def test_a_german_clock_runs_from_part_of_a_second(open_tab):
    QuestionFactory.create_batch(10)
    with time_machine.travel(timezone.now(), tick=False) as clock:
        tab = start(open_tab, "/timed/", "de")
        clock.shift(2.5)
        with tab.navigating():
            tab.page.reload()
        assert tab.page.locator("html").get_attribute("dir") == "ltr"
        countdown = tab.page.locator(".countdown.is-ticking")
        assert float(countdown.get_attribute("data-left")) == 12.5
        assert 0 < int(countdown.locator("b").inner_text()) <= 12
