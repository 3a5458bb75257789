"""The stateless scoring protocol, called as a front end calls it."""

import json
from copy import deepcopy
from itertools import product

import pytest
from django.test import Client
from hypothesis import HealthCheck, given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st

from tests.support.prices import add_dollar, add_product
from trivia.models import Game, Product, Standing, User
from trivia.services.price import products

WHO = {
    "game": {"id": "fair", "state": "active", "configuration": {}, "extra": [1.5, None]},
    "player": {"id": "p-17", "username": "Quiet Ötter", "avatar": {"body": 2}, "team": "\0"},
}
PRICES = ["1.00", "0.56", "11.21", "305.03", "9999.99"]
NUMBER, DECIMAL = {"format": "number"}, {"format": "decimal"}
DOLLAR = {
    "id": 0,
    "version": "1",
    "pointsAvailable": 100,
    "name": "Dollar bill",
    "description": "One United States dollar and no cents",
    "guess": [],
    "choices": [9, 1, 0, 5, 0, 1],
    "answers": [NUMBER, DECIMAL, NUMBER, NUMBER],
    "image": "/static/products/dollar-bill.svg",
}
G, C, MISSING = "guess", "correct", object()
MARKS = {"C": "CORRECT", "W": "WRONG", "P": "PENDING"}
few = hypothesis_settings(
    max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture]
)


@pytest.fixture(autouse=True)
def _products(db, settings):
    settings.TRIVIA_SERVER_NAME = "NYC"
    add_dollar()
    add_product(PRICES[1], "650123")
    for price in PRICES[2:]:
        add_product(price)


def call(route, body, **headers):
    body = body if isinstance(body, bytes) else json.dumps(body)
    client = Client(enforce_csrf_checks=True)
    return client.post(f"/game/{route}", body, "application/json", headers=headers)


def score(status, *totals):
    totals = dict(zip(("score", "right", "wrong", "award"), totals, strict=True))
    return {"status": status, "scoringServer": "NYC", **totals}


def move(last=None, **round):
    """The last reply sent back with a move in it: by default, a right first one."""
    last = last or WHO | {"score": score("START", 40, 7, 2, 0), "currentRound": DOLLAR}
    round = {"guess": [1, ".", "", ""], "choices": [9, G, 0, 5, 0, 1], **round}
    return deepcopy(last | {"currentRound": last["currentRound"] | round})


def changed(path, value):
    body = parent = move()
    *parents, name = path.split(".")
    for each in parents:
        parent = parent[each]
    parent[name] = value
    if value is MISSING:
        del parent[name]
    return body


def refusal(reply):
    assert reply.status_code == 400
    assert list(reply.json()) == ["message"]
    return reply.json()["message"]


def test_the_four_guess_round_field_for_field():
    reply = call("join", WHO)
    assert reply.json() == WHO | {"score": score("START", 0, 0, 0, 0), "currentRound": DOLLAR}
    first = {"guess": [1, ".", "", ""], "choices": [9, C, 0, 5, 0, 1]}
    third = {"guess": [1, ".", 0, ""], "choices": [9, C, C, 5, 0, 1], "pointsAvailable": 95}
    following = {"id": 1, "name": "Teapot", "description": "As sold."}
    following |= {"choices": [6, 5, 0, 1, 2, 3], "image": "/static/icons/price.svg"}
    for guess, choices, marks, totals, round in [
        ([1, ".", "", ""], [9, G, 0, 5, 0, 1], "CCPP", ("CORRECT_GUESS", 0, 1, 0, 0), first),
        (
            [1, ".", 5, ""],
            [9, C, 0, G, 0, 1],
            "CCWP",
            ("BAD_GUESS", 0, 1, 1, 0),
            first | {"pointsAvailable": 95},
        ),
        ([1, ".", 0, ""], [9, C, G, 5, 0, 1], "CCCP", ("CORRECT_GUESS", 0, 2, 1, 0), third),
        ([1, ".", 0, 0], [9, C, C, 5, G, 1], "CCCC", ("COMPLETED_ROUND", 95, 3, 1, 95), following),
    ]:
        reply = call("score", move(reply.json(), guess=guess, choices=choices))
        result = {"guessResult": {"submittedGuess": guess, "answer": [MARKS[m] for m in marks]}}
        expected = {"score": score(*totals), "currentRound": DOLLAR | round | result}
        assert (reply.status_code, reply.json()) == (200, WHO | expected)
        assert not reply.cookies
    assert not any(model.objects.exists() for model in (User, Game, Standing))


