"""Formatted questions, wherever they are written and shown."""

import re
from dataclasses import replace

import pytest

from tests.factories import QuestionFactory
from tests.support.playing import get, post
from tests.views.quizzes.making import assign, new_quiz, sit, typed
from tests.views.quizzes.transfer.test_import_kinds import upload
from tests.views.rooms.playing import Hosted, make_quiz
from tests.views.sittings import kinds
from trivia.models import Question, QuizQuestion
from trivia.services.site import rate_limits

# Every text is in stars, so a star on a page is a text that was not formatted.
STARRED = {
    "text": "*Why* is \\(x^2\\) so?\n```\nif a:\n    b\n```",
    "clue1": "*Look*",
    "explanation": "*Because*",
    "is_formatted": True,
}
CHOICE = STARRED | {"correct": "*Right*", "wrong1": "*Wrong*", "wrong2": "*Worse*"}
OTHER_KINDS = (
    kinds.question("several", "*A*", "*B*", wrong=("*C*",), **STARRED),
    kinds.question("order", "*A*", "*B*", **STARRED),
    kinds.question("match", "*A* -> *B*", "*C* -> *D*", wrong=("*E*",), **STARRED),
    kinds.question("poll", "*A*", "*B*", **STARRED),
    kinds.question("slide", **STARRED),
)
ANSWERS = ({"choice": [0, 1]}, {"place": [0, 1]}, {"match": [0, 1]})
SUBMITTED = {
    "question": r"What is \(\ce{H2O}\)?",
    **{name: name for name in ("correct", "wrong1", "wrong2", "wrong3", "clue1", "clue2")},
}


def drawn(page):
    assert page.status == 200
    assert '<em class="f-em">' in page.html
    assert not re.search(r"\*\w|\\\(|```", page.text), page
    return page


def assigned(owner, *questions):
    return assign(get(owner, make_quiz(owner.user, *questions).get_absolute_url()))


def test_an_assignment_and_its_report(owner):
    manage = assigned(owner, CHOICE, *OTHER_KINDS)
    page = drawn(sit(manage, "Ann"))
    assert page.heading == "Why is x2 so?"
    assert "<code>if a:\n    b</code></pre>" in page.html
    page = drawn(page.press("Clue").press("Clue"))
    assert re.search("It is not “(Wrong|Worse)”", page.text)
    page = drawn(page.press("Right"))
    for answer in ANSWERS:
        page = drawn(page.press("Answer", **answer))
    assert "Question by question" in drawn(drawn(page.press("A")).press("Continue"))
    assert "1. Why is x² so? if a: b" in drawn(manage.follow("Report")).rows[0]


def test_a_keyboard_reaches_a_table_in_a_review_or_a_report_but_not_in_a_button(owner):
    table = "\n\n| a | b |\n|---|---|\n| 1 | 2 |"
    manage = assigned(owner, CHOICE | {"text": f"Which?{table}", "wrong1": f"This{table}"})
    page = sit(manage, "Ann")
    assert '<span class="f-scrolls">' in page.html
    for later in (page.press("Right"), manage.follow("Report")):
        assert '<span class="f-scrolls" tabindex="0">' in later.html


@pytest.mark.parametrize("question", [CHOICE, *OTHER_KINDS], ids=lambda q: q.get("kind", "choice"))
def test_a_room(owner, question):
    room = Hosted(owner, question, {})
    (phone,) = room.seat("Ann")
    for button in ("Start", "Reveal")[: 1 if question.get("kind") == "slide" else 2]:
        drawn(room.press(button))
        drawn(phone.reload())


def test_a_question_that_is_not_formatted_stays_as_typed(owner):
    page = sit(assigned(owner, CHOICE | {"is_formatted": False}), "Ann")
    assert page.heading == "*Why* is \\(x^2\\) so? ``` if a: b ```"
    assert "*Because*" in page.press("*Right*")


def test_typed_answers_are_never_formatted(owner):
    manage = assigned(owner, kinds.question("typed", "2*3*4", **STARRED))
    page = kinds.type_in(sit(manage, "Ann"), "*24*")
    for shown in (page, manage.follow("Report"), manage.follow("Report").follow("Mark answers")):
        assert "2*3*4" in shown
        assert "*24*" in shown
        assert "*Why*" not in shown


def test_a_pair_is_formatted_in_halves_and_its_options_are_readable(owner):
    question = kinds.question("match", "2*3 -> 6*1", r"half -> \(\frac12\)", **STARRED)
    page = sit(assigned(owner, question), "Ann")
    assert set(re.findall(r">[AB]: (.*?)</option>", page.html)) == {"6*1", "1/2"}
    assert "<mfrac>" in page.html
    assert "2*3 → 6*1" in page.press("Answer", match=[0, 1])


