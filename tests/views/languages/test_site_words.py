"""Questions are stored without translated words, and show them in the page's language."""

import pytest
from django.utils import timezone, translation

from tests.factories import QuestionFactory
from tests.support.playing import get, post
from tests.views.languages.speaking import said, speaking
from tests.views.quizzes.making import new_quiz, picture
from tests.views.rooms.playing import make_quiz
from trivia import question_html
from trivia.formats import reading
from trivia.formats.records import Options, QuestionRecord
from trivia.models import ListedQuestion, QuizQuestion, Room, TimedGame, Turn
from trivia.services.bank import starter
from trivia.services.transfer import importing

PAIR = {"correct": "False", "wrong1": "True"}
NO_OTHERS = {"wrong2": "", "wrong3": ""}


pytestmark = pytest.mark.django_db


def labels(page):
    return [button.label for button in page.choices]


def test_a_game_shows_the_pair_in_each_pages_language():
    QuestionFactory(**PAIR, **NO_OTHERS)
    page = post(speaking("de"), "/trivia/", rounds=1)
    assert labels(page) == ["Wahr", "Falsch"]

    result = page.press("Wahr")
    assert "Wahr" in result
    assert "Falsch" in result
    assert "False" not in result
    assert Turn.objects.get().given_answer == "True"
    assert "False" in get(speaking("en", page.client), result.url)


@pytest.mark.parametrize(
    "choices",
    [("True", "False", "None", "Null"), ("true", "false", "", ""), ("True", "No", "", "")],
)
def test_other_choices_stay_as_typed(choices):
    QuestionFactory(**dict(zip(("correct", "wrong1", "wrong2", "wrong3"), choices, strict=True)))
    assert set(labels(get(speaking("de"), "/practice/"))) == set(choices) - {""}


def test_the_editor_shows_german_and_stores_english(owner):
    editor = new_quiz(owner)
    form = get(speaking("de", owner), editor.url)
    form.press("Falsch", text="Der Mond ist ein Stern.")
    question = QuizQuestion.objects.get()
    assert (question.correct, question.wrong1) == ("False", "True")
    assert "Wahr Falsch" in editor.reload()

    form = get(owner, f"{editor.url}questions/{question.pk}/")
    assert (form.fields["choice1"], form.fields["choice2"]) == ("Wahr", "Falsch")
    post(owner, form.url, **form.fields | {"right": 1})
    question.refresh_from_db()
    assert (question.correct, question.wrong1) == ("True", "False")


def test_a_room_shows_its_hosts_words_and_downloads_english(owner):
    quiz = make_quiz(owner.user, PAIR)
    screen = post(speaking("de", owner), "/host/", quiz=quiz.key, reading=0)
    room = Room.objects.get()
    phone = post(speaking("en"), "/join/", pin=room.pin, nickname="Ada")
    screen.reload().press(said("de", "Start"))
    assert labels(phone.reload()) == ["Wahr", "Falsch"]
    phone.reload().press("Wahr")

    report = get(owner, f"/results/{room.key}/")
    for page in (screen.reload(), phone.reload(), report):
        assert "Falsch" in page
        assert "False" not in page
    download = owner.get(f"{report.url}report.csv").getvalue().decode()
    assert "answer: False" in download
    assert "Wahr" not in download


def test_an_imports_preview_shows_the_pair_in_german(staff):
    page = post(speaking("de", staff), "/admin/trivia/question/import/", text="Q one? {T}\n")
    assert "Wahr" in page
    assert "Falsch" in page


@pytest.mark.parametrize(
    ("word", "right", "wrong"),
    [
        ("صح", "True", "False"),
        ("خطا", "False", "True"),
        ("خاطئ", "False", "True"),
        ("لا", "لا", "نعم"),
        ("خطا\u0654", "False", "True"),
    ],
)
def test_arabic_true_and_false_are_read(word, right, wrong):
    (record,) = reading.read(f"question,answer\nالشمس نجم,{word}\n".encode(), Options()).records
    assert (record.correct, record.wrong) == (right, (wrong,))


def test_a_picture_without_a_description_is_described_by_the_page():
    with translation.override("de"):
        record = QuestionRecord("Q?", "a", ("b",), picture=picture().read())
        question = importing.question_from(record)
        assert question.picture_alt == "The question's picture"
        assert question_html.picture_description(question.picture_alt) == said(
            "de", question.picture_alt
        )


def test_a_party_stores_its_games_names_in_english():
    starter.load_on_first_start()
    post(speaking("de"), "/party/", game="everything", minutes=5)
    cards = [each.card for each in ListedQuestion.objects.all() if each.question_id is None]
    assert {card.category for card in cards} == {"Stop!", "Hangman race", "Closest price"}
    with translation.override("de"):
        shown = {question_html.translated(card.category, card) for card in cards}
    assert shown == {said("de", card.category) for card in cards}
    assert "Hangman race" not in shown


def test_a_timed_games_difficulty_follows_the_page(owner):
    QuestionFactory.create_batch(10, difficulty="easy")
    post(speaking("de", owner), "/timed/", category="General", difficulty="easy")
    TimedGame.objects.update(finished_at=timezone.now())
    assert f"General · {said('de', 'Easy')}" in get(owner, "/history/")
    assert "General · Easy" in get(speaking("en", owner), "/history/")
