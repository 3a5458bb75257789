from django.contrib.auth.models import Permission
from django.utils import timezone

from tests.conftest import signed_in
from tests.factories import UserFactory
from tests.support.playing import post
from trivia.models import TriviaGame
from trivia.services.clues import play

QUESTIONS = "/admin/trivia/question/"


def act(client, url, action, rows, **extra):
    data = {"action": action, "_selected_action": [row.pk for row in rows], **extra}
    return client.post(url, data, follow=True)


def question_form(category, **fields):
    return {
        "text": "Which?",
        "correct": "This",
        "wrong1": "That",
        "category": category.pk,
        "difficulty": "easy",
        "value": 5,
        "status": "approved",
        **fields,
    }


def play_game(user, rounds=1, answered=1):
    game = play.start(user, timezone.now(), rounds=rounds)
    for _ in range(answered):
        turn = TriviaGame.objects.get(pk=game.pk).current_turn
        play.answer(user, game.key, timezone.now(), round=turn.round, choice=turn.card.answer)
    return TriviaGame.objects.get(pk=game.pk)


def staff_with(*codenames):
    """The browser of a member of staff who was given these permissions, and is no superuser."""
    user = UserFactory(is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    return signed_in(user)


def save(page, **typed):
    """Press Save on an add or change page."""
    return post(page.client, page.url, **page.fields | typed)