def test_the_bank_in_practice_and_through_the_api(client, db):
    QuestionFactory(**CHOICE, wrong3="*Worst*", clue2="")
    page = drawn(drawn(get(client, "/practice/")).press("Right"))
    drawn(page.follow("Report"))
    assert client.get("/api/trivia/v1/question").json()["question"] == CHOICE["text"]


def test_a_submitted_question_may_be_formatted_and_its_author_is_warned(client, db):
    form = get(client, "/questions/new/")
    assert "cannot be drawn" not in form.press("Submit", **SUBMITTED)
    page = get(client, "/questions/new/").press("Submit", **SUBMITTED, is_formatted="on")
    assert r"“\(\ce{H2O}\)” cannot be drawn" in page
    assert r"\ce is not supported." in page
    assert [each.is_formatted for each in Question.objects.order_by("pk")] == [False, True]


def test_the_admin_formats_a_question_and_is_warned(staff):
    question = QuestionFactory(text=r"*Is* \(x^\)?")
    form = get(staff, f"/admin/trivia/question/{question.pk}/change/")
    assert "How to format" in form
    page = post(staff, form.url, **form.fields | {"is_formatted": "on"})
    assert r"“\(x^\)” cannot be drawn" in page
    assert "*Is*" not in page
    assert Question.objects.get().is_formatted


def test_the_editor_keeps_the_choice_and_warns(owner):
    fields = typed("*Which*?", choice1="*Wrong*", choice2=r"\(x^\)", is_formatted="on")
    editor = new_quiz(owner).press("Add question", **fields)
    assert r"“\(x^\)” cannot be drawn" in editor
    assert not re.search(r"\*W", editor.text)
    editor = post(owner, editor.url, **editor.fields | typed("Next?"))
    assert [each.is_formatted for each in QuizQuestion.objects.all()] == [True, True]

    form = editor.follow("Edit")
    drawn_again = post(owner, form.url, **form.fields | {"choice2": "x"})
    assert "cannot be drawn" not in drawn_again
    assert "*Which*" not in drawn_again
    form = drawn_again.follow("Edit")
    unticked = {name: value for name, value in form.fields.items() if name != "is_formatted"}
    assert "*Which*?" in post(owner, form.url, **unticked)


def test_the_editors_preview_draws_the_answers_of_the_chosen_kind(owner):
    fields = {"choice1": "*Owl*", "order-correct": "*Ant*\r\n*Bee*", "typed-correct": "2*3*4"}
    for kind, shown in (("choice", ["Owl"]), ("order", ["Ant", "Bee"]), ("typed", [])):
        page = post(owner, "/questions/preview/", kind=kind, **fields)
        assert re.findall('"f-em">(.*?)<', page.html) == shown


def test_an_imports_preview_is_drawn_and_warns(owner):
    sheet = (
        "question,correct,wrong1,kind,formatted\n"
        "*Which*?,*Right*,\\(\\ce{H2O}\\),choice,yes\n"
        'Pair them,"2*3 -> 6*1\n*a* -> *b*",,match,yes\n'
        "*Plain*?,*Yes*,\\(x^\\),choice,\n"
    )
    page = upload(new_quiz(owner), sheet.encode())
    for shown in ("Which?", "row 2 Right", "2*3 -> 6*1", "a -> b", "*Plain*?", "row 4 *Yes*"):
        assert shown in page
    assert page.text.count("cannot be drawn") == 1


def test_a_preview_without_javascript_saves_nothing(client, db):
    assert 'formaction="/questions/preview/"' in get(client, "/questions/new/").html
    page = post(client, "/questions/preview/", **SUBMITTED | {"wrong2": r"\(x^2\)"})
    assert "<msup>" in page.html
    assert r"\ce is not supported." in page
    assert "Tick “Formatted text”" in page
    assert not Question.objects.exists()


def test_previews_have_limits(client, db, monkeypatch):
    page = post(client, "/questions/preview/", text="*" * 12_001)
    assert (page.status, "up to 12000 characters" in page) == (400, True)

    monkeypatch.setattr(rate_limits, "PREVIEWS", replace(rate_limits.PREVIEWS, max_count=1))
    assert post(client, "/questions/preview/", text="a").status == 200
    page = post(client, "/questions/preview/", text="a")
    assert (page.status, "Too many tries" in page) == (429, True)
