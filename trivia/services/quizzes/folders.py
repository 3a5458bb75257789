"""Folders of quizzes. A folder is only a name, and lasts while a quiz has it."""

from trivia.models import Quiz, User
from trivia.rules.text import fold, name_key, squeeze


def names(user: User) -> list[str]:
    filed = Quiz.objects.run_by(user).exclude(folder="")
    return sorted(set(filed.values_list("folder", flat=True)), key=lambda name: (fold(name), name))


def spelling(user: User, typed: str) -> str:
    """The user's folder with that name, so that case or spacing does not start a second one."""
    if not name_key(typed):
        return ""
    alike = [name for name in names(user) if name_key(name) == name_key(typed)]
    return alike[0] if alike and typed not in alike else squeeze(typed)


def move(user: User, quiz: Quiz, *, folder: str) -> None:
    Quiz.objects.filter(pk=quiz.pk).update(folder=spelling(user, folder))
