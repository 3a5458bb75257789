"""Finding, making and deleting whole groups."""

from django.utils.translation import gettext_noop

from trivia.models import Group, User
from trivia.rules.errors import NotFound


def find(user: User, key: str) -> Group:
    try:
        return Group.objects.run_by(user).get(key=key)
    except Group.DoesNotExist:
        raise NotFound(gettext_noop("There is no such group.")) from None
