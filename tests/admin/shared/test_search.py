import pytest
from axes.models import AccessAttempt
from django.contrib.auth.models import Group

from tests.admin.pages import QUESTIONS
from tests.factories import CategoryFactory, QuestionFactory, UserFactory
from trivia.models import HangmanWord, Product
from trivia.services.hangman import words as hangman_words
from trivia.services.price import products
from trivia.services.stop import words


def found(staff, url, search):
    return len(staff.get(url, {"q": search}).context["cl"].result_list)


@pytest.mark.parametrize("search", ["łódź", "ŁÓDŹ", "ło\u0301dz\u0301"])
def test_every_search_ignores_case_in_any_alphabet(staff, search):
    for name in ("Łódź", "Lublin"):
        QuestionFactory(wrong2=name, category=CategoryFactory(name=name))
        UserFactory(username=name)
        Group.objects.create(name=name)
        products.save(Product(name=name, price=1))
        hangman_words.save(HangmanWord(text=name, category="Cities"))
        words.add(words.category_named("City"), [words.Answer([name])])
        AccessAttempt.objects.create(username=name, failures_since_start=1)
    ours = ("question", "category", "user", "product", "hangmanword", "validanswer")
    for path in (*(f"trivia/{name}" for name in ours), "auth/group", "axes/accessattempt"):
        assert found(staff, f"/admin/{path}/", search) == 1, path


@pytest.mark.parametrize(
    ("search", "count"),
    [
        ("ΟΔΌΣ straße", 1),
        ('"οδός (é+)"', 1),
        ('"(é+) οδός"', 0),
        ("é.", 0),
        ("é[\\^", 0),
        ("οδός nowhere", 0),
        ('"', 0),
    ],
)
def test_a_search_is_words_and_never_a_pattern(staff, search, count):
    QuestionFactory(text="Οδός (É+) Straße?")
    assert found(staff, QUESTIONS, search) == count
