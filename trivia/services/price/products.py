"""The products whose prices are guessed."""

import csv
from bisect import bisect_left
from dataclasses import dataclass
from decimal import Decimal

from django.conf import settings
from django.db import transaction
from django.db.models import Max

from trivia.models import Product
from trivia.models.price import Offer
from trivia.rules import price as rules
from trivia.services.chance import rng
from trivia.services.content_languages import ENGLISH
from trivia.services.site.caches import ProcessCache


@dataclass(frozen=True)
class Catalogue:
    # `offers` holds the active products, sorted by number.
    offers: list[Offer]
    last_number: int

    def at_or_after(self, number: int) -> Offer | None:
        """Return the first active product from `number` on, wrapping around after the last."""
        at = bisect_left(self.offers, number, key=lambda offer: offer.number)
        return self.offers[at % len(self.offers)] if self.offers else None


def _last_number() -> int:
    return int(Product.objects.aggregate(last=Max("number", default=-1))["last"])


def _load_catalogue() -> Catalogue:
    in_play = Product.objects.filter(is_active=True).order_by("number")
    return Catalogue([product.offer() for product in in_play], _last_number())


catalogue = ProcessCache("products", _load_catalogue)


@transaction.atomic
def save(product: Product) -> None:
    """Number a new product, make missing tiles, and raise the version if the puzzle changed."""
    # This write takes a lock, so it comes first to stop concurrent saves from sharing a number.
    catalogue.mark_changed()
    product.tiles = product.tiles or rules.make_tiles(f"{product.price:.2f}", rng)
    if stored := Product.objects.filter(pk=product.pk).first():
        has_changed = (stored.price, stored.tiles) != (product.price, product.tiles)
        product.version = stored.version + has_changed
    else:
        product.number = _last_number() + 1
    product.save()


def load_starter() -> None:
    with (settings.TRIVIA_FIXTURES_DIR / "products.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    # The first row gives away its own price, so it is loaded only as product 0, which no browser
    # game draws.
    for row in rows[1:] if Product.objects.exists() else rows:
        save(Product(price=Decimal(row.pop("price")), **row))


def languages_of_game() -> set[str]:
    """Products have no language, but only the starter ones, which are English, have a drawing."""
    return {ENGLISH if offer.drawing else "" for offer in catalogue().offers}
