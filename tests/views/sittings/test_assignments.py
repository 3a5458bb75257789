import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from tests.conftest import signed_in
from tests.factories import PASSWORD, UserFactory
from tests.support.playing import answer, get, post
from tests.views.quizzes.making import assign, link_of, new_quiz, sit, standing
from trivia import tasks
from trivia.models import Assignment, Game, GameSummary, QuizQuestion, Score, Seat, Standing


def in_hours(hours):
    return f"{timezone.localtime() + timedelta(hours=hours):%Y-%m-%dT%H:%M}"


@pytest.fixture
def editor(owner):
    return new_quiz(owner, 3)


def test_an_assignment_has_a_link_and_a_qr_code(editor):
    manage = assign(editor)
    assert f"http://testserver{link_of(manage)}" in manage.html
    assert "<svg" in manage.html.partition("<h1>")[2].partition("assignment-link")[0]


def test_an_empty_quiz_or_a_past_time_is_refused(owner, editor):
    assert "no questions yet" in assign(new_quiz(owner))
    assert "That time has passed" in assign(editor, closes_at=in_hours(-1))
    assert "too far ahead" in assign(editor, closes_at="9999-01-01T00:00")
    assert not Assignment.objects.exists()


def test_a_browser_has_one_attempt_and_resumes_it(editor, visitor):
    manage = assign(editor)
    form = get(visitor, link_of(manage))
    page = answer(form.press("Start", nickname="Ann"))
    assert "Because 1" in page
    assert form.reload().heading == form.press("Start", nickname="Bo").heading == "Secret 2?"
    post(visitor, f"{page.url}cancel/")
    assert "3 of 3 correct" in answer(answer(page))
    assert "3 of 3 correct" in form.reload()
    assert standing(manage) == [["1", "Ann", "15", "3"]]


def test_an_account_has_one_attempt_in_any_browser(editor, stranger, visitor):
    manage = assign(editor)
    first = sit(manage, "Ann", "R", stranger)
    assert get(signed_in(stranger.user), link_of(manage)).url == first.url
    sit(manage, "Bo", "RR", visitor)
    post(visitor, "/accounts/login/", username="Stranger", password=PASSWORD, guest_games="keep")
    assert get(visitor, link_of(manage)).url == first.url


@pytest.mark.parametrize(
    ("nickname", "reason"), [("a NN", "has that nickname"), ("x" * 25, "at most 24")]
)
def test_a_refused_nickname_is_kept_and_costs_no_attempt(editor, nickname, reason):
    manage = assign(editor)
    sit(manage, "Ann")
    page = sit(manage, nickname)
    assert reason in page
    assert page.fields["nickname"] == nickname
    assert page.press("Start", nickname="Bo").heading == "Secret 1?"


def test_points_reach_no_leaderboard_or_average(editor, stranger):
    assert "15 of 15 points" in sit(assign(editor), "Ann", "RRR", stranger)
    call_command("rebuild_standings")
    tasks.fold_statistics()
    assert not any(model.objects.exists() for model in (Score, Standing, GameSummary))


def all_that_a_pupil_sees(page):
    """Without what differs between any two players, whatever they answered."""
    seen = [get(page.client, url).text for url in (page.url, "/", "/history/", "/accounts/")]
    seen.append(page.client.get("/accounts/data/").getvalue().decode())
    return re.sub(r"Ann|Bob|\d\d:\d\d[:.\d]*|Right [23]|Wrong [23]", "", " ".join(seen)).split()


@pytest.mark.parametrize("played", [1, 3])
def test_while_answers_are_held_back_right_and_wrong_look_the_same(editor, played):
    manage = assign(editor, holds_answers_back="yes")
    right, wrong = (
        sit(manage, name, move * played, signed_in(UserFactory(username=name)))
        for name, move in (("Ann", "R"), ("Bob", "W"))
    )
    assert all_that_a_pupil_sees(right) == all_that_a_pupil_sees(wrong)
    assert not re.search("Right 1|Because", right.html + " ".join(all_that_a_pupil_sees(right)))
    manage.follow("Close now").press("Close now")
    assert f"{played} of 3 correct" in right.reload()
    assert "Right 1" in wrong.reload()
    assert f"{5 * played} points" in get(right.client, "/history/")
    assert b"Right 1" in wrong.client.get("/accounts/data/").getvalue()


