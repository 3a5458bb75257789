import pytest
from pytest_django.asserts import assertContains, assertNotContains

from tests.admin.pages import QUESTIONS, act, play_game, question_form
from tests.factories import CategoryFactory, QuestionFactory
from tests.support.playing import post
from trivia.models import Category, Question, QuestionStats, Report, SiteValue
from trivia.services import bank

REPORTS = "/admin/trivia/report/"
CATEGORIES = "/admin/trivia/category/"


def test_adding_and_editing_reach_the_bank(staff):
    category = CategoryFactory()
    assert bank.index().count() == 0
    text = "a\r\n" * 499 + "bc"
    staff.post(f"{QUESTIONS}add/", question_form(category, text=text))
    question = Question.objects.get()
    assert (len(question.text), question.author, bank.index().count()) == (1000, staff.user, 1)

    staff.post(f"{QUESTIONS}{question.pk}/change/", question_form(category, status="retired"))
    assert bank.index().count() == 0


@pytest.mark.parametrize(
    ("field", "value"), [("wrong2", "This"), ("status", "staged"), ("value", 0), ("text", "")]
)
def test_a_bad_field_is_named(staff, field, value):
    page = staff.post(f"{QUESTIONS}add/", question_form(CategoryFactory(), **{field: value}))
    assert list(page.context["adminform"].form.errors) == [field]


@pytest.mark.parametrize(
    ("action", "before", "after"),
    [
        ("approve", "pending", "approved"),
        ("reject", "approved", "rejected"),
        ("retire", "approved", "retired"),
    ],
)
def test_bulk_status(staff, action, before, after):
    chosen, _ = QuestionFactory.create_batch(2, status=before)
    version = SiteValue.objects.read("bank_version")
    assertContains(act(staff, QUESTIONS, action, [chosen]), " 1 question.")
    assert [question.status for question in Question.objects.order_by("pk")] == [after, before]
    assert SiteValue.objects.read("bank_version") != version


def test_moving_all_that_a_filter_finds(staff):
    hard = QuestionFactory.create_batch(22, difficulty="hard")
    QuestionFactory()
    target = CategoryFactory(name="Art")
    url = f"{QUESTIONS}?difficulty__exact=hard"
    asked = act(staff, url, "move", hard[:1], select_across=1, index=0)
    assertContains(asked, "and 2 more")
    sent = {**dict(asked.context["selection"]), "post": "yes"}
    assertContains(staff.post(url, sent), "This field is required")
    staff.post(url, {**sent, "category": target.pk})
    assert bank.index().count(target) == 22


def test_a_played_question_is_retired_and_another_deleted(staff):
    played = QuestionFactory()
    play_game(staff.user, answered=0)
    both = [played, QuestionFactory()]
    assertContains(act(staff, QUESTIONS, "delete_selected", both), "Are you sure?")
    assert bank.index().count() == 2

    page = act(staff, QUESTIONS, "delete_selected", both, post="yes")
    assertContains(page, "Deleted 1 question.")
    assertContains(page, "retired instead of deleted")
    assert (Question.objects.get().status, bank.index().count()) == ("retired", 0)

    for _ in range(2):
        page = staff.post(f"{QUESTIONS}{played.pk}/delete/", {"post": "yes"}, follow=True)
        assertContains(page, "retired instead of deleted")
        assertNotContains(page, "Deleted")


def test_staged_questions_are_out_of_reach(staff):
    secret = QuestionFactory(text="Secret")
    Question.objects.update(status="staged")
    for url in (
        QUESTIONS,
        f"{QUESTIONS}?status__exact=staged",
        f"{QUESTIONS}{secret.pk}/change/",
        f"{QUESTIONS}{secret.pk}/delete/",
        f"{CATEGORIES}{secret.category_id}/delete/",
    ):
        assertNotContains(staff.get(url, follow=True), "Secret")
    act(staff, QUESTIONS, "approve", [secret], select_across=1)
    assert Question.objects.get().status == "staged"


def test_figures(staff):
    question = QuestionFactory(correct="Yes", wrong1="<b>No", wrong2="Maybe")
    picks = {"Yes": 4, "<b>No": 2, "Old": 1, "": 1}
    QuestionStats.objects.create(question=question, times_asked=8, times_correct=4, picks=picks)
    assertContains(staff.get(QUESTIONS), '"field-share_correct">50%')
    page = staff.get(f"{QUESTIONS}{question.pk}/change/")
    for row in (
        "Yes (correct)</td><td>4</td><td>50%",
        "&lt;b&gt;No</td><td>2</td><td>25%",
        "Maybe</td><td>0<",
        "Old (before an edit)</td><td>1<",
        "No answer</em></td><td>1<",
    ):
        assertContains(page, row)


def test_search_and_filter(staff, questions):
    wanted = QuestionFactory(wrong2="Zebra", status="pending")
    for query in ({"q": "zebra"}, {"q": "zebra " * 2000}, {"status": "pending"}):
        assert list(staff.get(QUESTIONS, query).context["cl"].result_list) == [wanted]


def test_export_holds_the_approved_of_the_selection(staff, questions):
    waiting = QuestionFactory(status="pending")
    reply = act(staff, QUESTIONS, "export", [questions[0], waiting])
    assert reply["Content-Disposition"] == 'attachment; filename="questions.csv"'
    _, row = reply.getvalue().decode().splitlines()
    assert row.startswith(questions[0].text)
    assertContains(act(staff, QUESTIONS, "export", [waiting]), "none of these is approved")


def test_categories(staff):
    used, empty = QuestionFactory().category, CategoryFactory(name="Émpty")
    assertContains(staff.post(f"{CATEGORIES}add/", {"name": "émpty"}), "of that name already")
    page = act(staff, CATEGORIES, "delete_selected", [used, empty], post="yes")
    assertContains(page, "“General” was kept")
    assertContains(page, 'status=approved">1</a>')
    assert Category.objects.get() == used


def test_a_kept_category_leads_to_the_questions_that_it_holds(staff):
    retired = QuestionFactory(status="retired")
    page = post(staff, f"{CATEGORIES}{retired.category_id}/delete/", post="yes")
    assert "it still holds questions (Retired: 1)." in page
    assert retired.text in page.follow("Move them")


def test_the_report_queue(staff, owner):
    fine, bad = QuestionFactory.create_batch(2)
    first = Report.objects.create(question=fine, user=owner.user, reason="Hm")
    second, third = (Report.objects.create(question=bad, reason="Wrong") for _ in range(2))

    page = act(staff, REPORTS, "resolve", [first])
    assert list(page.context["cl"].result_list) == [second, third, first]
    assertContains(page, f'href="{QUESTIONS}{bad.pk}/change/"')

    page = act(staff, f"{REPORTS}?is_resolved__exact=0", "retire", [second])
    assertContains(page, "Resolved 2 reports.")
    assert (Question.objects.playable().get(), bank.index().count()) == (fine, 1)
