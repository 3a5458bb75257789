"""A player meets every question before any comes again."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.factories import CategoryFactory, QuestionFactory
from tests.support.playing import answer, get, play, sign_in, start
from trivia.models import MetQuestions, Turn
from trivia.services.bank import drawing, met


@pytest.fixture(autouse=True)
def _short_memory(monkeypatch):
    monkeypatch.setattr(drawing, "RECENT_QUESTIONS", 3)
    monkeypatch.setattr(met, "SAVE_AFTER_TURNS", 4)


def asked(client, rounds, **options):
    page, texts = start(client, rounds, **options), []
    while page.choices:
        texts.append(page.heading)
        page = answer(page)
    return texts


def test_nothing_repeats_however_much_was_played_between(owner):
    history, other = CategoryFactory(name="History"), CategoryFactory(name="Other")
    questions = QuestionFactory.create_batch(12, category=history)
    QuestionFactory.create_batch(6, category=other)
    seen = []
    for _ in range(3):
        seen += asked(owner, 4, category="History")
        asked(owner, 5, category="Other")
    assert sorted(seen) == sorted(question.text for question in questions)


def test_the_last_new_questions_are_topped_up_with_the_least_recent(owner):
    QuestionFactory.create_batch(5)
    first, second = asked(owner, 3), asked(owner, 3)
    assert len({*first, *second}) == 5
    assert set(first) & set(second) == {first[0]}


def test_the_start_page_counts_what_is_new_in_the_chosen_questions(owner, visitor):
    history = CategoryFactory(name="History")
    QuestionFactory.create_batch(3, category=history, difficulty="hard")
    QuestionFactory.create_batch(2, category=history, difficulty="easy")
    QuestionFactory.create_batch(4)
    asked(owner, 2, category="History", difficulty="hard")
    assert "7 of 9 questions are new to you." in get(owner, "/trivia/")
    assert "9 of 9 questions are new to you." in get(visitor, "/trivia/")
    assert "3 of 5 questions are new" in get(owner, "/trivia/?category=History")
    assert "1 of 3 questions is new" in get(owner, "/trivia/?category=History&difficulty=hard")
    asked(owner, 1, category="History", difficulty="hard")
    assert "None of these" in get(owner, "/trivia/?category=History&difficulty=hard")


def test_what_a_guest_met_counts_after_signing_in(owner, visitor):
    mine, theirs = CategoryFactory(name="Mine"), CategoryFactory(name="Theirs")
    QuestionFactory.create_batch(5, category=mine)
    QuestionFactory.create_batch(3, category=theirs)
    asked(visitor, 2, category="Theirs")
    asked(owner, 5, category="Mine")
    assert "3 of 8" in get(owner, "/trivia/")
    assert "1 of 8" in sign_in(visitor, owner.user.username).follow("Clue trivia")


@pytest.mark.usefixtures("questions")
def test_a_draw_reads_only_the_turns_since_the_set_was_saved(owner):
    play(owner, "R R R R R")
    get(owner, "/trivia/")
    last_turn = Turn.objects.latest("pk").pk
    assert MetQuestions.objects.get().last_turn == last_turn
    with CaptureQueriesContext(connection) as queries:
        drawing.draw(owner.user, 5)
    (of_turns,) = [query["sql"] for query in queries if '"trivia_turn"' in query["sql"]]
    assert f'"id" > {last_turn}' in of_turns
