"""Formatted questions on a phone and on the big screen, and their preview."""

import pytest
from playwright.sync_api import expect

from tests.browser.rooms.devices import seated_phone
from tests.support.playing import get
from tests.views.quizzes.making import assign, link_of
from tests.views.rooms.playing import Hosted, make_quiz
from tests.views.sittings import kinds

FORMULAS = {
    "text": r"Solve \(ax^2 + bx + c = 0\), where **\(a \neq 0\)** and"
    r" $$\begin{pmatrix} a & b \\ c & d \end{pmatrix}^2 = \sum_{i=1}^n \int_0^1 f_i(x)\,dx$$",
    "correct": r"\(\frac{-b \pm \sqrt{b^2 - 4ac}}{2a}\)",
    "wrong1": rf"\({' + '.join(f'x^{n}' for n in range(9))}\)",
    "wrong2": "H~2~O, **bold** and *italic*",
    "wrong3": r"\(\sin^2 \theta\)",
    "explanation": r"Complete the square: \(\left(x + \frac{b}{2a}\right)^2\).",
}
CODE = {
    "text": "What does this print?\n```\ndef total(numbers):\n    for each in numbers:\n"
    "        yield sum(number * each for number in numbers if number > 1)\n\n"
    "print(*total([1, 2]))\n```",
    "correct": "`2 4`",
    "wrong1": "```\nError:\n    no\n```",
}
TABLE = {
    "text": "Which is <u>not</u> true?\n\n| Planet | Mass (10^24^ kg) | Moons | Atmosphere |\n"
    "|---|--:|:-:|---|\n| Earth | 5.97 | 1 | N~2~ |\n| Mars | 0.642 | 2 | CO~2~ |\n\n"
    "1. Mars is heavier.\n2. Mars has more moons:\n   - Phobos\n   - Deimos",
}
PAIRS = kinds.question("match", r"\(x^2\) -> \(2x\)", r"\(\ln x\) -> \(\frac1x\)")
QUESTIONS = {"formulas": FORMULAS, "code": CODE, "table": TABLE, "pairs": PAIRS}

CUT_OFF = """() => [...document.querySelectorAll(".f-maths, .f-pre, .f-scrolls")]
  .filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent)"""
FONT_IS_LOADED = """() => [...document.fonts].some(
  (font) => font.family.includes("STIX") && font.status === "loaded")"""


@pytest.mark.parametrize("name", QUESTIONS)
def test_a_question_fits_the_big_screen_and_a_phone(open_tab, owner, name):
    room = Hosted(owner, QUESTIONS[name] | {"is_formatted": True}, {}, seconds=240)
    host = open_tab(room.lobby.url, user=owner.user)
    phone = seated_phone(open_tab, room)
    for button, phase in (("Start", "question"), ("Reveal", "reveal")):
        host.button(button).click()
        for tab in (host, phone):
            tab.page.wait_for_selector(f"[data-phase={phase}] .formatted")
            if name in ("formulas", "pairs"):
                tab.page.wait_for_function(FONT_IS_LOADED)
            tab.check()
            tab.check_axe_in_both_themes()
        assert host.shows_whole("#live")
        assert host.page.evaluate(CUT_OFF) == []


def test_what_cannot_wrap_does_not_widen_a_phones_pages(open_tab, owner):
    formula = rf"\(\frac{{{'a+' * 40}a}}{{2}}\)"
    table = "\n".join(f"|{cell}" * 8 for cell in ("Atmosphere", "-", "1"))
    fields = {"text": f"{formula}\n\n{table}", "explanation": table, "clue1": formula}
    quiz = make_quiz(owner.user, fields | {"correct": formula, "is_formatted": True})
    manage = assign(get(owner, quiz.get_absolute_url()))
    tab = open_tab(link_of(manage), screen="phone")
    tab.fill(nickname="Ann")
    tab.press("Start")
    tab.page.locator(".f-scrolls").focus()
    tab.page.keyboard.press("ArrowRight")
    tab.page.wait_for_function("() => document.activeElement.scrollLeft > 0")
    tab.press("Clue")
    tab.press("Wrong 1")
    assert "Atmosphere" in tab.text
    host = open_tab(manage.follow("Report").url, screen="phone", user=owner.user)
    assert host.page.locator(".hardest .f-scrolls").first.bounding_box()["width"] > 180
    host.visit(quiz.get_absolute_url())


@pytest.mark.parametrize(
    ("path", "field"), [("/questions/new/", "question"), ("/admin/trivia/question/add/", "text")]
)
def test_the_preview_follows_what_is_typed(open_tab, staff, path, field):
    tab = open_tab(path, screen="phone", user=staff.user)
    preview = tab.page.get_by_role("group", name="Preview")
    tab.fill(**{field: r"Is \(\frac12\) **half**?"})
    expect(preview).to_be_hidden()
    tab.page.get_by_label("Formatted text").check()
    expect(preview.locator("mfrac")).to_be_visible()
    tab.fill(correct=r"\(\ce{H2O}\)")
    expect(preview).to_contain_text(r"\ce is not supported.")
    tab.page.get_by_text("How to format").click()
    tab.check()
    tab.check_axe_in_both_themes()


def test_the_editor_previews_a_draft_and_stays_formatted_for_the_next_question(open_tab, owner):
    quiz = make_quiz(owner.user, {})
    tab = open_tab(quiz.get_absolute_url(), screen="phone", user=owner.user)
    preview = tab.page.get_by_role("group", name="Preview")
    tab.page.get_by_label("Formatted text").check()
    tab.fill(text=CODE["text"], choice1=FORMULAS["correct"], choice2=r"\(x^\)")
    tab.page.locator("#id_right1").check()
    tab.visit(quiz.get_absolute_url())
    expect(preview.locator("mfrac")).to_be_visible()
    tab.button("Add question").click()
    row = tab.page.locator(".quiz-row").last
    expect(row).to_contain_text("cannot be drawn")
    expect(row.locator("mfrac")).to_be_visible()
    expect(preview).to_have_text("The preview shows here as you type.")
    expect(tab.page.get_by_label("Formatted text")).to_be_checked()
    tab.check()
    tab.check_axe_in_both_themes()
