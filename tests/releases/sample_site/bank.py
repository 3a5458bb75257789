"""The questions, words and products that everyone plays with."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import call_command

from tests.factories import QuestionFactory
from tests.support import prices, words
from tests.support.playing import get, play
from tests.tour.touring import follow, submit
from tests.views.quizzes.making import picture
from trivia import tasks
from trivia.models import StarterItem
from trivia.services.bank.starter import EDITION
from trivia.services.media import pictures

FRENCH_QUESTIONS = (
    "question,correct,wrong1,wrong2,wrong3,formatted\n"
    "Que vaut **\\(2^3\\)** ?,Right 8,Wrong 6,Wrong 9,Wrong 5,yes\n"
)


def add_content():
    # The starter content counts as loaded and deleted, which keeps the record small.
    for name in ("set/questions", "set/hangman", "set/stop", "set/price", f"edition/{EDITION}"):
        StarterItem.objects.create(name=name)
    QuestionFactory.create_batch(30)
    QuestionFactory(
        picture=pictures.store(picture().read()), picture_alt="Picture 2", source="Source 1"
    )
    words.add_hangman_word()
    words.add_answers(**words.LISTS)
    words.add_answers(Animal=["Mouse"])
    prices.add_dollar()
    prices.add_product("48.39", "7391482", name="Product 1")


def contribute(player):
    """A question and a word that await approval, a report, and the questions' statistics."""
    choices = {"correct": "Right", "wrong1": "Wrong 1", "wrong2": "Wrong 2", "wrong3": "Wrong 3"}
    form = get(player, "/questions/new/")
    submit(form, question="Sent in?", clue1="Clue 1", clue2="Clue 2", **choices)
    submit(get(player, "/stop/suggest/"), word="Capybara", category="Animal")
    submit(follow(play(player, "W"), "/questions/report/"), reason="Reason 1")
    tasks.fold_statistics()


def add_other_languages():
    _import("import_questions", "questions.csv", FRENCH_QUESTIONS, "--category=Calcul")
    _import("import_words", "words.txt", "écureuil\n", "--category=Animaux", "--hangman")
    _import("import_words", "words.txt", "Cerise\nPêche\n", "--category=Fruit")


def _import(command, name, text, *options):
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_text(text, encoding="utf-8")
        call_command(command, str(path), "--language=fr", *options, stdout=io.StringIO())
