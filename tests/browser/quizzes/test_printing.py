import re

from tests.views.quizzes.paper_quiz import paper_quiz

ITEMS = """() => [...document.querySelectorAll(".paper-item")].map((item) => {
  const style = getComputedStyle(item);
  return [style.breakInside, style.color, item.scrollWidth <= item.clientWidth];
})"""


def test_only_the_sheet_is_printed_in_black_and_in_whole_questions(open_tab, owner):
    tab = open_tab(paper_quiz(owner.user).get_absolute_url(), user=owner.user, theme="dark")
    page = tab.page
    tab.follow("Print")
    tab.check_axe()
    page.evaluate("() => { window.print = () => { document.body.dataset.printed = 'yes'; }; }")
    tab.button("Print").click()
    assert page.get_attribute("body", "data-printed") == "yes"

    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 1000})  # A4, less the margins.
    assert page.inner_text("body").strip() == page.inner_text(".paper").strip()
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "light"
    assert page.evaluate(ITEMS) == [["avoid", "rgb(0, 0, 0)", True]] * 17
    assert page.locator(".paper math").first.is_visible()
    assert page.evaluate(
        "[...document.querySelectorAll('.paper img')].map(i => i.naturalWidth)"
    ) == [240, 240]
    for size in ("A4", "Letter"):
        assert 3 <= len(re.findall(rb"/Type /Page\b", page.pdf(format=size))) <= 5