@few
@given(st.randoms(use_true_random=True), st.sampled_from([0, 0.4, 0.85]))
def test_random_rounds_add_up_finish_and_wrap(rng, carelessness):
    last = call("join", WHO).json()
    total = right = wrong = 0
    for number, price in enumerate(PRICES):
        round, points = last["currentRound"], 100
        assert (round["id"], round["guess"], round["pointsAvailable"]) == (number, [], 100)
        assert round["answers"] == [DECIMAL if c == "." else NUMBER for c in price]
        while (round := last["currentRound"])["id"] == number:
            guess = list(round["guess"]) or ["." if c == "." else "" for c in price]
            choices = list(round["choices"])
            slot = rng.choice([at for at, entry in enumerate(guess) if entry == ""])
            wanted = range(10) if rng.random() < carelessness else [int(price[slot])]
            tile = rng.choice([at for at, digit in enumerate(choices) if digit in wanted])
            guess[slot], choices[tile] = choices[tile], G
            last = call("score", move(last, guess=guess, choices=choices)).json()

            status, award, after = "CORRECT_GUESS", 0, last["currentRound"]
            if str(guess[slot]) != price[slot]:
                status, wrong, points = "BAD_GUESS", wrong + 1, max(1, points - 5)
                assert after["choices"] == round["choices"]
                assert (after["guess"][slot], after["guessResult"]["answer"][slot]) == ("", "WRONG")
            elif "" in guess:
                right += 1
                assert (after["guess"], after["choices"][tile]) == (guess, C)
            else:
                status, award, right, total = "COMPLETED_ROUND", points, right + 1, total + points
            assert last["score"] == score(status, total, right, wrong, award)
            assert after["pointsAvailable"] == (100 if award else points)
    assert last["currentRound"]["id"] == 0


def test_no_claim_of_earlier_digits_finishes_a_round_with_a_wrong_price():
    completed = set()
    for digits in product((0, 5, 6, 1), repeat=3):
        for played in digits:
            choices = [G if d == played else C if d in digits else d for d in (6, 5, 0, 1, 2, 3)]
            guess = [digits[0], ".", *digits[1:]]
            reply = call("score", move(id=1, guess=guess, choices=choices))
            if reply.status_code != 200:
                assert "currentRound.guess" in refusal(reply)
            elif reply.json()["score"]["status"] == "COMPLETED_ROUND":
                completed.add(digits)
            else:
                assert reply.json()["score"] == score("BAD_GUESS", 40, 7, 3, 0)
    assert completed == {(0, 5, 6)}


@pytest.mark.parametrize(
    ("guess", "choices", "why"),
    [
        ([9, ".", 0, 0], [C, 1, C, 5, G, 1], "correct earlier is wrong"),
        ([9, ".", 5, ""], [C, 1, 0, G, 0, 1], "more than one"),
        ([1, ".", 0, 0], [9, G, 0, 5, 0, 1], "digits must be those"),
    ],
)
def test_a_false_account_of_the_round_is_refused(guess, choices, why):
    assert why in refusal(call("score", move(guess=guess, choices=choices)))


