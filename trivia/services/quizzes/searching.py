"""Finding quizzes by their words."""

import re
from collections.abc import Sequence

from django.db.models import Exists, OuterRef, Q

from trivia.models import Quiz, QuizQuestion
from trivia.rules.text import fold

MAX_WORDS = 5


def matching(quizzes: Sequence[Quiz], words: str) -> list[Quiz]:
    """The quizzes that have each word in their title, their folder or one of their questions."""
    found = list(quizzes)
    for word in words.split()[:MAX_WORDS]:
        named = {quiz.pk for quiz in found if fold(word) in fold(f"{quiz.title} {quiz.folder}")}
        asking = _with_word_in_a_question(word, [quiz.pk for quiz in found if quiz.pk not in named])
        found = [quiz for quiz in found if quiz.pk in named or quiz.pk in asking]
    return found


def _with_word_in_a_question(word: str, ids: list[int]) -> set[int]:
    # SQLite's LIKE ignores the case of ASCII letters only. Its regular expressions are slower.
    has_word = Q(text__icontains=word) if word.isascii() else Q(text__iregex=re.escape(word))
    questions = QuizQuestion.objects.filter(has_word, quiz=OuterRef("pk"))
    return set(Quiz.objects.filter(Exists(questions), pk__in=ids).values_list("pk", flat=True))
