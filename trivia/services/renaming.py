from django.utils.translation import gettext_noop

from trivia.models import Group, Quiz
from trivia.rules.errors import NotAllowed


def rename(thing: Quiz | Group, *, title: str, title_seen: str) -> None:
    same = type(thing)._default_manager.filter(pk=thing.pk, title__in=[title_seen, title])
    if not same.update(title=title):
        raise NotAllowed(
            gettext_noop("Another tab renamed it to “%(title)s”. Save again to replace that."),
            title=thing.title,
        )
