"""What all operations have in common: errors, lists and the OpenAPI document."""

import re
from pathlib import Path

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.api.calling import HANGMAN, TRIVIA, Bot, at, choice, named_field
from tests.factories import QuestionFactory

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "developers" / "api.md"
SHARED_LISTS = ["{game}/history", "user/Owner/games", "scores/high_scores", "users/rankings"]
LISTS = {
    TRIVIA: [*SHARED_LISTS, "user/Owner/summary", "user/Owner/detail", "categories"],
    HANGMAN: [*SHARED_LISTS, "scores", "scores/user/Owner"],
}
BAD_BODIES = {
    "none": b"",
    "cut short": b'{"user_name": ',
    "a form": b"user_name=Ann",
    "a list": b"[]",
    "null": b"null",
    "not UTF-8": b"\xff\xfe",
    "NaN": b'{"user_name": NaN}',
    "deep": b"[" * 50_000,
    "long": b" " * 100_000,
    "too long for Django": b" " * 20_000_000,
}


@pytest.mark.parametrize("name", BAD_BODIES)
def test_a_body_that_cannot_be_read_is_400(anyone, name):
    response = anyone.client.post(f"{TRIVIA}user", BAD_BODIES[name], "application/json")
    assert (response.status_code, named_field(response.json())) == (400, "body")


def test_mistakes_in_the_address_or_method_get_json_too(anyone):
    anyone.trivia("GET categories/", 404)
    anyone.trivia("POST nothing", 404)
    anyone.trivia("GET scores/user/\0", 400)
    anyone.trivia("GET categories", 400, **{f"x{number}": 1 for number in range(20_000)})
    anyone.trivia("GET user", 405)
    assert set(anyone.send(TRIVIA, "PUT question")["Allow"].split(", ")) == {"GET", "POST"}
    assert anyone.send(TRIVIA, "POST game")["WWW-Authenticate"] == "Bearer"


def test_the_addresses_beside_the_operations_answer_mistakes_in_json():
    strict = Client(enforce_csrf_checks=True)
    for path, status in (("/api/", 404), ("/api/docs", 405), ("/api/openapi.json", 405)):
        response = strict.post(path)
        assert (response.status_code, list(response.json())) == (status, ["message"])
    assert "/api/docs" in strict.get("/api/").json()["message"]


@pytest.mark.parametrize(
    ("prefix", "options", "other_options"),
    [(TRIVIA, {"rounds": 2}, {"rounds": 3}), (HANGMAN, {"answer": "cat"}, {"answer": "dog"})],
)
def test_a_start_that_repeats_its_ticket_gets_the_same_game(bot, prefix, options, other_options):
    QuestionFactory.create_batch(3)

    def start(player, ticket, options):
        return player.call(
            prefix, "POST game", 201, user_name=player.name, ticket=ticket, **options
        )

    first = start(bot, "a", options)
    assert start(bot, "a", options) == first
    others = [
        start(bot, "b", options),
        start(bot, "a", other_options),
        start(bot, None, options),
        start(bot, None, options),
        start(Bot.named("Bo"), "a", options),
    ]
    assert len({at(game) for game in [first, *others]}) == 6
    assert bot.call(prefix, "GET user/Owner/games")["count"] == 5


def test_an_optional_field_may_be_null(bot):
    game = bot.hangman("POST game", 201, user_name="Owner", answer="a", attempts=None)
    assert game["attempts"] == 6


def grow(bot, size):
    """Lengthen every list, and return each one's prefix and route."""
    for number in range(size):
        QuestionFactory.create_batch(2, category__name=f"Topic {size} {number}")
        for player in (bot, Bot.named(f"Player {size} {number}")):
            player.play("R W"), player.guess("a", answer="a")
        bot.answer(bot.start()), bot.guess("x", answer="a")
    games = {TRIVIA: bot.play("R " * size), HANGMAN: bot.guess("bcdef"[:size], answer="a")}
    return [
        (prefix, f"GET {path.format(game=at(games[prefix]))}")
        for prefix, paths in LISTS.items()
        for path in paths
    ]


def test_every_list_takes_limit_and_offset(bot):
    for prefix, route in grow(bot, 3):
        whole = bot.call(prefix, route, limit=1000)
        assert whole["count"] == len(whole["items"]) >= 3
        assert bot.call(prefix, route, limit=1, offset=1) == whole | {"items": whole["items"][1:2]}
        assert bot.call(prefix, route, offset=99) == whole | {"items": []}
        for field, value in (("limit", 1001), ("limit", "x"), ("offset", -1), ("offset", 10**30)):
            assert named_field(bot.call(prefix, route, 400, **{field: value})) == field


def test_a_list_gives_a_hundred_items_unless_asked(bot):
    for _ in range(101):
        bot.guess(answer="a")
    games = bot.hangman("GET user/Owner/games")
    assert (len(games["items"]), games["count"]) == (100, 101)


def test_no_list_or_turn_takes_more_queries_as_it_grows(bot):
    def count(prefix, route, **fields):
        with CaptureQueriesContext(connection) as queries:
            bot.call(prefix, route, **fields)
        return len(queries)

    def counts(size):
        lists, game = grow(bot, size), bot.start(size + 1)
        return [count(*each) for each in lists], count(TRIVIA, f"PUT {at(game)}", ans=choice(game))

    assert counts(1) == counts(5)


@pytest.fixture
def operations(anyone):
    return {
        operation["operationId"]: operation | {"route": f"{method.upper()} {path}"}
        for path, methods in anyone.call("/api/", "GET openapi.json")["paths"].items()
        for method, operation in methods.items()
    }


def test_the_manual_and_the_openapi_document_list_the_same_thirty_operations(operations):
    rows = re.findall(
        r"^\| `(\w+)`[^|]*\| `([A-Z]+ [^`]+)`", MANUAL.read_text("utf-8"), re.MULTILINE
    )
    routes = [(name, re.sub(r"/api/\w+/v1/", "", op["route"])) for name, op in operations.items()]
    assert (sorted(rows), len(rows)) == (sorted(routes), 30)


def test_the_document_offers_the_token_where_it_is_optional(operations):
    """The try-it page sends a token only where it is offered. Staff need it to create users."""
    optional = {name for name, each in operations.items() if {} in each.get("security", [])}
    assert optional == {
        *("create_user", "hangman_create_user", "get_question", "answer_question"),
        # A site may keep its scores to those who are signed in.
        *("get_user_trivia_game_summary", "get_user_score", "get_high_scores", "get_rankings"),
        *("get_scores", "get_user_scores", "hangman_get_high_scores", "get_user_rankings"),
    }