def test_a_reminder_holds_the_score_back(editor, clock, mailoutbox, settings):
    settings.TRIVIA_SITE_URL = "https://quiz.example.com"
    pupil = signed_in(UserFactory(email="ann@example.com"))
    sit(assign(editor, holds_answers_back="yes"), "Ann", "R", pupil)
    clock.shift(timedelta(hours=2))
    call_command("send_reminders")
    (mail,) = mailoutbox
    assert "Rounds left: 2" in mail.body
    assert not re.search("Score|Right|Because", mail.body)


@pytest.mark.parametrize("how", ["by hand", "by the clock", "by the task"])
def test_at_closing_an_attempt_counts_as_far_as_it_got(editor, clock, how):
    manage = assign(editor, closes_at=in_hours(1), holds_answers_back="yes")
    late = get(Client(), link_of(manage))
    ann, bo = sit(manage, "Ann", "R"), sit(manage, "Bo")
    if how == "by hand":
        manage.follow("Close now").press("Close now")
    else:
        clock.shift(timedelta(hours=2))
    if how == "by the task":
        tasks.beat()
        assert not Game.objects.unfinished().exists()
    assert "It ended after you had answered 1 of 3" in answer(ann)
    assert "answered 0 of 3" in bo.reload()
    assert "has closed" in late.press("Start", nickname="Cy")
    assert "Open until" not in late.reload()
    assert standing(manage) == [["1", "Ann", "5", "1"], ["2", "Bo", "0", "0"]]


def test_held_back_answers_show_once_the_owner_has_gone(editor, owner):
    page = sit(assign(editor, holds_answers_back="yes"), "Ann", "RRW")
    post(owner, "/accounts/delete/", password=PASSWORD)
    tasks.clean_up()
    assert not Assignment.objects.exists()
    assert "2 of 3 correct" in page.reload()


def test_editing_or_deleting_the_quiz_changes_no_attempt(editor):
    manage = assign(editor)
    page = sit(manage, "Ann")
    editor.follow("Edit").press("Save", text="Changed?", right=2)
    assert sit(manage, "Bo").heading == "Secret 1?"
    editor.follow("Delete").press("Delete quiz")
    tasks.clean_up()
    assert "3 of 3 correct" in answer(answer(answer(page)))


def test_closing_asks_first(editor):
    manage = assign(editor)
    question = manage.follow("Close now")
    assert "closes at once" in question
    assert "Open until you close it" in question.follow("Keep it open")
    assert "The assignment is closed." in question.press("Close now")
    assert "Closed" in question.reload()


def test_a_post_to_the_owners_page_closes_it(editor):
    manage = assign(editor)
    assert "The assignment is closed." in post(manage.client, manage.url)


def test_the_start_page_speaks_of_clues_only_if_there_are_any(editor, visitor):
    QuizQuestion.objects.filter(position=1).update(value=1, clue1="It is round.")
    assert "clue" not in get(visitor, link_of(assign(editor, no_clues="on")))
    form = get(visitor, link_of(assign(editor)))
    assert "A clue costs two points" in form
    assert "Worth 1 point" in form.press("Start", nickname="Ann")


def test_an_answer_after_closing_is_not_greeted_with_the_last_verdict(editor, visitor):
    manage = assign(editor)
    page = sit(manage, "Ann", "R", visitor)
    manage.follow("Close now").press("Close now")
    result = answer(page)
    assert "An answer given since then does not count" in result
    assert "Correct!" not in result
    assert "Not Ann?" in result


def test_deleting_the_report_ends_the_assignment_and_shows_what_it_held_back(editor, visitor):
    manage = assign(editor, holds_answers_back="yes")
    page = sit(manage, "Ann", "R", visitor)
    asking = manage.follow("Report").follow("Delete")
    assert "Players keep their own games" in asking
    asking.press("Delete report")
    assert not Seat.objects.exists()
    assert get(visitor, link_of(manage)).status == 404
    assert "1 of 3 correct" in page.reload()


@pytest.mark.parametrize("held_back", [{}, {"holds_answers_back": "yes"}])
def test_an_attempt_cut_short_is_scored_on_the_whole_quiz_and_shows_it_all(editor, held_back):
    QuizQuestion.objects.filter(position=3).update(value=10)
    manage = assign(editor, **held_back)
    page = sit(manage, "Ann", "R")
    assert "Secret 3" not in page.reload()
    manage.follow("Close now").press("Close now")
    result = page.reload()
    assert "5 of 20 points 1 of 3 correct" in result
    for n in (2, 3):
        assert re.search(
            rf"Secret {n}\? Your answer No answer \S+ Right answer Right {n} .* Because {n}",
            result.text,
        )
