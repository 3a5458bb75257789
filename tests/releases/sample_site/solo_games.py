"""Each game that people play alone, finished by one player and left unfinished by another."""

import re
from datetime import timedelta
from unittest import mock

import time_machine
from django.test import Client
from django.utils import timezone

from tests.api.calling import Bot, at
from tests.support import prices, words
from tests.support.playing import answer, buy_clue, get, play, start
from tests.tour.touring import go, submit
from trivia.services.bank import met


def earn_a_review(player):
    """The missed questions come back some days later."""
    play(player, "W W R")
    # This saves the questions that the player has met, without the hundred turns that it takes.
    with mock.patch.object(met, "SAVE_AFTER_TURNS", 1):
        play(player, "R")


def play_each(people, quiz):
    """Returns the browser of a guest who has played too."""
    host, finisher, pauser = (people[name] for name in ("Host 1", "Player 1", "Player 2"))
    assignment = submit(get(host, f"{quiz.get_absolute_url()}assign/")).url.removesuffix("manage/")
    challenge = re.search(r'testserver(/challenge/[^"]+)"', play(host, "cR W").html)[1]
    finish(submit(get(finisher, "/review/")))
    for page in _start_each(finisher, challenge, assignment):
        finish(page)
    list(_start_each(pauser, challenge, assignment))
    _miss_in_odd_ways(host)

    guest = Client()
    page = submit(get(guest, assignment), nickname="Guest 1")
    answer(buy_clue(answer(answer(page, right=False))))
    submit(go(play(guest, "R"), "nickname/"), nickname="Guest 1")
    puzzle = submit(get(guest, "/hangman/set/"), word="quartz", hint="Hint 1", nickname="Guest 1")
    words.guess(submit(get(finisher, puzzle.url)), "quartz")
    return guest


def finish(page):
    if page.url.startswith("/hangman/"):
        words.guess(page, "uartz")
    elif page.url.startswith("/price/"):
        prices.solve(page)
    elif page.url.startswith("/stop/"):
        words.submit(page, Animal="Cat", Country="Chile")
    elif page.url.startswith("/timed/"):
        answer(page, right=False)
    else:
        while page.choices:
            page = answer(page)


def _start_each(client, challenge, assignment):
    """A game of every kind, each begun."""
    yield buy_clue(answer(start(client, rounds=3)))
    yield answer(submit(get(client, "/daily/")))
    yield answer(submit(get(client, challenge)))
    yield answer(submit(get(client, assignment), nickname=client.user.username))
    yield answer(submit(get(client, "/timed/"))).press("Next question")
    yield words.hangman(client, "qx")
    yield prices.put(prices.start(client), 2, 4)
    page = words.start_round(client)
    words.check(page, Animal="Cat")
    yield page.reload()


def _miss_in_odd_ways(client):
    """An answer that is none of the choices, and a question whose time ran out."""
    bot = Bot.of(client.user)
    bot.trivia(f"PUT {at(bot.start(1))}", ans="None of these")
    with time_machine.travel(timezone.now() - timedelta(minutes=1), tick=False):
        page = submit(get(client, "/timed/"))
    page.reload()
