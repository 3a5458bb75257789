import pytest
from django.contrib.auth.models import Permission

from tests.conftest import signed_in
from tests.factories import QuestionFactory, UserFactory
from tests.support.playing import get, start
from trivia.models import Question
from trivia.services.bank import questions as question_service

TYPED = {
    "question": "What is the symbol of cobalt?",
    "correct": "Co",
    "wrong1": "CO",
    "wrong2": "Cb",
    "wrong3": "Ct",
    "clue1": "It has two letters.",
    "clue2": "Only one is a capital.",
}


def submit(client, **changes):
    return get(client, "/questions/new/").press("Submit", **TYPED | changes)


@pytest.mark.parametrize("who", ["owner", "visitor"])
def test_a_players_question_waits_until_it_is_approved(request, stranger, who):
    author = request.getfixturevalue(who)
    page = submit(author)
    assert f"{TYPED['question']} Waiting" in page
    assert TYPED["question"] not in get(stranger, "/questions/new/")
    assert "no questions" in start(stranger)
    question_service.update(Question.objects.all(), status=Question.Status.APPROVED)
    assert f"{TYPED['question']} Approved" in page.reload()
    assert "Correct!" in start(stranger).press("Co")


def test_a_question_from_staff_goes_live_at_once(staff, owner, questions):
    start(owner)
    submit(staff, category="General", difficulty="hard")
    assert start(owner, category="General", difficulty="hard").heading == TYPED["question"]


@pytest.mark.parametrize(
    ("is_staff", "codename"), [(True, "view_question"), (False, "add_question")]
)
def test_it_waits_without_both_staff_and_the_permission(db, is_staff, codename):
    user = UserFactory(is_staff=is_staff)
    user.user_permissions.add(Permission.objects.get(codename=codename))
    submit(signed_in(user))
    assert Question.objects.get().status == "pending"


def test_a_player_cannot_set_the_status_or_value(owner):
    submit(owner, status="approved", value=1000)
    assert Question.objects.values_list("status", "value").get() == ("pending", 5)


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        *((field, "", "required") for field in TYPED),
        ("wrong3", "Co", "repeats another choice"),
        ("wrong3", " Cb ", "repeats another choice"),
        pytest.param("question", "x" * 1001, "at most 1000", id="long question"),
        pytest.param("correct", "x" * 301, "at most 300", id="long answer"),
        ("question", "a\0b", "Null characters"),
        ("clue1", "a\0b", "Null characters"),
    ],
)
def test_an_error_is_named_and_what_was_typed_survives(visitor, field, value, message):
    page = submit(visitor, difficulty="hard", **{field: value})
    assert message in page
    assert (TYPED | {field: value, "difficulty": "hard"}).items() <= page.fields.items()
    assert not Question.objects.exists()


def test_line_breaks_are_kept_and_count_as_one_character(staff):
    submit(staff, question="x" * 998 + "\r\ny")
    assert "x" * 998 + "\ny" in start(staff).html


def test_markup_stays_text(owner):
    page = submit(owner, question="<script>alert(1)</script>")
    assert "<script>alert(1)</script>" in page
    assert "<script>" not in page.html


def test_a_form_sent_twice_makes_one_question(owner):
    submit(owner)
    submit(owner)
    assert Question.objects.count() == 1


def test_a_corrected_copy_is_not_thanked_for_and_then_dropped(owner):
    submit(owner)
    assert "Thank you" in submit(owner, clue2="A better clue.")
    assert Question.objects.filter(clue2="A better clue.").exists()


def test_a_player_may_have_fifty_waiting(owner, stranger):
    QuestionFactory.create_batch(49, author=owner.user, status="pending")
    QuestionFactory(author=owner.user, status="rejected")
    assert "Thank you" in submit(owner)
    page = submit(owner, question="One too many?")
    assert "50 questions waiting" in page
    assert page.fields["question"] == "One too many?"
    assert owner.user.questions.waiting().count() == 50
    assert "Thank you" in submit(stranger)
