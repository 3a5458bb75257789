from datetime import timedelta

import pytest

from tests.factories import PASSWORD
from tests.support.playing import get, post
from tests.support.queries import query_counts
from tests.views.quizzes.making import assign, csv_table, excel_table, new_quiz, sit, standing
from trivia import tasks
from trivia.models import Seat, SeatAnswer, Sitting, User


@pytest.fixture
def editor(owner):
    return new_quiz(owner, 3)


def tables(report):
    return (
        csv_table(report.client.get(report.link("Download CSV")).getvalue()),
        excel_table(report.client.get(report.link("Download Excel")).getvalue()),
    )


def test_the_report_and_both_downloads_agree_with_what_was_played(editor):
    manage = assign(editor)
    assert "Nobody has played yet" in manage.follow("Report")
    for nickname, moves in (("Zoë", "RWR"), ("Cy", "cR"), ("<i>Ann", "RRW"), ("Di", "WW")):
        sit(manage, nickname, moves)
    report = manage.follow("Report")
    players = [
        ["1", "<i>Ann", "10", "2", "Right 1", "Right 2", "Wrong 3"],
        ["1", "Zoë", "10", "2", "Right 1", "Wrong 2", "Right 3"],
        ["3", "Cy", "3", "1", "Right 1", "", ""],
        ["4", "Di", "0", "0", "Wrong 1", "Wrong 2", ""],
    ]
    shown = [[*row[:4], *row[7:10]] for row in report.rows[1:5]]
    assert shown == [[cell or "—" for cell in row] for row in players]
    assert [(row[0][:12], row[2]) for row in report.rows[5:]] == [
        ("2. Secret 2?", "33% 1/3"),
        ("3. Secret 3?", "50% 1/2"),
        ("1. Secret 1?", "75% 3/4"),
    ]
    for header, *rows in tables(report):
        assert header[:4] == ["rank", "nickname", "points", "correct"]
        assert header[4] == "1. Secret 1? (answer: Right 1; 75% correct)"
        assert [row[:7] for row in rows] == players


def test_a_nickname_is_no_formula(editor):
    manage = assign(editor)
    sit(manage, "=1+1")
    as_csv, as_excel = tables(manage.follow("Report"))
    assert (as_csv[1][1], as_excel[1][1]) == ("'=1+1", "=1+1")


def test_a_report_outlives_the_quiz_its_guests_and_its_accounts(editor, owner, stranger, clock):
    manage = assign(editor)
    sit(manage, "Guest", "RW")
    sit(manage, "Member", "RRR", stranger)
    before = manage.follow("Report")
    editor.follow("Edit").press("Save", text="Changed?", right=2)
    editor.follow("Delete").press("Delete quiz")
    post(stranger, "/accounts/delete/", password=PASSWORD)
    clock.shift(timedelta(days=31))
    tasks.clean_up()
    assert User.objects.get() == owner.user
    owner.force_login(owner.user, backend="trivia.backends.NameBackend")
    assert get(owner, "/results/").follow("Report").rows == before.rows
    assert len(standing(manage)) == 2


def test_500_questions_take_no_more_queries_than_one(owner):
    def counts(length):
        url = new_quiz(owner, length).url
        return query_counts(owner, [url, f"{url}preview/", f"{url}export.csv", "/quizzes/"])

    assert counts(1) == counts(500)


def test_300_players_take_no_more_queries_than_one(editor, owner):
    manage = assign(editor)
    sit(manage, "Ann", "R")
    urls = [manage.link("Report") + ending for ending in ("", "report.csv", "report.xlsx")]
    few, sitting = query_counts(owner, urls), Sitting.objects.get()
    seats = Seat.objects.bulk_create(
        Seat(sitting=sitting, nickname=n, nickname_key=n) for n in range(299)
    )
    SeatAnswer.objects.bulk_create(
        SeatAnswer(sitting=sitting, seat=seat, round=round, response=0, credit=0, points=0)
        for seat in seats
        for round in (1, 2, 3)
    )
    assert query_counts(owner, urls) == few
    assert len(standing(manage)) == 300


def test_a_turn_and_its_seat_store_the_same_response_in_the_lists_order(owner):
    manage = assign(new_quiz(owner, 3))
    for number in range(4):
        sit(manage, f"Player {number}", "RWR")

    listed = {each.round: each.card for each in Sitting.objects.get().question_list.questions.all()}
    for stored in SeatAnswer.objects.all():
        turn = stored.seat.game.turns.get(round=stored.round)
        assert (turn.response, turn.credit) == (stored.response, stored.credit)
        assert listed[stored.round].choices[stored.response] == turn.given_answer
    assert [stored.credit for stored in SeatAnswer.objects.order_by("pk")] == [1, 0, 1] * 4


def test_an_answer_that_a_program_saves_with_only_a_choice_is_graded(owner):
    manage = assign(new_quiz(owner, 1))
    sit(manage, "Ann")
    sitting = Sitting.objects.get()
    right = sitting.question_list.questions.get().card.answer

    sitting.answers.create(seat=Seat.objects.get(), round=1, choice=right, points=3)

    assert SeatAnswer.objects.values_list("response", "credit", "points").get() == (right, 1, 3)
