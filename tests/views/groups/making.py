"""A group, and a browser that has a member's code."""

from django.http import HttpResponse
from django.test import Client

from tests.support.playing import answer, get
from tests.views.rooms.playing import make_quiz
from trivia.models import Group
from trivia.rules.text import name_key
from trivia.views.groups import access


def make_group(owner, *names, title="7B"):
    group = Group.objects.create(owner=owner, title=title)
    for name in names:
        group.members.create(name=name, name_key=name_key(name))
    return group


def browser_of(group, name):
    client, response = Client(), HttpResponse()
    access.remember(response, group.members.get(name=name))
    client.cookies.update(response.cookies)
    return client


def assign(owner, *groups, questions=(), **options):
    """Assign a new quiz, and return the page that follows."""
    form = get(owner, make_quiz(owner.user, *questions).get_absolute_url()).follow("Assign")
    return form.press("Assign", groups=[each.key for each in groups], **options)


def open_it(browser, title="Quiz night"):
    """The first question of a member's assignment, from their own page."""
    page = get(browser, "/me/").follow(title)
    return page.press("Start") if "Start" in [each.label for each in page.buttons] else page


def do(page, moves):
    """Make moves such as "R cR W": c buys a clue, R is right and W is wrong."""
    for move in moves.replace(" ", ""):
        page = page.press("Clue") if move == "c" else answer(page, right=move == "R")
    return page
