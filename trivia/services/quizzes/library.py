"""Making, copying and deleting whole quizzes."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from trivia.models import Quiz, QuizQuestion, User
from trivia.rules import quizzes as rules
from trivia.rules.errors import NotAllowed, NotFound
from trivia.rules.text import name_key
from trivia.services import games
from trivia.services.accounts import hosts
from trivia.services.quizzes import editing, folders
from trivia.services.site import idempotency


def find(user: User, key: str) -> Quiz:
    try:
        return Quiz.objects.run_by(user).get(key=key)
    except Quiz.DoesNotExist:
        raise NotFound(gettext_noop("There is no such quiz.")) from None


def find_host(name: str) -> User:
    try:
        owner = User.objects.get_by_natural_key(name)
    except User.DoesNotExist:
        raise NotFound(gettext_noop("There is no player named “%(name)s”."), name=name) from None
    if not hosts.may_host(owner):
        raise NotAllowed(gettext_noop("“%(name)s” may not have quizzes on this site."), name=name)
    return owner


def titled(owner: User, title: str) -> Quiz | None:
    """The owner's quiz with that title. Case and spacing matter only if several match."""
    alike = [quiz for quiz in owner.quizzes.all() if name_key(quiz.title) == name_key(title)]
    found = [quiz for quiz in alike if quiz.title == title] or alike
    if len(found) > 1:
        raise NotAllowed(
            gettext_noop("%(name)s has %(count)d quizzes titled “%(title)s”. Rename all but one."),
            name=owner.username,
            count=len(found),
            title=title,
        )
    return found[0] if found else None


@transaction.atomic
def create(owner: User, *, title: str, folder: str = "", idempotency_key: str = "") -> Quiz:
    games.lock_player(owner)
    key = idempotency.row_key(owner, idempotency_key, "quiz", title, folder)
    if sent_before := owner.quizzes.filter(key=key).first():
        return sent_before
    if owner.quizzes.count() >= rules.MAX_QUIZZES:
        raise NotAllowed(
            gettext_noop("You can keep %(limit)d quizzes. Delete one to make room."),
            limit=rules.MAX_QUIZZES,
        )
    return owner.quizzes.create(key=key, title=title, folder=folders.spelling(owner, folder))


@transaction.atomic
def copy(quiz: Quiz, new_owner: User, now: datetime, *, idempotency_key: str = "") -> Quiz:
    """Make a copy that has no co-owners and no link, within the new owner's limits."""
    # Only someone who also has the original gets "Copy of" in the title, and the same folder.
    title, folder = quiz.title, ""
    if Quiz.objects.run_by(new_owner).filter(pk=quiz.pk).exists():
        title, folder = (_("Copy of %s") % quiz.title)[: rules.MAX_TITLE], quiz.folder
    new = create(new_owner, title=title, folder=folder, idempotency_key=idempotency_key)
    questions: list[QuizQuestion] = list(quiz.questions.all())
    for question in questions:
        question.pk = None
    editing.add(new, questions, now, idempotency_key=idempotency_key)
    return new


@transaction.atomic
def delete(quiz: Quiz) -> None:
    """Delete the quiz. Its rooms and assignments stay, because they hold their own copies."""
    games.lock_player(quiz.owner)  # Every edit holds this lock, so none can add a question now.
    quiz.delete()
