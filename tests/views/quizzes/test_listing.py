from urllib.parse import urlencode

import pytest

from tests.support.playing import get
from tests.views.quizzes.making import new_quiz
from trivia.models import Quiz, QuizQuestion


def titles(page):
    return sorted(quiz.title for quiz in Quiz.objects.all() if quiz.key in page.html)


def search(client, words):
    return get(client, "/quizzes/?" + urlencode({"q": words}))


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("éCOLE", ["École"]),
        ("ecole", ["École"]),
        ("история", ["ИСТОРИЯ"]),
        ("москва", ["École"]),
        ("SECRET", ["ИСТОРИЯ"]),
        ("история secret", ["ИСТОРИЯ"]),
        ("école secret", []),
        ("(москва", ["École"]),
        ("%", []),
    ],
)
def test_search_reads_titles_and_questions(owner, stranger, words, found):
    new_quiz(owner, 1, "École")
    QuizQuestion.objects.update(text="Where (МОСКВА)?")
    new_quiz(owner, 2, "ИСТОРИЯ")
    new_quiz(stranger, 1, "Another école")
    page = search(owner, words)
    assert titles(page) == found
    assert ("No quiz matches" in page) == (not found)


def test_a_bad_search_is_named(owner):
    assert "at most 100 characters" in search(owner, "x" * 101)
    assert "at most 120 characters" in get(owner, "/quizzes/?folder=" + "x" * 121)


def test_a_short_list_shows_no_search_or_folders(owner):
    Quiz.objects.bulk_create(Quiz(owner=owner.user, title="Old") for _ in range(4))
    page = get(owner, "/quizzes/")
    assert "q" not in page.fields
    assert "All (" not in page
    new_quiz(owner)
    assert "q" in page.reload().fields


def test_folders_filter_the_list_and_take_new_quizzes(owner, stranger):
    new_quiz(stranger).follow("Folder").press("Save", folder="Theirs")
    new_quiz(owner, title="Loose")
    new_quiz(owner, title="One").follow("Folder").press("Save", folder="Année 7 & <8>")
    form = new_quiz(owner, title="Two").follow("Folder")
    assert '<option value="Année 7 &amp; &lt;8&gt;">' in form.html
    assert "Theirs" not in form.html
    two = form.press("Save", folder=" ANNÉE  7 & <8>")
    folder = get(owner, "/quizzes/").follow("Année 7 & <8> (2)")
    folder.press("New quiz", title="Three")
    two.press("Copy")
    assert titles(folder.reload()) == ["Copy of Two", "One", "Three", "Two"]
    form.press("Save", folder="")
    assert "Two" not in titles(folder.reload())
    assert "at most 120 characters" in form.press("Save", folder="x" * 121)


def test_the_list_takes_a_fixed_number_of_queries(owner, stranger, django_assert_max_num_queries):
    quizzes = [Quiz(owner=stranger.user, title="Old", folder=f"F{n}") for n in range(30)]
    owner.user.shared_quizzes.set(Quiz.objects.bulk_create(quizzes))
    with django_assert_max_num_queries(14):
        assert search(owner, "a b c d e f g h i j k l m n o p").status == 200
    with django_assert_max_num_queries(10):
        assert "F29 (1)" in get(owner, "/quizzes/")
