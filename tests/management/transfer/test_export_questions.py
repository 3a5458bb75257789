import codecs
import csv
import io

import pytest
from django.core.management import CommandError, call_command

from tests.factories import CategoryFactory, QuestionFactory
from trivia.models import Question

pytestmark = pytest.mark.django_db


def export(*args):
    out = io.StringIO()
    call_command("export_questions", *map(str, args), stdout=out)
    return out.getvalue()


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_writes_the_playable_questions(tmp_path):
    fields = {"clue1": "", "clue2": "Two", "explanation": "Why", "source": "Zoë", "wrong1": "'Tis"}
    QuestionFactory(text='A "b",\nc?', correct="=1+1", wrong2="", wrong3="x", value=7, **fields)
    for status in set(Question.Status) - {Question.Status.APPROVED}:
        QuestionFactory(status=status)
    path = tmp_path / "bank.CSV"

    assert export(path) == f"Exported 1 question to {path}. Pictures are left out.\n"

    assert path.read_bytes().startswith(
        codecs.BOM_UTF8 + b"question,correct,wrong1,wrong2,wrong3,wrong4,wrong5,"
        b"clue1,clue2,category,difficulty,value,explanation,source\r\n"
    )
    [row] = read(path)
    assert list(row.values()) == [
        *('A "b",\nc?', "'=1+1", "'Tis", "x", "", "", "", "", "Two"),
        *("General", "normal", "7", "Why", "Zoë"),
    ]


def test_one_category_in_any_case(tmp_path):
    QuestionFactory()
    wanted = QuestionFactory(category=CategoryFactory(name="Économie"))
    export(tmp_path / "a.csv", "--category", "économie")
    assert [row["question"] for row in read(tmp_path / "a.csv")] == [wanted.text]


@pytest.mark.parametrize(
    ("name", "options", "error"),
    [
        ("a.csv", ["--category", "Nope"], "no category named “Nope”"),
        ("a.txt", [], "must end in .csv"),
        ("missing/a.csv", [], "Cannot write .*a.csv: No such file"),
        ("folder.csv", [], "Cannot write .*folder.csv: Is a directory"),
    ],
)
def test_a_refusal_names_its_cause_and_touches_no_file(tmp_path, name, options, error):
    (tmp_path / "a.csv").write_text("earlier")
    (tmp_path / "folder.csv").mkdir()
    with pytest.raises(CommandError, match=error):
        export(tmp_path / name, *options)
    assert {path.name for path in tmp_path.iterdir()} == {"a.csv", "folder.csv"}
    assert (tmp_path / "a.csv").read_text() == "earlier"


def test_gift_is_also_written_as_a_text_file_for_moodle(tmp_path):
    QuestionFactory(text="What does <table> start?")
    export(tmp_path / "bank.gift")
    export(tmp_path / "bank.GIFT.txt")

    assert "table" in (tmp_path / "bank.GIFT.txt").read_text()
    assert (tmp_path / "bank.GIFT.txt").read_bytes() == (tmp_path / "bank.gift").read_bytes()
    with pytest.raises(CommandError, match=r"must end in .*\.gift\.txt"):
        export(tmp_path / "bank.txt")
