"""A sitting grades typed answers in its host's language."""

import time

import pytest

from tests.support.playing import get, post
from tests.views.languages.speaking import speaking
from tests.views.quizzes.making import link_of
from tests.views.rooms.playing import Hosted, make_quiz
from tests.views.sittings.kinds import question
from trivia.models import Room, SeatAnswer
from trivia.rules.kinds.typed import Typed
from trivia.rules.text import numbers
from trivia.services.sittings import questions
from triviasite import answers as batches


@pytest.mark.parametrize(
    ("language", "accepted", "typed", "is_right"),
    [
        ("de", "der Hund", "Hund", True),
        ("de", "der Hund", "DER hund", True),
        ("de", "Hund", "ein Hund", True),
        ("de", "der Hund", "die Hund", False),
        ("de", "The Beatles", "die Beatles", True),
        ("de", "der", "die", False),
        ("es", "el Quijote", "Quijote", True),
        ("fr", "l’Italie", "italie", True),
        ("fr", "Italie", "l'Italie", True),
        ("fr", "la tour", "le tour", False),
        ("fr", "lune", "une", False),
        ("pt-br", "o capital", "a capital", False),
        ("pt-br", "a capital", "o capital", False),
        ("pt-br", "a capital", "capital", True),
        ("pt-br", "a + b", "+ b", False),
        ("ar", "القاهرة", "قاهره", True),
        ("ar", "أسد", "الاسد", True),
        ("ar", "مصر", "مِصْـــر", True),
        ("ar", "ألمانيا", "المانيا", True),
        ("ar", "ألمانيا", "مانيا", False),
        ("ar", "1945", "١٩٤٥", True),
        ("en", "أسد", "اسد", True),
        ("en", "Die Hard", "Hard", False),
        ("en", "Los Angeles", "Angeles", False),
        ("", "der Hund", "Hund", False),
        ("", "أسد", "اسد", False),
    ],
)
def test_articles_and_arabic_spelling(language, accepted, typed, is_right):
    assert Typed((accepted,), language=language).grade(typed) == is_right


def test_a_wrong_article_is_a_near_miss_and_no_typo():
    kind = Typed(("der Schmetterling",), forgives_typos=True, language="de")
    assert kind.grade("Schmeterling") == 1
    assert kind.grade("den Schmetterling") == 0
    assert kind.closeness("den Schmetterling") > 0


def test_an_exact_question_requires_the_article():
    assert Typed(("der Hund",), is_exact=True, language="de").grade("Hund") == 0


def test_the_owner_marks_each_article_by_itself():
    kind = Typed((), language="pt-br")
    assert len({kind.marking_key(each) for each in ("a capital", "o capital", "capital")}) == 3


@pytest.mark.parametrize(("host", "credit"), [("de", 1), ("en", 0)])
def test_an_assignment_grades_alike_in_every_browser(owner, host, credit):
    quiz = make_quiz(owner.user, question("typed", "der Hund"))
    form = get(owner, quiz.get_absolute_url()).follow("Assign")
    speaking(host, owner)
    link = link_of(form.press("Assign"))
    for language in ("de", "en", "fr"):
        page = post(speaking(language), link, nickname=language)
        post(page.client, f"{page.url}answer/", round=1, text="Hund")
    answers = SeatAnswer.objects.all()
    assert [each.credit for each in answers] == [credit] * 3
    assert len({each.digest for each in answers}) == 1


@pytest.mark.parametrize(("host", "credit"), [("de", 1), ("en", 0)])
def test_an_answer_that_skips_the_middleware_has_the_rooms_decimal_mark(
    owner, monkeypatch, host, credit
):
    room = Hosted(owner, question("number", "1000"))
    (phone,) = room.seat("Ann")
    room.press("Start")
    Room.objects.update(language=host)
    questions.language_of.cache_clear()
    monkeypatch.setattr(batches, "close_old_connections", lambda: None)
    cookies = "; ".join(f"{name}={each.value}" for name, each in phone.client.cookies.items())
    headers = [(b"host", b"testserver"), (b"cookie", cookies.encode())]
    scope = {"scheme": "http", "trivia.arrived_at": time.time(), "headers": headers}
    body = f"csrfmiddlewaretoken={phone.client.cookies['csrftoken'].value}&round=1&text=1.000"
    batches._store((batches.Waiting(Room.objects.get().key, scope, body.encode(), None),))
    assert SeatAnswer.objects.get().credit == credit


@pytest.mark.parametrize("mark", [".", ","])
@pytest.mark.parametrize(
    ("typed", "value"),
    [("٣٫١٤١", "3.141"), ("١٬٠٠٠", "1000"), ("٣،٥", "3.5"), ("\u061c-٤٢", "-42")],
)
def test_arabic_numbers(mark, typed, value):
    assert numbers.write(numbers.read(typed, mark)) == value


@pytest.mark.parametrize("language", ["de", "fr"])
def test_the_editor_reads_and_shows_a_decimal_comma(owner, language):
    quiz = make_quiz(owner.user, question("number", "3.141 ± 0.005"))
    stored = quiz.questions.get()
    form = get(speaking(language, owner), f"{quiz.get_absolute_url()}questions/{stored.pk}/")
    assert (form.fields["number-correct"], form.fields["number-tolerance"]) == ("3,141", "0,005")
    post(owner, form.url, **form.fields | {"number-correct": "2,718"})
    assert quiz.questions.get().as_kind().written().correct == ("2.718 ± 0.005",)
