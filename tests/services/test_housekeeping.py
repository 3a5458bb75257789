import os
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.utils import timezone
from django_q.models import Task

from tests.factories import QuestionFactory
from tests.support import prices
from tests.support.playing import play, sign_in
from trivia import tasks
from trivia.models import Product, Question

pytestmark = pytest.mark.django_db


@pytest.fixture
def picture(settings):
    settings.MEDIA_ROOT.mkdir()

    def write(name, days_old=2):
        path = settings.MEDIA_ROOT / f"{name}.webp"
        path.write_bytes(b"")
        written = (timezone.now() - timedelta(days=days_old)).timestamp()
        os.utime(path, (written, written))
        return path.name

    return write


def test_only_pictures_that_nothing_shows_are_deleted(owner, picture, settings):
    QuestionFactory(picture=picture("turn"), picture_alt="A cat")
    play(owner, "R")
    Question.objects.update(picture=picture("question"))
    prices.add_dollar()
    prices.add_product("2.50", picture=picture("offer"))
    prices.start(owner)
    Product.objects.update(picture=picture("product"))
    quiz = owner.user.quizzes.create(title="Mine")
    quiz.questions.create(text="?", correct="a", wrong1="b", position=1, picture=picture("quiz"))
    picture("unused")
    picture("new", days_old=0)
    tasks.clean_up()
    kept = {path.stem for path in settings.MEDIA_ROOT.iterdir()}
    assert kept == {"turn", "question", "offer", "product", "quiz", "new"}


def test_finished_tasks_and_failed_sign_ins_are_cleared_in_time(visitor, clock):
    sign_in(visitor, "Nobody")
    Task.objects.create(id="1", func="x", started=timezone.now(), stopped=timezone.now())
    tasks.clean_up()
    assert (Task.objects.count(), AccessAttempt.objects.count()) == (1, 1)
    clock.shift(timedelta(days=8))
    tasks.clean_up()
    assert (Task.objects.count(), AccessAttempt.objects.count()) == (0, 0)
