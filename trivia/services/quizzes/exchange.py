"""Copying questions from the bank into a quiz, and from a quiz to the bank."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext_noop

from trivia.models import Category, Question, Quiz, QuizQuestion, User
from trivia.rules.errors import BadInput, NotAllowed
from trivia.rules.kinds.choice import Choice
from trivia.rules.questions import DEFAULT_VALUE
from trivia.services import bank, games
from trivia.services.bank import questions
from trivia.services.quizzes import editing

MAX_SEARCH_WORDS = 10


def _available(user: User) -> QuerySet[Question]:
    """Return the questions a player may copy. A copy shows its answer, so none is still in play."""
    return Question.objects.playable().exclude(pk__in=bank.questions_in_play(user))


def search(
    user: User, words: str, category: Category | None, difficulty: str
) -> QuerySet[Question]:
    found = _available(user).select_related("category").order_by("-pk")
    for word in words.split()[:MAX_SEARCH_WORDS]:
        found = found.filter(Q(text__icontains=word) | Q(correct__icontains=word))
    if category:
        found = found.filter(category=category)
    return found.filter(difficulty=difficulty) if difficulty else found


@transaction.atomic
def copy_chosen(user: User, quiz: Quiz, ids: Iterable[int], now: datetime) -> int:
    """Copy the chosen questions that the quiz does not have yet, and return how many."""
    games.lock_player(quiz.owner)
    have = _texts_and_answers(quiz)
    chosen = _available(user).filter(pk__in=list(ids)).order_by("-pk")
    return _copy(quiz, [q for q in chosen if (q.text, q.correct) not in have], now, "")


def copy_random(
    user: User,
    quiz: Quiz,
    now: datetime,
    *,
    count: int,
    category: Category | None,
    difficulty: str,
    idempotency_key: str,
) -> int:
    have = _texts_and_answers(quiz)
    never = bank.questions_in_play(user)
    ids = bank.draw(None, count + len(have), category, difficulty, never=never, needed=count)
    drawn = Question.objects.playable().in_bulk(ids)
    new = [q for each in ids if (q := drawn.get(each)) and (q.text, q.correct) not in have]
    if not new:
        raise BadInput(gettext_noop("The bank has no more questions of that kind."))
    return _copy(quiz, new[:count], now, idempotency_key)


def _texts_and_answers(quiz: Quiz) -> set[tuple[str, str]]:
    """A bank question that was turned into another kind still counts as being in the quiz."""
    return {
        (question.text, answer)
        for question in quiz.questions.all()
        for answer in question.as_kind().written().correct
    }


def _copy(quiz: Quiz, originals: list[Question], now: datetime, idempotency_key: str) -> int:
    copies = [QuizQuestion(**question.content()) for question in originals]
    return len(editing.add(quiz, copies, now, idempotency_key=idempotency_key))


def check_offer(question: QuizQuestion) -> None:
    if question.kind != Choice.name:
        raise NotAllowed(gettext_noop("The bank takes only questions with one right choice."))
    if question.clip:
        raise NotAllowed(gettext_noop("The bank takes no clips."))


def offer(
    author: User, question: QuizQuestion, *, category: Category | None, difficulty: str
) -> Question:
    """Submit a copy of a quiz's question to the bank. The quiz keeps the original."""
    check_offer(question)
    copy = Question(**question.content(), difficulty=difficulty)
    copy.value = DEFAULT_VALUE  # A custom point value would skew the site's leaderboards.
    if category:
        copy.category = category
    return questions.submit(author, copy)
