import re
from datetime import timedelta

import pytest
from django.contrib.staticfiles import finders
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.factories import PASSWORD
from tests.support.playing import get, my_data, post, sign_in, sign_up
from tests.support.prices import add_dollar, add_product, put, solve, start
from tests.support.racing import press_at_once
from tests.support.words import board
from trivia.models import PriceGame, Product, Standing
from trivia.rules.price import tiles_fit
from trivia.services.price import products

GAMES = PriceGame._default_manager
TILES = "7391482"


@pytest.fixture
def teapot(db):
    """Tile 0 is a decoy. Tiles 4, 5, 1 and 2 spell the price."""
    add_dollar()
    return add_product("48.39", TILES)


def finish(client, wrong=0):
    page = start(client)
    for _ in range(wrong):
        page = put(page, 0, 0)
    return solve(page)


def test_right_and_wrong_guesses_lead_to_a_result(owner, teapot):
    page = put(start(owner), 2, 4)
    assert "The 9 stays" in page
    assert re.search(r'name="tile" value="2" disabled', page.html)
    page = put(page, 0, 0).reload()
    assert all(text in page for text in ("No 7 there", "available: 95", "1 right, 1 wrong"))
    page = solve(page)
    assert "Game over 95 points in total 4 right, 1 wrong" in page
    assert "Teapot $48.39 1 wrong guess +95" in page
    assert page.url in get(owner, "/history/").html
    assert "Points available: 100" in page.press("Play again")


def test_a_game_is_ten_different_products_and_never_the_first(owner):
    products.load_starter()
    draws = {tuple(o["number"] for o in GAMES.latest("pk").offers) for _ in "123" if start(owner)}
    assert len(draws) == 3
    assert all(len(set(draw) - {0}) == len(draw) == 10 for draw in draws)
    page = start(owner)
    for number, offer in enumerate(GAMES.latest("pk").offers):
        assert f"Product {number + 1} of 10 Score {number * 100}" in page
        page = solve(page)
        assert f"${offer['price']}" in page
    assert "1000 points in total" in page


def test_without_a_product_to_draw_the_page_says_so(owner):
    add_dollar()
    assert "no products yet" in start(owner)


def test_the_page_is_the_same_whatever_the_unsolved_digits_are(owner, teapot):
    pages = [put(put(start(owner), 2, 4), 0, 0)]
    teapot.price = 12.89
    products.save(teapot)
    pages.append(put(put(start(owner), 2, 4), 0, 0))
    first, second = (re.sub(r'value="\w{64}"', "", p.html.replace(p.url, "")) for p in pages)
    assert first == second
    for url in (pages[0].url, f"{pages[0].url}cancel/", "/", "/history/", "/accounts/data/"):
        assert b"48.39" not in owner.get(url).getvalue()
    assert "$48.39" in solve(pages[0])  # A running game keeps the price that it began with.


def test_a_bad_move_is_explained_and_costs_nothing(owner, teapot):
    page = put(start(owner), 4, 0)
    for tile in ("", 4, 7, -1, 10**30):
        assert "tiles that are left" in put(page, tile, 1)
    for slot in ("", 0, 2, 5, -1):
        assert "empty slots" in put(page, 0, slot)
    assert "whole number" in put(page, "\0", 1)
    assert GAMES.get().guesses == [[4, 0]]


@pytest.mark.django_db(transaction=True)
def test_a_guess_sent_many_times_counts_once(owner, teapot):
    page = start(owner)
    for tile, slot in ((0, 0), (4, 0), (5, 1), (1, 3), (2, 4)):
        replies = press_at_once(owner, page.buttons[-1], copies=4, tile=tile, slot=slot)
        assert {reply.status_code for reply in replies} == {302}
        before, page = page, page.reload()
    assert "95 points in total 4 right, 1 wrong" in put(before, 0, 4)
    assert board(owner, "price") == [["1", "Owner You", "95", "1"]]


def test_only_its_owner_sees_plays_or_cancels_a_game(owner, stranger, visitor, teapot):
    page = start(owner)
    for client in (stranger, visitor):
        assert client.get(page.url).status_code == 404
        for action in ("guess/", "cancel/"):
            assert post(client, page.url + action, move=0, tile=0, slot=0).status == 404
    assert "cancelled" in post(owner, page.link("Cancel game"))
    assert board(owner, "price") == []


def test_the_board_holds_best_games_and_can_be_rebuilt(owner, stranger, visitor, teapot):
    for client, wrong in ((owner, 3), (owner, 1), (owner, 2), (stranger, 0), (visitor, 0)):
        finish(client, wrong)
    start(owner)
    expected = [["1", "Stranger", "100", "0"], ["2", "Owner You", "95", "1"]]
    assert board(owner, "price") == expected
    Standing.objects.update(value=0, figures={})
    call_command("rebuild_standings")
    assert board(owner, "price") == expected


@pytest.mark.parametrize(("join", "name"), [(sign_up, "Ada"), (sign_in, "Owner")])
def test_a_guests_game_reaches_the_board_with_an_account(owner, visitor, teapot, join, name):
    finish(owner, wrong=2)
    finish(visitor)
    join(visitor, name)
    assert board(visitor, "price")[0] == ["1", f"{name} You", "100", "0"]


def test_the_reminder_names_the_product_but_not_its_price(
    owner, teapot, clock, mailoutbox, settings
):
    settings.TRIVIA_SITE_URL = "https://quiz.example.com"
    running, over = start(owner), finish(owner)
    clock.shift(timedelta(hours=2))
    call_command("send_reminders")
    (mail,) = mailoutbox
    assert "Products left: 1\nProduct: Teapot\n" in mail.body
    assert running.url in mail.body
    assert over.url not in mail.body
    assert "48.39" not in mail.body


def test_games_are_in_the_download_and_go_with_the_account(owner, teapot):
    finish(owner, wrong=1)
    (game,) = my_data(owner)["games"]
    assert game["products"] == [{"name": "Teapot", "price": "48.39", "wrong": 1, "points": 95}]
    post(owner, "/accounts/delete/", password=PASSWORD)
    assert not GAMES.exists()


def test_a_guess_takes_no_more_queries_as_history_grows(owner, teapot):
    counts = []
    for _ in range(3):
        page = start(owner)
        with CaptureQueriesContext(connection) as queries:
            solve(page)
        counts.append(len(queries))
    assert counts[2] == counts[1]


def test_the_starter_products(db):
    products.load_starter()
    dollar, *others = offers = [product.offer() for product in Product.objects.order_by("number")]
    assert len({offer.name for offer in offers}) == len(offers) >= 30
    assert [offer.number for offer in offers] == list(range(len(offers)))
    assert (dollar.name, dollar.description) == (
        "Dollar bill",
        "One United States dollar and no cents",
    )
    assert (dollar.price, dollar.tiles, dollar.version) == ("1.00", "910501", 1)
    for offer in offers:
        assert finders.find(f"products/{offer.drawing}.svg")
        assert tiles_fit(offer.tiles, offer.price)
    for offer in others:
        assert re.search(r"[A-Z][a-z]+ 20\d\d, Bureau of Labor Statistics", offer.description)
        assert offer.price not in offer.description


def test_the_dollar_is_left_out_if_it_cannot_be_product_0(db):
    add_product("2.50")
    products.load_starter()
    assert Product.objects.count() > 30
    assert not Product.objects.filter(name="Dollar bill").exists()
