"""Playing the daily challenge and a friend's challenge."""

import re

from tests.support.playing import answer, get


def link_on(page):
    return re.search(r'value="http://testserver(/challenge/[^"]+)"', page.html)[1]


def accept(client, result):
    return get(client, link_on(result)).press("Start")


def begin(client):
    return get(client, "/daily/").press("Start")


def finish(page, right=True):
    while page.choices:
        page = answer(page, right)
    return page


def asked(page):
    """Play on to the end, and return the questions."""
    texts = []
    while page.choices:
        texts.append(page.heading)
        page = answer(page)
    return texts


def cancel(page):
    return page.follow("Cancel game").press("Cancel game")
