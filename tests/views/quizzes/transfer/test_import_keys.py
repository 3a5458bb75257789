"""Correcting right answers in the preview of a quiz's import."""

import pytest

from tests.support.playing import post
from tests.support.question_files import SUMS_WITH_A_TYPO
from tests.views.quizzes.making import new_quiz
from trivia.models import QuizQuestion
from trivia.rules.kinds import Choice, Number, Several, Typed

HEADER = "question,correct,wrong1,wrong2,kind,unit,options\n"
SHEET = HEADER + (
    "Peru?,Quito,Lima,Cusco,,,\n"
    'Mammals?,"Bat\nOwl",Whale,,several,,\n'
    "Longest river?,Nil,,,typed,,exact\n"
    "Gravity?,8.91,,,number,m/s²,\n"
)


def preview(editor, text=SHEET):
    return editor.follow("Import").press("Preview", text=text)


def key(page, number):
    return next(name for name in page.fields if name.startswith(f"key_{number}_"))


def send(page, changes, button="Import"):
    """A change to None unticks a box."""
    pressed = page.button(button)
    data = {name: value for name, value in (pressed.data | changes).items() if value is not None}
    return post(page.client, pressed.action, **data)


def kinds():
    return [question.as_kind() for question in QuizQuestion.objects.all()]


@pytest.fixture
def page(owner):
    return preview(new_quiz(owner))


def test_each_kind_can_be_corrected(page):
    several = key(page, 2)
    changes = {key(page, 1): 1, f"{several}_1": None, f"{several}_2": "on"}
    changes |= {key(page, 3): "Nile\r\nThe Nile", key(page, 4): "9.812 ± 1%"}
    assert "You corrected 4 answers. Imported 4," in send(page, changes)
    assert kinds() == [
        Choice(("Quito", "Lima", "Cusco"), 1),
        Several(("Bat", "Owl", "Whale"), (0, 2)),
        Typed(("Nile", "The Nile"), is_exact=True),
        Number("9.812", "0.09812", "m/s²"),
    ]


def test_untouched_or_unsent_answers_stay_as_read(owner, page):
    assert "corrected" not in page.press("Import")
    post(owner, preview(new_quiz(owner, title="Other")).url, step="confirm")
    assert kinds()[::2] == kinds()[1::2]
    assert [kind.solution() for kind in kinds()[::2]] == ["Quito", "Bat; Owl", "Nil", "8.91 m/s²"]


@pytest.mark.parametrize(
    ("number", "typed"), [(1, "7"), (3, "x" * 301), (3, "\0"), (4, "ten"), (4, "")]
)
def test_a_bad_answer_is_named_and_nothing_is_lost(page, number, typed):
    refused = send(page, {f"{key(page, 2)}_2": "on", key(page, number): typed})
    assert "Nothing was imported yet. Correct the answer at row" in refused
    assert f"{key(page, 2)}_2" in refused.fields
    assert number == 1 or refused.fields[key(page, number)] == typed
    assert not kinds()


def test_several_needs_a_tick(page):
    several = key(page, 2)
    assert "No choice is marked" in send(page, {f"{several}_0": None, f"{several}_1": None})


def test_a_second_click_or_tab_changes_nothing(page):
    assert "You corrected 1 answer." in send(page, {key(page, 1): 1})
    for position in (1, 2):
        assert "Only the first sending was imported." in send(page, {key(page, 1): position})
    assert [kind.solution() for kind in kinds()] == ["Lima", "Bat; Owl", "Nil", "8.91 m/s²"]


def test_a_correction_updates_the_question_that_the_quiz_has(page):
    again = preview(page.press("Import"))
    assert "Updated 1 question. Imported 0," in send(again, {key(again, 1): 1})
    assert kinds()[0].solution() == "Lima"


def test_a_correction_lasts_only_while_its_question_reads_the_same(page):
    changes = {key(page, 1): 1, key(page, 3): "Nile", "column_3": ""}
    send(page, changes, "Update preview").press("Import")
    assert (kinds()[0].solution(), kinds()[2].solution()) == ("Quito", "Nile")


def test_a_warning_is_beside_its_question_too(owner):
    page = preview(new_quiz(owner), SUMS_WITH_A_TYPO)
    first = page.html.split('<ol class="import-questions">')[1].split("</li>")[0]
    assert "The wrong answers may be marked as right" in first


def test_the_fullest_preview_can_be_sent(owner, django_assert_max_num_queries):
    def sheet(last):
        rows = (f'Which {n}?,"a\nb\nc\nd\ne\n{last}",,,several,,\n' for n in range(500))
        return HEADER + "".join(rows)

    editor = preview(new_quiz(owner), sheet("f")).press("Import")
    with django_assert_max_num_queries(30):
        page = preview(editor, sheet("g"))
    assert len(page.fields) > 4000
    assert "Updated 500 questions." in page.press("Import")
