"""What a change to a question does to today's daily challenge."""

import pytest

from tests.admin.bank.test_import import send
from tests.admin.pages import QUESTIONS, act, save
from tests.factories import QuestionFactory
from tests.support.playing import answer, get, post
from tests.views.clues.playing import begin
from trivia.models import Game, ListedQuestion, Question, Report


def listed(round):
    return ListedQuestion.objects.get(round=round).question


def edit(staff, question, **typed):
    return save(get(staff, f"{QUESTIONS}{question.pk}/change/"), **typed)


def test_a_correction_reaches_all_who_have_not_been_asked_it(staff, owner, stranger, questions):
    early = answer(begin(owner))
    told = edit(staff, listed(1), correct="Right at last", value=100)
    assert "now asks it as corrected. 1 player was asked it before, and keeps" in told
    assert "Nobody had been asked it yet." in edit(staff, listed(3), text="Mended?")
    assert "Mended?" in answer(early)
    begin(stranger).press("Right at last")
    assert [Game.objects.get(user=each.user).score for each in (owner, stranger)] == [10, 5]


def test_a_change_that_players_cannot_see_says_nothing(staff, owner, questions):
    Question.objects.update(clue2="")
    begin(owner)
    before = ListedQuestion.objects.get(round=1).shown
    assert "daily" not in edit(staff, listed(1), difficulty="hard")
    assert ListedQuestion.objects.get(round=1).shown == before


WITHDRAWALS = {
    "form": lambda staff, question: edit(staff, question, status="rejected"),
    "action": lambda staff, question: act(staff, QUESTIONS, "retire", [question]),
    "delete": lambda staff, question: post(staff, f"{QUESTIONS}{question.pk}/delete/", post="yes"),
    "report": lambda staff, question: get(
        staff, f"/admin/trivia/report/{Report.objects.create(question=question).pk}/change/"
    ).press("Retire the question and resolve"),
}


@pytest.mark.parametrize("way", WITHDRAWALS)
def test_a_withdrawn_question_is_replaced(staff, owner, questions, way):
    page, gone = begin(owner), listed(2)
    told = WITHDRAWALS[way](staff, gone)
    assert "which now asks another question" in (getattr(told, "html", "") or told.text)
    assert listed(2).text in answer(page)
    ids = {row.question_id for row in ListedQuestion.objects.all()}
    assert (len(ids), gone.pk in ids) == (10, False)


def test_with_no_question_to_spare_it_stays_until_there_is_one(staff, owner):
    QuestionFactory.create_batch(10)
    waiting = QuestionFactory(status="pending")
    begin(owner)
    assert "stays in today's daily challenge" in edit(staff, listed(2), status="retired")
    assert "asks another question" in edit(staff, waiting, status="approved")
    assert listed(2) == waiting


def test_an_import_that_updates_corrects_it_too(staff, owner, questions):
    begin(owner)
    old = listed(2)
    cells = (old.text, old.wrong1, old.correct, old.wrong2, old.wrong3)
    page = send(staff, f"question,correct,wrong1,wrong2,wrong3\n{','.join(cells)}\n", "General.csv")
    assert "now asks it as corrected" in page.press("Import", update="on")
    assert ListedQuestion.objects.get(round=2).card.correct == old.wrong1
