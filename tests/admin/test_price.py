import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from pytest_django.asserts import assertContains, assertNotContains

from tests.admin.bank.test_pictures import SMALL
from tests.support.prices import add_dollar, start
from trivia.models import PriceGame, Product
from trivia.rules.price import tiles_fit

PRODUCTS = "/admin/trivia/product/"
GAMES = "/admin/trivia/pricegame/"


def save(staff, path="add/", **fields):
    data = {"name": "Teapot", "description": "As sold.", "price": "12.50", "is_active": "on"}
    return staff.post(PRODUCTS + path, data | fields, follow=True)


def test_products_are_numbered_from_0_and_get_tiles(staff):
    for price in ("0.01", "9999.99", "7"):
        assertContains(save(staff, price=price), "was added")
    offers = [product.offer() for product in Product.objects.order_by("pk")]
    assert [(o.number, o.price) for o in offers] == [(0, "0.01"), (1, "9999.99"), (2, "7.00")]
    assert all(tiles_fit(o.tiles, o.price) and o.version == 1 for o in offers)


def test_a_tick_or_a_cross_is_described_in_the_pages_language(staff):
    save(staff)
    save(staff, is_active="")
    page = staff.get(PRODUCTS, headers={"Accept-Language": "de"})
    assertContains(page, 'icon-yes.svg" alt="Ja"')
    assertContains(page, 'icon-no.svg" alt="Nein"')


def test_only_a_new_price_or_new_tiles_raise_the_version(staff):
    def edit(**fields):
        save(staff, f"{Product.objects.get().pk}/change/", **{"tiles": "012579"} | fields)
        return Product.objects.values_list("version", "tiles").get()

    save(staff, tiles="0, 1 2 579")
    assert edit(name="Kettle", price="12.5", is_active="") == (1, "012579")
    assert edit(tiles="975210") == (2, "975210")
    assert edit() == (3, "012579")
    assert edit(price="12.75") == (4, "012579")
    version, tiles = edit(price="33.44")
    assert version == 5
    assert tiles_fit(tiles, "33.44")


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("price", ["", "0", "-1", "10000", "1.005", "NaN", "1e99", "ten"]),
        ("tiles", ["12505", "123467", "1250" * 4, "1250ab", "1250²³"]),
    ],
)
def test_a_bad_price_or_row_of_tiles_is_refused(staff, field, values):
    for value in values:
        page = save(staff, **{"tiles": "012579", field: value})
        assert field in page.context["adminform"].form.errors, value
        assertContains(page, 'value="Teapot"')
    assert not Product.objects.exists()


def test_a_new_product_reaches_the_game_with_its_picture_and_as_text(staff):
    add_dollar()
    assert "no products" in start(staff)
    save(staff, name="<b>Pot</b>", picture=SimpleUploadedFile("12.50.png", SMALL))
    product, page = Product.objects.get(number=1), start(staff)
    assert page.heading == "<b>Pot</b>"
    assert f'src="{product.picture.url}"' in page.html
    assert "12.50" not in page.html
    assertContains(staff.get(f"{PRODUCTS}{product.pk}/change/"), product.picture.url)


def test_products_cannot_be_deleted_nor_games_changed(staff):
    dollar = add_dollar()
    assert staff.post(f"{PRODUCTS}{dollar.pk}/delete/", {"post": "yes"}).status_code == 403
    save(staff)
    start(staff)
    game = f"{GAMES}{PriceGame._default_manager.get().pk}/change/"
    for url in (GAMES, game):
        assertNotContains(staff.get(url), "12.50")
    assert staff.post(game).status_code == 403
