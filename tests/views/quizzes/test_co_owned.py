import pytest

from tests.conftest import signed_in
from tests.factories import UserFactory
from tests.support.playing import get, post, start
from tests.views.quizzes.making import new_quiz, texts, typed
from trivia.models import Question, Quiz, Room
from trivia.services import bank
from trivia.services.accounts import accounts


@pytest.fixture
def colleague(db):
    return signed_in(UserFactory(username="Colleague"))


@pytest.fixture
def editor(owner, colleague):
    """The owner's quiz, as its co-owner sees it."""
    url = new_quiz(owner, 1).url
    # One call would add them in any order, and the first inherits the quiz.
    for each in (colleague.user, UserFactory()):
        Quiz.objects.get().co_owners.add(each)
    return get(colleague, url)


def test_it_is_listed_once_for_each(editor, owner, colleague, stranger):
    assert "by Owner 1 question" in get(colleague, "/quizzes/")
    for client, times in ((owner, 1), (colleague, 1), (stranger, 0)):
        for url in ("/quizzes/", "/host/"):
            assert get(client, url).text.count("Tonight") == times


def test_a_co_owner_edits_imports_and_prints(editor):
    editor.press("Add question", **typed())
    editor.follow("Import").press("Preview", text="Q? {=a ~b}").press("Import")
    assert texts() == ["Secret 1?", "Typed?", "Q?"]
    assert editor.follow("Rename").press("Save", title="Ours").heading == "Ours"
    assert "Typed?" in editor.follow("Print")


def test_what_a_co_owner_makes_is_theirs(editor, colleague):
    editor.press("Copy")
    copy = colleague.user.quizzes.get()
    assert (copy.title, copy.co_owners.count()) == ("Copy of Tonight", 0)
    editor.follow("Edit").follow("Offer").press("Offer")
    assert Question.objects.get().author == colleague.user
    post(colleague, "/host/", quiz=Quiz.objects.earliest("pk").key)
    assert Room.objects.get().owner == colleague.user


def test_the_bank_hides_the_answers_that_the_co_owner_has_yet_to_give(editor, colleague, questions):
    start(colleague)
    in_play = Question.objects.filter(pk__in=bank.questions_in_play(colleague.user))
    page = editor.follow("From the bank")
    page.press("Add selected", question=[question.pk for question in in_play])
    page.press("Add random questions", count=12)
    assert len(texts()) == 13 - len(in_play) < 13
    assert not {question.text for question in in_play} & set(texts())


@pytest.mark.parametrize(("label", "ending"), [("Delete", "delete/"), ("Share", "share/")])
def test_only_the_owner_deletes_or_shares(editor, colleague, label, ending):
    assert label not in dict(editor.links)
    url = editor.url + ending
    assert get(colleague, url).status == post(colleague, url, link="on").status == 403
    assert Quiz.objects.get().share_key is None


def test_a_former_co_owner_is_a_stranger(editor):
    Quiz.objects.get().co_owners.clear()
    assert editor.reload().status == editor.press("Add question", **typed()).status == 404


def test_the_quiz_passes_to_its_co_owner_with_its_owners_account(editor, owner):
    accounts.withdraw(owner.user)
    assert editor.reload().follow("Delete").status == 200
