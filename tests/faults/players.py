"""Who plays what, game after game, and how they come back to their unfinished games."""

import time
from itertools import count
from random import Random
from urllib.parse import urlsplit

from tests.faults import api, moves, pub_quiz, rooms, teams
from tests.faults.browser import Browser, Violation

# The module that plays each kind of room.
ROOMS = {**dict.fromkeys(rooms.OPTIONS, rooms), teams.PUB: pub_quiz}
LABELS = (*moves.BY_KIND, *ROOMS, api.LABEL)
QUIZ_LENGTH = 4
# A clock may end these while the site is down.
ON_A_CLOCK = {"timed", "stop"}


def play(browser, kind, path, pause=0.0, **options):
    """Start a game and play it to its end. Returns its last page."""
    page = browser.start(kind, path, **options)
    while after := moves.BY_KIND[kind](browser, page, kind):
        page = after
        time.sleep(pause)
    return page


def _daily(venue, rng):
    # One attempt a day, so each is a new player's. The pause keeps their number down.
    for number in count(1):
        play(Browser(venue, rng, f"Dee{number}").sign_up(), "daily", "/daily/", pause=0.3)


def _challenge(challenger, friend):
    result = play(challenger, "clues", "/trivia/", rounds=2)
    link = result.find('id="challenge-link" value="([^"]*)"')
    play(friend, "challenge", urlsplit(link).path)


def _assignment(teacher, pupils):
    quiz = teacher.start("quiz", "/quizzes/", title="Homework")
    bank = teacher.get(f"{quiz.path}bank/")
    move = teacher.venue.ledger.open("quiz", quiz.key, "questions", QUIZ_LENGTH)
    teacher.submit(move, bank, bank.path, count=QUIZ_LENGTH)
    key = teacher.start("assigning", f"{quiz.path}assign/").key
    for pupil in pupils:
        play(pupil, "assignment", f"/assignments/{key}/", nickname=pupil.name)
    teacher.get(f"/results/{key}/")


def _room(host, phones, label):
    page = ROOMS[label].create(host, label)
    key = page.key
    while page:
        page = ROOMS[label].step(host, phones, page, label)
    host.get(f"/results/{key}/")


def _api(caller):
    for kind in api.ROOTS:
        key = api.start(caller, kind)
        while api.step(caller, kind, key):
            pass


def pastimes(venue, seed, token):
    """Functions to call over and over, each in a thread of its own.

    Two accounts play nearly everything, so that games contend for their totals.
    """
    dice = (Random(f"{seed} {number}") for number in count())
    people = [Browser(venue, next(dice), name).sign_up() for name in ("Ann", "Ben")]

    def tabs():
        rng = next(dice)
        return [person.new_tab(rng) for person in people]

    def alone(kind, path, **options):
        both = tabs()
        return lambda: play(both[0].rng.choice(both), kind, path, **options)

    def hosting(label):
        both = tabs()
        phones = rooms.phones(venue, both[0].rng)
        return lambda: _room(both[0].rng.choice(both), phones, label)

    friends, school, caller = tabs(), tabs(), api.client(venue, next(dice), token)
    daily_dice = next(dice)
    return [
        alone("clues", "/trivia/", rounds=3),
        alone("timed", "/timed/"),
        alone("hangman", "/hangman/", attempts=6),
        alone("stop", "/stop/"),
        alone("price", "/price/"),
        lambda: _daily(venue, daily_dice),
        lambda: _challenge(*friends),
        lambda: _assignment(school[0], school),
        *map(hosting, ROOMS),
        lambda: _api(caller),
    ]


def resume(venue, seed, token, audit):
    """Everyone signs in afresh and moves in each unfinished game. Yields what went wrong."""
    rng = Random(seed)
    people = {name: Browser(venue, rng, name).sign_in() for name in audit["people"]}
    for kind, key, path, name in audit["unfinished"]:
        browser = people[name]
        try:
            if name == api.NAME:
                has_moved = api.step(api.client(venue, rng, token), kind, key)
            elif kind in ROOMS:
                phones = rooms.phones(venue, rng)
                has_moved = ROOMS[kind].step(browser, phones, browser.get(path), kind)
            else:
                has_moved = moves.BY_KIND[kind](browser, browser.get(path), kind)
            if not has_moved and kind not in ON_A_CLOCK:
                yield f"Does not resume: {path} offers no move."
        except Violation as violation:
            yield f"Does not resume: {violation}"
