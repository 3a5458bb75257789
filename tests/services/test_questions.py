import pytest
from django.core.exceptions import ValidationError

from tests.factories import QuestionFactory
from tests.support.playing import play, start
from trivia.models import Question
from trivia.services.bank import questions


def test_removing_retires_a_played_question_and_deletes_the_rest(owner):
    played = QuestionFactory()
    play(owner, "R")
    QuestionFactory.create_batch(2)
    assert questions.remove(Question.objects.all()) == (2, 1)
    assert Question.objects.values_list("pk", "status").get() == (played.pk, "retired")
    assert "no questions" in start(owner)


def test_a_saved_change_reaches_the_next_draw(owner):
    question = QuestionFactory(difficulty="easy")
    assert "no questions" in start(owner, difficulty="hard")
    question.difficulty = "hard"
    questions.save(question)
    assert start(owner, difficulty="hard").heading == question.text


def test_a_question_can_have_five_wrong_answers(owner):
    QuestionFactory(wrong4="Wrong four", wrong5="Wrong five")
    assert len(start(owner).choices) == 6


def test_a_picture_needs_alt_text(db):
    with pytest.raises(ValidationError, match="picture_alt"):
        QuestionFactory(picture="flag.webp").full_clean()
