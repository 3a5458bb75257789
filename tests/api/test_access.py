"""Who may call what, and what no reply may show."""

import json

import pytest
from django.contrib.auth.models import Permission

from tests.api.calling import HANGMAN, QUESTION, TRIVIA, Bot, at
from tests.factories import QuestionFactory, UserFactory
from trivia.models import Game, Question, User

# Prefix, route, body, the status for its player, and that for another player.
GUARDED = [
    (TRIVIA, "POST game", {"user_name": "Owner", "rounds": 1}, 201, 403),
    (TRIVIA, "GET {game}", {}, 200, 404),
    (TRIVIA, "PUT {game}", {"ans": "x"}, 200, 404),
    (TRIVIA, "POST {game}/clue", {}, 200, 404),
    (TRIVIA, "DELETE {game}/cancel", {}, 200, 404),
    (TRIVIA, "GET {game}/history", {}, 200, 404),
    (TRIVIA, "GET user/Owner/games", {}, 200, 403),
    (TRIVIA, "GET user/Owner/detail", {}, 200, 403),
    (TRIVIA, "POST question", QUESTION, 201, 201),
    (HANGMAN, "POST game", {"user_name": "Owner", "answer": "cat"}, 201, 403),
    (HANGMAN, "GET {game}", {}, 200, 404),
    (HANGMAN, "PUT {game}", {"move": "x"}, 200, 404),
    (HANGMAN, "DELETE {game}/cancel", {}, 200, 404),
    (HANGMAN, "GET {game}/history", {}, 200, 404),
    (HANGMAN, "GET user/Owner/games", {}, 200, 403),
]


@pytest.mark.parametrize("case", GUARDED, ids=lambda case: case[0] + case[1])
def test_each_kind_of_token_gets_its_answer(bot, staff_bot, owner, anyone, questions, case):
    prefix, template, body, allowed, for_another = case

    def route():
        return template.format(game=at(bot.start() if prefix == TRIVIA else bot.guess(answer="a")))

    revoked, banned, with_cookie = Bot.of(owner.user), Bot.named("Banned"), Bot()
    owner.post(f"/accounts/tokens/{owner.user.tokens.latest('pk').pk}/revoke/")
    User.objects.filter(username="Banned").update(is_active=False)
    with_cookie.client.cookies = owner.cookies
    untouched, before = route(), list(Game.objects.values())
    for refused in (anyone, Bot("wröng"), revoked, banned, with_cookie):
        refused.call(prefix, untouched, 401, **body)
    Bot.named("Another").call(prefix, untouched, for_another, **body)
    assert list(Game.objects.values()) == before
    for holder in (bot, staff_bot):
        assert holder.call(prefix, route(), allowed, **body).get("user_name", "Owner") == "Owner"


@pytest.mark.parametrize("is_staff", [True, False])
@pytest.mark.parametrize("has_permissions", [True, False])
def test_acting_for_others_takes_both_staff_and_the_permission(
    bot, questions, settings, is_staff, has_permissions
):
    """A former member of staff may still hold their permissions."""
    settings.TRIVIA_SIGNUP = "closed"
    User.objects.filter(username="Owner").update(wants_leaderboards=False)
    user = UserFactory(is_staff=is_staff)
    codenames = ["change_game", "add_user"] if has_permissions else ["view_game"]
    user.user_permissions.set(Permission.objects.filter(codename__in=codenames))
    requests = [
        (f"GET {at(bot.start())}", {}, 200, 404),
        ("GET user/Owner/games", {}, 200, 403),
        ("GET scores/user/Owner", {}, 200, 403),
        ("POST user", {"user_name": "Ann", "email": "ann@example.org"}, 201, 403),
    ]
    caller = Bot.of(user)
    for route, body, allowed, refused in requests:
        caller.trivia(route, allowed if is_staff and has_permissions else refused, **body)


def test_that_table_has_every_operation_that_needs_a_token(anyone):
    guarded = {
        f"{method.upper()} {path}".replace("game/{key}", "{game}").replace("{name}", "Owner")
        for path, methods in anyone.call("/api/", "GET openapi.json")["paths"].items()
        for method, operation in methods.items()
        if {} not in operation.get("security", [{}])
    }
    assert guarded == {route.replace(" ", f" {prefix}") for prefix, route, *_ in GUARDED}


def test_an_unknown_user_is_noticed_before_ownership(bot):
    for prefix in (TRIVIA, HANGMAN):
        bot.call(prefix, "POST game", 404, user_name="Nobody", rounds=1)
        bot.call(prefix, "GET scores/user/Nobody", 404)
    for listed in ("games", "summary", "detail"):
        bot.trivia(f"GET user/Nobody/{listed}", 404)
    bot.hangman("GET user/Nobody/games", 400)


def test_an_unknown_key_or_one_of_the_other_game_is_not_found(bot, staff_bot, questions):
    for caller in (bot, staff_bot):
        caller.trivia("GET game/nothing", 404)
        caller.trivia(f"DELETE {at(bot.guess(answer='a'))}/cancel", 404)
        caller.hangman(f"PUT {at(bot.start())}", 404, move="a")


def test_no_reply_gives_away_a_secret(bot, anyone, questions, quartz):
    for status in set(Question.Status) - {Question.Status.APPROVED}:
        QuestionFactory(text=f"Secret {status}", status=status, category__name="Secret")
    bot.play("R"), bot.guess("a", answer="a")
    game, gallows = bot.start(50), bot.guess("quart")
    own = [game, gallows, bot.hangman(f"PUT {at(gallows)}", move="q")]
    for call, route in ((bot.trivia, at(game)), (bot.hangman, at(gallows))):
        own += [call(f"GET {path}") for path in (route, f"{route}/history", "user/Owner/games")]
    asked = Question.objects.get(text=game["question"])
    shown = json.dumps(own).replace(json.dumps(game["choices"]), "")
    for secret in (asked.correct, asked.clue1, asked.explanation, "quartz"):
        assert secret not in shown

    shared = ["scores/high_scores", "users/rankings", "scores/user/Owner"]
    public = [anyone.hangman(f"GET {path}") for path in (*shared, "scores")]
    shared += ["user/Owner/summary", "categories", *["question"] * 20]
    public += [anyone.trivia(f"GET {path}") for path in shared]
    while not game["game_over"]:
        public.append(game := bot.answer(game))
    assert game["round"] == len(questions)
    assert "Secret" not in json.dumps(public)
    assert "example.com" not in json.dumps(public)
