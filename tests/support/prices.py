"""Products, and guess the price as a player plays it."""

from decimal import Decimal

from tests.support.playing import get, post
from trivia.models import PriceGame, Product
from trivia.services.price import products


def add_product(price, tiles="", name="Teapot", **fields):
    fields = {"name": name, "description": "As sold.", "tiles": tiles, **fields}
    product = Product(price=Decimal(price), **fields)
    products.save(product)
    return product


def add_dollar():
    description = "One United States dollar and no cents"
    return add_product(
        "1.00", "910501", "Dollar bill", description=description, drawing="dollar-bill"
    )


def start(client):
    return get(client, "/price/").press("Start")


def put(page, tile, slot):
    button = next(button for button in page.buttons if "slot" in button.data)
    return post(page.client, button.action, **button.data | {"tile": tile, "slot": slot})


def solve(page):
    """Finish the product that is shown, without a wrong guess."""
    board = PriceGame._default_manager.get(key=page.url.split("/")[2]).rounds()[-1].board
    free = {at: digit for at, digit in enumerate(board.tiles) if at not in board.used_tiles}
    for slot, shown in enumerate(board.shown):
        if not shown:
            tile = next(at for at, digit in free.items() if digit == board.price[slot])
            del free[tile]
            page = put(page, tile, slot)
    return page
