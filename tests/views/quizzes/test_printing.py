import re

import pytest

from tests.support.playing import get
from tests.views.quizzes.making import new_quiz
from tests.views.quizzes.paper_quiz import paper_quiz
from trivia.models import QuizQuestion
from trivia.rules.kinds import KINDS


@pytest.fixture
def printing(owner):
    return get(owner, paper_quiz(owner.user).get_absolute_url()).follow("Print")


def sheet_of(page):
    return page.html.partition("<article")[2].partition("</article>")[0]


def lettered(page):
    """The lettered lines under each question's number."""
    parts = re.split(r'paper-number">(\d+)\.', sheet_of(page))[1:]
    lines = (re.findall(r"<b>([a-z])</b> <bdi>(.*?)</bdi>", part) for part in parts[1::2])
    return dict(zip(parts[::2], lines, strict=True))


def code_of(page):
    return re.search(r"Edition (\w{4})", page.text)[1]


@pytest.mark.parametrize("version", "AB")
def test_a_key_names_the_right_choices_of_its_worksheet(printing, version):
    sheet, key = printing.follow(f"Worksheet {version}"), printing.follow(f"Key {version}")
    choices, answers = lettered(sheet), lettered(key)
    assert list(choices) == list(answers) == [str(number) for number in range(1, 17)]
    picked = [[dict(choices[n])[letter] for letter, _ in lines] for n, lines in answers.items()]
    assert ["Egg", "Larva", "Pupa", "Moth"] in picked
    assert ["calf", "puppy", "kitten"] in picked
    assert ["Bat", "Whale"] in map(sorted, picked)
    assert all([right] in picked for right in ("At three", "Teal Island", "Cello"))
    assert code_of(sheet) == code_of(key)
    assert f"<b>Key {version}</b>" in sheet_of(key)


def test_the_versions_differ_and_last_until_the_quiz_changes(printing):
    b = printing.follow("Worksheet B")
    assert lettered(b) != lettered(printing)
    assert (sheet_of(b), sheet_of(printing)) == (sheet_of(b.reload()), sheet_of(printing.reload()))
    QuizQuestion.objects.filter(correct="Cello").update(correct="Viola")
    assert code_of(b.reload()) != code_of(b)


def test_a_worksheet_has_every_kind_and_tells_no_answer(printing):
    assert set(QuizQuestion.objects.values_list("kind", flat=True)) == set(KINDS)
    for shown in ("<math", "f-table", "f-pre", 'alt="A flag"', "A low, slow tune.", "&lt;this&gt;"):
        assert shown in sheet_of(printing)
    assert "/ 80" in printing
    key = printing.follow("Key A")
    for answer in ("9.81 ± 0.05", "$3.50", "within 0.35", "Monet", "Oscar", "ice-cream", "It is"):
        assert answer in key
        assert answer not in printing
    assert "Strings" not in printing


def test_the_pub_sheet_has_lines_and_jokers_but_no_questions(printing, owner):
    sheet = printing.follow("Pub answer sheet")
    assert re.findall(r'paper-number">(\d+)', sheet.html) == list("1234561234512345")
    assert re.findall(r"Section total / (\d+)", sheet.text) == ["35", "25", "20"]
    assert sheet.text.count("Joker") == 3
    assert "Team name" in sheet
    assert not any(word in sheet for word in ("mammals", "Whale", "Monet", "Town"))
    assert "Joker" not in new_quiz(owner, 3).follow("Print").follow("Pub answer sheet")


def test_an_empty_quiz_and_an_unknown_sheet(owner):
    page = new_quiz(owner).follow("Print")
    assert "no questions yet" in page
    assert get(owner, page.url + "?sheet=c").status == 404
