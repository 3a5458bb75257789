"""Wherever a question is shown, so are its picture and its source."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import QuestionFactory
from tests.support.playing import answer, get, post
from tests.views.quizzes.making import assign, new_quiz, sit
from tests.views.rooms.playing import Hosted, make_quiz, pick
from tests.views.sittings import kinds
from trivia.formats.opentdb import CREDIT
from trivia.models import QuizQuestion

pytestmark = pytest.mark.django_db

PICTURE = {"picture": "ring.webp", "picture_alt": "A <ring>"}
IMAGE = '<img src="/pictures/ring.webp" alt="A &lt;ring&gt;"'
LINK = '<a href="https://creativecommons.org/licenses/by-sa/4.0/"'


def assert_shown(*pages):
    for page in pages:
        assert IMAGE in page.html, page.url
        assert "Open Trivia DB (opentdb.com)" in page.text, page.url
        assert LINK in page.html, page.url


@pytest.mark.parametrize("start", ["/trivia/", "/timed/"])
def test_a_solo_game_and_its_review(client, start):
    QuestionFactory.create_batch(10, source=CREDIT, **PICTURE)
    page = get(client, start).press("Start")
    assert_shown(page)
    page = answer(page, right=True)
    assert_shown(page)
    if start == "/timed/":
        page = page.press("Next question")
    while page.heading != "Game over":
        page = answer(page, right=False)
    review = page.html.partition("Question by question")[2]
    assert review.count(IMAGE) == review.count(LINK) == review.count('<li class="turn ') > 1


def test_practice_and_reporting_a_question(client):
    QuestionFactory(source=CREDIT, **PICTURE)
    asked = get(client, "/practice/")
    answered = answer(asked, right=True)
    assert_shown(asked, answered, answered.follow("Report"))


def test_a_rooms_screens_and_report(owner):
    room = Hosted(owner, {"source": CREDIT, **PICTURE})
    (phone,) = room.seat("Ann")
    assert_shown(room.press("Start"), phone.reload())
    pick(phone)
    assert_shown(room.screen, phone.reload())
    assert_shown(room.press("Next").follow("Report"), phone.reload())


def test_the_marking_page(owner):
    quiz = make_quiz(owner.user, kinds.TYPED | {"source": CREDIT, **PICTURE})
    manage = assign(get(owner, quiz.get_absolute_url()))
    kinds.type_in(sit(manage, "Ann"), "Degas")
    assert_shown(manage.follow("Report").follow("Mark answers"))


def test_the_editor_its_preview_and_the_bank(owner):
    QuestionFactory(source=CREDIT, **PICTURE)
    editor = new_quiz(owner, 1)
    QuizQuestion.objects.update(source=CREDIT, **PICTURE)
    editor = editor.reload()
    assert_shown(editor, editor.follow("Preview"), editor.follow("From the bank"))
    assert IMAGE in editor.follow("Edit").html


def test_the_admin_links_the_licence(staff):
    question = QuestionFactory(source=CREDIT)
    sheet = f'question,correct,wrong1,source\nWho?,Ann,Bob,"{CREDIT}"\n'.encode()
    pages = "/admin/trivia/question"
    for page in (f"{question.pk}/change", "opentdb"):
        assert LINK in staff.get(f"{pages}/{page}/").text, page
    assert LINK in post(staff, f"{pages}/import/", file=SimpleUploadedFile("a.csv", sheet)).html


def test_a_source_that_tells_the_answer_waits_for_it_and_stays_text(owner):
    source = "<i>Paris</i>, Wikipedia, CC BY-SA 4.0 <b>"
    room = Hosted(owner, {"source": source})
    (phone,) = room.seat("Ann")
    editor = new_quiz(owner, 1)
    QuizQuestion.objects.update(source=source)
    for page in (room.press("Start"), phone.reload(), sit(assign(editor), "Bob")):
        assert LINK in page.html
        assert "Paris" not in page.html
    for page in (room.press("Reveal"), phone.reload()):
        assert f"&lt;i&gt;Paris&lt;/i&gt;, Wikipedia, {LINK}" in page.html
        assert "CC BY-SA 4.0</a> &lt;b&gt;" in page.html
