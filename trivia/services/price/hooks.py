"""The price game's hooks, which the rest of the site calls through `trivia.games`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from trivia.models import Game, PriceGame, Product
from trivia.models.price import Offer
from trivia.rules.kinds.base import Written
from trivia.rules.kinds.price import PARTY_TITLE, Price
from trivia.rules.questions import Card
from trivia.services.chance import rng
from trivia.services.price.play import recount
from trivia.services.price.products import catalogue, load_starter
from trivia.services.price.products import languages_of_game as party_languages

__all__ = [
    "deal_for_party",
    "describe",
    "export",
    "load_starter",
    "party_languages",
    "pictures_in_use",
    "recount",
]


def deal_for_party(count: int) -> list[tuple[None, Card]]:
    # Product 0's description tells its price.
    offers = [offer for offer in catalogue().offers if offer.number]
    return [(None, _card(offer)) for offer in rng.sample(offers, min(count, len(offers)))]


def _card(offer: Offer) -> Card:
    price = Price.from_written(Written((offer.price,), unit="$"), ".")
    drawing = "" if offer.picture else offer.drawing
    return Card(
        offer.name,
        kind=replace(price, description=offer.description, drawing=drawing),
        category=PARTY_TITLE,
        picture=offer.picture,
        picture_alt=offer.name if offer.picture else "",
    )


def describe(game: Game) -> list[str]:
    stored = PriceGame.objects.get(pk=game.pk)
    rounds = stored.rounds()
    return [
        _("Products left: %d") % (len(stored.offers) - len(rounds) + 1),
        _("Product: %s") % rounds[-1].offer.name,
    ]


def export(game: Game) -> dict[str, Any]:
    rounds = PriceGame.objects.get(pk=game.pk).rounds()
    return {
        "products": [
            {
                "name": r.offer.name,
                "price": r.offer.price,
                "wrong": r.wrong,
                "points": r.board.points,
            }
            for r in rounds
            if r.board.is_solved
        ]
    }


def pictures_in_use() -> Iterator[str]:
    yield from Product.objects.values_list("picture", flat=True)
    for offers in PriceGame.objects.values_list("offers", flat=True).iterator():
        yield from (offer["picture"] for offer in offers)
