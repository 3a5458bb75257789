"""A small site of model-made, fictional data, filled by playing on it.

It has a row of every model, so that a release's record holds every kind of data.
"""

from datetime import timedelta

import time_machine
from django.apps import apps
from django.utils import timezone

from tests.factories import PASSWORD
from tests.releases.sample_site import accounts, bank, groups, quizzes, rooms, solo_games
from trivia.models import Game, Room
from trivia.services.accounts import tokens

# The models that need no row, each with its reason.
MAY_BE_EMPTY = {
    "Tally": "A rate limit's counter soon expires, and a backup leaves it out.",
}


def fill():
    """Returns what a test needs in order to use the site again."""
    now = timezone.now()
    with time_machine.travel(now - timedelta(days=3), tick=False) as clock:
        bank.add_content()
        people = accounts.add()
        host, colleague, admin = (people[name] for name in ("Host 1", "Host 2", "Admin 1"))
        plain_quiz, full_quiz = quizzes.add_plain(host), quizzes.add_full(host, colleague)
        group = groups.add(host, colleague)
        solo_games.earn_a_review(people["Player 1"])
        groups.set_homework(host, group, full_quiz, people["Player 2"])
        rooms.play_every_kind(host, group, full_quiz, clock)
        rooms.play_in_teams(colleague, group, clock)
        rooms.play_pub_quiz(host, group, clock)
        groups.publish_league(host, group)

        # Much of what follows is left unfinished, so it happens in the last moments.
        clock.move_to(now - timedelta(seconds=15))
        phones = {"Voter": rooms.open_party(host, clock)}
        clock.move_to(now)
        guest = solo_games.play_each(people, plain_quiz)
        screens = rooms.play_to_last_reveal(host, plain_quiz)
        unfinished_code = groups.begin_homework(host, group, plain_quiz)
        phones["Table"] = rooms.open_pub_quiz(host, plain_quiz)
        rooms.open_room(host, plain_quiz)
        bank.contribute(people["Player 1"])
        bank.add_other_languages()
        accounts.set_up_site(admin)
        accounts.sign_in_elsewhere(people)

    browsers = people | {"Guest": guest} | {name: page.client for name, page in screens.items()}
    return {
        "players": [*people, "Guest"],
        "screens": {name: page.url for name, page in screens.items()},
        "cookies": {name: _cookies(browser) for name, browser in browsers.items()},
        "phones": {
            name: {"url": page.url, "cookies": _cookies(page.client)}
            for name, page in phones.items()
        },
        "now": now.isoformat(),
        "password": PASSWORD,
        "token": tokens.create(people["Player 2"].user, "Token 1"),
        "picture": f"/pictures/{plain_quiz.questions.first().picture.name}",
        "pin": Room.objects.latest("pk").pin,
        "full_quiz": full_quiz.key,
        "unfinished_code": unfinished_code,
        "games": [
            {
                "player": game.user.username,
                "kind": game.kind,
                "key": game.key,
                "url": game.get_absolute_url(),
                "over": game.game_over,
                "score": game.score,
            }
            for game in Game.objects.filter(user__is_guest=False).order_by("pk")
        ],
    }


def empty_models():
    """The names of the models, and many-to-many tables, that should have a row and have none."""
    models = apps.get_app_config("trivia").get_models(include_auto_created=True)
    empty = {model.__name__ for model in models if not model._base_manager.exists()}
    return sorted(empty - MAY_BE_EMPTY.keys())


def _cookies(browser):
    return {cookie.key: cookie.value for cookie in browser.cookies.values()}
