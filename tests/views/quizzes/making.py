"""Making, assigning and sitting a quiz through its pages."""

import csv
import io

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from openpyxl import load_workbook
from PIL import Image

from tests.formats.sheet_files import xlsx
from tests.support.playing import answer, buy_clue, get
from trivia.models import Quiz, QuizQuestion


def new_quiz(client, length=0, title="Tonight"):
    """The editor of a quiz whose questions read "Secret 1?", "Secret 2?" and so on."""
    editor = get(client, "/quizzes/").press("New quiz", title=title)
    quiz = Quiz.objects.latest("pk")
    QuizQuestion.objects.bulk_create(
        QuizQuestion(
            quiz=quiz,
            position=n,
            text=f"Secret {n}?",
            correct=f"Right {n}",
            wrong1=f"Wrong {n}",
            clue1=f"Hint {n}",
            explanation=f"Because {n}",
        )
        for n in range(1, length + 1)
    )
    return editor.reload()


def typed(text="Typed?", **fields):
    return {"text": text, "choice1": "Wrong one", "choice2": "Right one", "right": 2} | fields


def texts():
    return list(QuizQuestion.objects.values_list("text", flat=True))


def picture(colour="teal"):
    file = io.BytesIO()
    Image.new("RGB", (240, 160), colour).save(file, "PNG")
    return SimpleUploadedFile("flag.png", file.getvalue())


def kahoot(count):
    header = [
        "Question - max 120 characters",
        *(f"Answer {n} - max 75 characters" for n in range(1, 5)),
        "Time limit (sec) - 5, 10, 20, 30, 60, 90, 120, or 240 secs",
        "Correct answer(s) - choose at least one",
    ]
    rows = [
        [f"Kahoot {n}?", "Wrong a", "Wrong b", "Right c", "Wrong d", 30, 3] for n in range(count)
    ]
    return xlsx(Sheet1=[["Quiz template"], header, *rows])


def assign(editor, **options):
    """The owner's page of a new assignment."""
    return editor.follow("Assign").press("Assign", **options)


def link_of(manage):
    return manage.url.removesuffix("manage/")


def sit(manage, nickname, moves="", client=None):
    """Join and make moves such as "R cW": c buys a clue, R is right and W is wrong."""
    page = get(client or Client(), link_of(manage)).press("Start", nickname=nickname)
    for move in moves.replace(" ", ""):
        page = buy_clue(page) if move == "c" else answer(page, right=move == "R")
    return page


def csv_table(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def excel_table(data):
    # With `data_only`, a cell written as a formula would not read back as its text.
    rows = load_workbook(io.BytesIO(data), data_only=True).active.iter_rows(values_only=True)
    return [["" if cell is None else str(cell) for cell in row] for row in rows]


def standing(manage):
    """Each player's rank, nickname, points and number correct, as the report shows them."""
    report = get(manage.client, manage.link("Report"))
    return [row[:4] for row in report.rows if len(row) > 4][1:]
