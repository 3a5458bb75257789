from tests.support.prices import add_dollar, add_product


def tile(tab, at):
    return tab.page.locator(f"[name=tile][value='{at}']")


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag_by_touch(tab, source, target):
    devtools = tab.context.new_cdp_session(tab.page)
    steps = {"touchStart": [centre(source)], "touchMove": [centre(target)], "touchEnd": []}
    for kind, points in steps.items():
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_a_phone_plays_the_longest_price_by_drag_tap_and_key(open_tab):
    add_dollar()
    add_product("9999.99", "012345999999")
    tab = open_tab("/price/", screen="phone", theme="dark")
    tab.press("Start")

    def wait_for(text):
        tab.page.locator("main").get_by_text(text).wait_for()

    tile(tab, 0).drag_to(tab.button("Slot 1"))
    wait_for("No 0 there")
    assert tab.shows_whole(".price-tag")
    tag = tab.page.locator(".price-tag")
    assert tag.evaluate("tag => tag.scrollWidth <= tag.clientWidth")
    tab.check_axe()
    drag_by_touch(tab, tile(tab, 6), tab.button("Slot 7"))
    wait_for("1 right, 1 wrong")

    board = tag.bounding_box()
    tab.button("Slot 2").click()
    assert "Pick a tile, then its slot." in tab.text
    assert tag.bounding_box() == board
    tile(tab, 7).click()
    tab.button("Slot 2").dblclick()
    wait_for("2 right, 1 wrong")
    assert "The 9 stays" in tab.text

    # Typed without waiting for the replies. There is no 8, so the 1 is not played.
    tab.page.keyboard.type("18\n9")
    tab.page.keyboard.press("ArrowRight")
    tab.page.keyboard.type("\n9\n9\n9\n")
    wait_for("Game over")
    assert "95 points in total 6 right, 1 wrong" in tab.text
    tab.check()
    tab.check_axe()


def test_two_products_are_solved_without_javascript(open_tab):
    add_dollar()
    for name in ("Teapot", "Kettle"):
        add_product("0.56", "650123", name)
    tab = open_tab("/price/", js=False)
    tab.check_axe()
    tab.press("Start")
    tab.press("Slot 1")
    assert "Pick one of the tiles" in tab.text
    right = [(0, 4), (2, 1), (1, 3)]
    for number, (at, slot) in enumerate([(3, 1), *right, *right]):
        tile(tab, at).check()
        tab.press(f"Slot {slot}")
        if number == 3:
            assert "+95." in tab.text
            tab.check_axe()
    assert "195 points in total" in tab.text
    tab.check_axe()
