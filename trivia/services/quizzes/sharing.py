"""The link that gives a colleague their own copy of a quiz."""

from django.utils.translation import gettext_noop

from trivia.models import Quiz
from trivia.models.games import new_key
from trivia.rules.errors import NotFound


def turn_on(quiz: Quiz) -> None:
    """A link that is on already stays as it is, because it may have been sent."""
    Quiz.objects.filter(pk=quiz.pk, share_key=None).update(share_key=new_key())


def turn_off(quiz: Quiz) -> None:
    Quiz.objects.filter(pk=quiz.pk).update(share_key=None)


def find(share_key: str) -> Quiz:
    try:
        return Quiz.objects.select_related("owner").get(share_key=share_key, owner__is_active=True)
    except Quiz.DoesNotExist:
        raise NotFound(
            gettext_noop("This link gives no quiz. Its owner may have turned it off.")
        ) from None
