"""A quiz exported as Moodle XML."""

import base64
from xml.etree import ElementTree as ET

import pytest
from django.core.management import call_command

from tests.views.quizzes.transfer.test_whole_quiz import with_everything
from trivia.formats.reading import read
from trivia.formats.records import Options
from trivia.rules import kinds


@pytest.fixture
def exported(owner):
    quiz = with_everything(owner)
    return b"".join(owner.get(f"{quiz.get_absolute_url()}export.xml").streaming_content)


def test_each_kind_has_moodles_name_and_its_files(exported):
    questions = [each for each in ET.fromstring(exported) if each.get("type") != "category"]
    assert [each.get("type") for each in questions[:9]] == [
        *("multichoice", "multichoice", "shortanswer", "essay", "numerical", "ordering"),
        *("matching", "description", "multichoice"),
    ]
    assert [each.get("fraction") for each in questions[1].iter("answer")] == ["50", "-100", "50"]
    assert questions[1].findtext("questiontext/text") == r"\(x^2\)"
    slide = questions[7].find("questiontext")
    assert '<source src="@@PLUGINFILE@@/clip.mp4#t=1.5,4">' in slide.findtext("text")
    assert b"ftyp" in base64.b64decode(slide.findtext("file"))


def test_it_reads_back_with_the_same_answers(exported):
    records = read(exported, Options(for_quiz=True)).records
    first, several, typed, _essay, number, order, match = records
    assert (first.correct, first.clue2, first.picture_alt) == ("Both Bat and Owl", "Two", "A flag")
    assert (several.correct, several.value, several.is_formatted) == ("a\nc", 9, True)
    assert (typed.kind, typed.section) == (kinds.Typed(("007", "=1+1"), is_exact=True), "Two")
    assert number.kind == kinds.Number("1.234", "0.001", "m")
    assert order.kind == kinds.Order(("z", "a", "m"))
    assert match.kind == kinds.Match(("cow", "ox", "hen"), ("calf", "chick", "foal"), (0, 0, 1))


def test_the_command_names_what_moodle_lacks(owner, tmp_path, capsys):
    quiz, path = with_everything(owner), tmp_path / "quiz.xml"
    call_command("export_questions", path, quiz=quiz.title, owner=quiz.owner.username)
    report = capsys.readouterr().out
    for line in ("(poll, “Fun?”) is left out", "option “closest wins”", "Exported 12 questions"):
        assert line in report
    assert "“exact”" not in report
    assert path.read_bytes().endswith(b"</quiz>\n")
