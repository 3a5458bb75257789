"""A form counts once, and undoes no change that was made after it was opened."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from django_q.models import Schedule

from tests.admin.bank.test_pictures import SMALL
from tests.admin.pages import QUESTIONS, act, question_form, save, staff_with
from tests.factories import PASSWORD, CategoryFactory, QuestionFactory
from tests.support.playing import Button, get
from tests.support.racing import at_once, press_at_once, tap
from trivia.admin.shared.saving import SavingAdmin
from trivia.models import Category, HangmanWord, Product, Question, User

PRODUCT = {"name": "Teapot", "description": "As sold.\r\nBlue.", "price": "12.50"}
STALE = "Not saved: this was changed after you opened it."


def address(model, path):
    return f"/admin/{model._meta.app_label}/{model._meta.model_name}/{path}/"


def opened(client, row):
    return get(client, address(row, f"{row.pk}/change"))


def test_every_page_that_saves_is_covered():
    for page in admin.site._registry.values():
        assert isinstance(page, SavingAdmin)
        assert not page.list_editable  # An editable list would need the same checks.


@pytest.mark.parametrize(
    ("model", "typed"),
    [
        (Product, PRODUCT),
        (Category, {"name": "Maps"}),
        (HangmanWord, {"text": "otter", "category": "Animals"}),
        (User, {"username": "Ann", "password1": PASSWORD, "password2": PASSWORD}),
        (Group, {"name": "Editors"}),
    ],
)
def test_a_second_press_adds_nothing_and_is_answered_like_the_first(staff, model, typed):
    before = model.objects.count()
    page = get(staff, address(model, "add"))
    first, second = save(page, **typed), save(page, **typed)
    assert ("was added successfully" in second, second.url) == (True, first.url)
    assert model.objects.count() == before + 1


def test_presses_at_once_add_one_question(staff, transactional_db):
    page = get(staff, f"{QUESTIONS}add/")
    button = Button("Save", page.url, page.fields | question_form(CategoryFactory()), False)
    assert {reply.url for reply in press_at_once(staff, button, copies=4)} == {QUESTIONS}
    assert "Added." in get(staff, f"{QUESTIONS}{Question.objects.get().pk}/history/")


def test_only_the_same_form_with_the_same_content_is_a_repeat(staff):
    url = address(Product, "add")
    page = get(staff, url)
    save(page, **PRODUCT)
    save(page, **PRODUCT | {"name": "Kettle"})
    save(get(staff, url), **PRODUCT)
    for _ in range(2):
        staff.post(url, PRODUCT)
    assert Product.objects.count() == 5


def test_a_second_press_on_a_change_form_is_no_conflict(staff):
    save(get(staff, address(Product, "add")), **PRODUCT)
    page = opened(staff, Product.objects.get())
    for _ in range(2):
        picture = SimpleUploadedFile("a.png", SMALL)
        assert "was changed successfully" in save(page, price="9876.5", picture=picture)
    assert Product.objects.get().version == 2


def test_an_old_form_keeps_a_colleagues_correction_and_approval(staff):
    question = QuestionFactory(status="pending", correct="Sydney", text="Two\nlines?")
    old, colleague = opened(staff, question), staff_with()
    save(opened(colleague, question), correct="Canberra", text="Capital?")
    act(colleague, QUESTIONS, "approve", [question])

    page = save(old, clue1="My clue", text="Two\r\nlines?")
    assert STALE in page
    assert "Correct answer is now “Canberra”, and the form shows that." in page
    assert "Status is now “Approved”" in page
    assert (page.fields["clue1"], Question.objects.get().clue1) == ("My clue", question.clue1)
    assert "was changed successfully" in save(page)
    stored = Question.objects.values_list("text", "correct", "status", "clue1").get()
    assert stored == ("Capital?", "Canberra", "approved", "My clue")


def test_where_both_changed_a_field_both_versions_are_shown(staff):
    question = QuestionFactory()
    old = opened(staff, question)
    save(opened(staff, question), correct="<b>Theirs</b>", value=7)
    page = save(old, correct="Mine", value=7)
    assert "Correct answer is now “<b>Theirs</b>”. The form shows yours" in page
    assert "Value is now" not in page
    save(page)
    assert Question.objects.get().correct == "Mine"


def test_of_two_forms_saved_at_once_the_second_is_told(staff, transactional_db):
    page = opened(staff, QuestionFactory())
    button = Button("Save", page.url, page.fields, False)
    replies = at_once([tap(staff, button, clue1="One"), tap(staff, button, clue2="Two")])
    assert sorted(reply.status_code for reply in replies) == [200, 302]


def test_an_old_form_gives_back_no_right_that_was_taken_away(staff):
    user = staff_with("change_question").user
    old = opened(staff, user)
    User.objects.filter(pk=user.pk).update(is_active=False)
    user.user_permissions.set(Permission.objects.filter(codename="view_question"))
    page = save(old, email="new@example.com")
    assert "Active is now not ticked" in page
    save(page)
    user.refresh_from_db()
    assert (user.is_active, user.email) == (False, "new@example.com")
    assert user.user_permissions.get().codename == "view_question"


def test_a_librarys_form_with_a_date_is_checked_too(staff):
    schedule = Schedule.objects.create(name="Beat", func="trivia.tasks.beat")
    assert "was changed successfully" in save(opened(staff, schedule), name="Pulse")
    old = opened(staff, schedule)
    Schedule.objects.update(next_run=timezone.now().replace(year=2040, day=1))
    save(save(old, name="Tick"))
    schedule.refresh_from_db()
    assert (schedule.name, schedule.next_run.year) == ("Tick", 2040)


def test_a_damaged_hidden_field_overwrites_nothing(staff):
    page = save(opened(staff, QuestionFactory()), _seen="\0?", _ticket="\0", correct="Mine")
    assert (STALE in page, page.fields["correct"]) == (True, "Mine")