MALFORMED = {
    "game": [MISSING, None, []],
    "game.id": [MISSING, None, "", {}],
    "player": [MISSING, "p"],
    "player.id": [MISSING, True],
    "score": [MISSING, 0],
    "score.score": [MISSING, "1", -1, 10**30],
    "score.right": [None, 1.5],
    "score.wrong": [True],
    "score.award": ["0"],
    "currentRound": [MISSING, []],
    "currentRound.id": [MISSING, len(PRICES), -1, 10**30, "zero"],
    "currentRound.version": [MISSING, None],
    "currentRound.pointsAvailable": [MISSING, 0, 101, "100", True],
    "currentRound.guess": [
        *(MISSING, "1.00", [], [1, ".", ""], [1, ".", "", "", ""], [1, "", "", ""]),
        *([entry, ".", "", ""] for entry in ("", 5, 10, -1, True, None, [1], {}, ".")),
    ],
    "currentRound.choices": [
        *(MISSING, {}, [], [9, G], [9, 1, 0, 5, 0, 1]),
        *([entry, G, 0, 5, 0, 1] for entry in (G, 8, None, [9], {}, "%s")),
    ],
}


@pytest.mark.parametrize("path", MALFORMED)
def test_a_malformed_field_is_named(path):
    for value in MALFORMED[path]:
        for route in ("score", "join") if path.startswith(tuple(WHO)) else ("score",):
            assert refusal(call(route, changed(path, value))).startswith(f"{path}:"), value


@pytest.mark.parametrize("route", ["join", "score"])
def test_a_body_that_is_not_a_small_json_object_is_refused(route):
    for body in (b"", b"{", b"[]", b"null", b"\xff", b'{"a": NaN}', b"[" * 60_000, b"9" * 9000):
        assert refusal(call(route, body)).startswith("body:")
    full = json.dumps(move()).encode().ljust(64 * 1024)
    assert call(route, full).status_code == 200
    assert "64 KB" in refusal(call(route, full + b" "))
    assert "64 KB" in refusal(call(route, full * 50))


def test_only_the_two_ids_are_required():
    who = {"game": {"id": 1}, "player": {"id": "\ud800"}}
    for route in ("join", "score"):
        assert call(route, move() | who | {"other": 1}).json().items() >= who.items()


@pytest.mark.parametrize(
    ("edit", "fresh"),
    [
        ({"price": 1.5}, {"version": "2"}),
        ({"tiles": "100234"}, {"version": "2", "choices": [1, 0, 0, 2, 3, 4]}),
        ({"is_active": False}, {"id": 1, "version": "1"}),
    ],
)
def test_an_old_version_or_a_withdrawn_product_starts_afresh(edit, fresh):
    dollar = Product.objects.get(number=0)
    vars(dollar).update(edit)
    products.save(dollar)
    reply = call("score", move(pointsAvailable=50, guess=[1, 2, ".", "", ""])).json()
    assert reply["score"] == score("START", 40, 7, 2, 0)
    assert reply["currentRound"].items() >= (fresh | {"guess": [], "pointsAvailable": 100}).items()
    assert "guessResult" not in reply["currentRound"]


def test_withdrawn_products_are_skipped_until_none_is_left():
    last = move(guess=[1, ".", 0, 0], choices=[9, C, C, 5, G, 1])
    for number, following in ((1, 2), (2, 3), (3, 4), (4, 0)):
        Product.objects.filter(number=number).update(is_active=False)
        products.catalogue.mark_changed()
        assert call("score", last).json()["currentRound"]["id"] == following
    Product.objects.update(is_active=False)
    products.catalogue.mark_changed()
    assert call("join", WHO).status_code == call("score", last).status_code == 503


@pytest.mark.parametrize("route", ["join", "score"])
def test_a_token_is_needed_once_one_is_set(route, settings):
    settings.TRIVIA_PRICE_TOKEN = "sesame"
    assert call(route, move()).status_code == 401
    for header in ("sesame", "Bearer ", "Bearer sesamé", "Basic sesame"):
        assert call(route, move(), Authorization=header).status_code == 401
    assert call(route, move(), Authorization="Bearer sesame").status_code == 200
    assert Client().get(f"/game/{route}").status_code == 405
