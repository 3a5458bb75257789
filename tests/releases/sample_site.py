"""A small site of model-made, fictional data, filled by playing on it."""

import io
import re
from datetime import timedelta

import time_machine
from django.contrib.auth.models import Group, Permission
from django.test import Client, override_settings
from django.utils import timezone
from PIL import Image

from tests.api.calling import Bot, at
from tests.conftest import signed_in
from tests.factories import PASSWORD, QuestionFactory, UserFactory
from tests.support import prices, words
from tests.support.playing import answer, buy_clue, get, play, start
from tests.views.groups.making import browser_of, open_it
from tests.views.rooms.playing import join, pick, pin_in
from trivia.models import Game, Quiz, QuizQuestion, Room
from trivia.services.accounts import tokens
from trivia.services.media import pictures
from triviasite import settings as site_settings

real_hashing = override_settings(PASSWORD_HASHERS=site_settings.PASSWORD_HASHERS)


def fill():
    """Returns what a test needs in order to use the site again."""
    now = timezone.now()
    with time_machine.travel(now, tick=False):
        _add_content()
        accounts = {name: _signed_in(name) for name in ("Host 1", "Player 1", "Player 2")}
        host, finisher, pauser = accounts.values()
        editors = Group.objects.create(name="Editors")
        editors.permissions.add(Permission.objects.get(codename="change_question"))
        host.user.groups.add(editors)

        quiz = _add_quiz(host.user)
        assigned = get(host, quiz.get_absolute_url()).follow("Assign").press("Assign")
        assignment = assigned.url.removesuffix("manage/")
        challenge = re.search(r'testserver(/challenge/[^"]+)"', play(host, "cR W").html)[1]
        for page in _start_each(finisher, challenge, assignment):
            _finish(page)
        list(_start_each(pauser, challenge, assignment))
        guest = Client()
        page = get(guest, assignment).press("Start", nickname="Guest 1")
        answer(buy_clue(answer(answer(page, right=False))))
        _miss_in_odd_ways(host)
        screens = _play_room(host, quiz)
        _teach_a_group(host, quiz)
        _open_party(host)
        _open_room(host, quiz)
        _open_pub_quiz(host, quiz)

    browsers = accounts | {"Guest": guest} | {name: page.client for name, page in screens.items()}
    return {
        "players": [*accounts, "Guest"],
        "screens": {name: page.url for name, page in screens.items()},
        "cookies": {
            name: {cookie.key: cookie.value for cookie in browser.cookies.values()}
            for name, browser in browsers.items()
        },
        "now": now.isoformat(),
        "password": PASSWORD,
        "token": tokens.create(pauser.user, "Token 1"),
        "picture": f"/pictures/{quiz.questions.first().picture.name}",
        "pin": Room.objects.latest("pk").pin,
        "games": [
            {
                "player": game.user.username,
                "kind": game.kind,
                "key": game.key,
                "url": game.get_absolute_url(),
                "over": game.game_over,
                "score": game.score,
            }
            for game in Game.objects.filter(user__is_guest=False).order_by("pk")
        ],
    }


def _signed_in(name):
    user = UserFactory(username=name)
    with real_hashing:
        user.set_password(PASSWORD)
    user.save()
    return signed_in(user)


def _add_content():
    QuestionFactory.create_batch(30)
    words.add_hangman_word()
    words.add_answers(**words.LISTS)
    prices.add_dollar()
    prices.add_product("48.39", "7391482", name="Product 1")


def _add_quiz(owner):
    drawn = io.BytesIO()
    Image.new("RGB", (24, 16), "teal").save(drawn, "PNG")
    quiz = Quiz.objects.create(owner=owner, title="Quiz 1")
    shown = {"picture": pictures.store(drawn.getvalue()), "picture_alt": "Picture 1"}
    for n, extra in enumerate([shown, {}, {"clue1": "Clue 1"}], start=1):
        QuizQuestion.objects.create(
            quiz=quiz, position=n, text=f"Question {n}?", correct="Right", wrong1="Wrong", **extra
        )
    return quiz


def _start_each(client, challenge, assignment):
    """A game of every kind, each begun."""
    yield buy_clue(answer(start(client, rounds=3)))
    yield answer(get(client, "/daily/").press("Start"))
    yield answer(get(client, challenge).press("Start"))
    yield answer(get(client, assignment).press("Start", nickname=client.user.username))
    yield answer(get(client, "/timed/").press("Start")).press("Next question")
    yield words.hangman(client, "qx")
    yield prices.put(prices.start(client), 2, 4)
    page = words.start_round(client)
    words.check(page, Animal="Cat")
    yield page.reload()


def _finish(page):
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


def _miss_in_odd_ways(client):
    """An answer that is none of the choices, and a question whose time ran out."""
    bot = Bot.of(client.user)
    bot.trivia(f"PUT {at(bot.start(1))}", ans="None of these")
    with time_machine.travel(timezone.now() - timedelta(minutes=1), tick=False):
        page = get(client, "/timed/").press("Start")
    page.reload()


def _play_room(host, quiz):
    """Left at its last reveal, with a tie, a voided question and a removed player.

    Returns the page on each screen.
    """
    screen = get(host, "/host/").press("Create room", quiz=quiz.key, seconds=30, reading=0)
    phones = {f"Phone {n}": join(pin_in(screen.text), f"Phone {n}") for n in range(1, 6)}
    for button, picks in (("Start", "RRWWR"), ("Next", "WRR-R"), ("Next", "RR-WR")):
        screen.reload().press(button)
        for phone, picked in zip(phones.values(), picks, strict=True):
            if picked != "-":
                pick(phone, right=picked == "R")
        if "-" in picks:
            screen.reload().press("Void question" if picks[0] == "W" else "Reveal")
    screen.reload().follow("Players").follow("Phone 5").press("Remove")
    del phones["Phone 5"]
    return {"Host 1": screen, **phones}


def _teach_a_group(host, quiz):
    """One member has handed in, and the other has more time."""
    get(host, "/groups/").press("New group", title="Group 1", names="Member 1\nMember 2")
    group = host.user.own_groups.get()
    form = get(host, quiz.get_absolute_url()).follow("Assign")
    manage = form.press("Assign", groups=[group.key], minutes=10)
    manage.follow("Member 2").press("Save", extra_minutes=5)
    _finish(open_it(browser_of(group, "Member 1"), "Quiz 1"))


def _open_party(host):
    """Left at the vote on a round of Stop!"""
    lobby = get(host, "/party/").press("Stop!")
    phone = join(pin_in(lobby.text), "Seat 4")
    lobby.press("Start")
    with time_machine.travel(timezone.now() + timedelta(seconds=4), tick=False):
        page = phone.reload()
        letter = re.search(r"Letter (\w)", page.text)[1]
        page.press("Check", word0=f"{letter}zzz")
        assert lobby.reload().press("Reveal").heading == "Do these count?"


def _open_pub_quiz(host, quiz):
    """Left at its first question, with an answer, a table on paper and an adjustment."""
    lobby = get(host, "/host/").press("Create room", quiz=quiz.key, format="pub")
    phone = join(pin_in(lobby.text), "Seat 3").press("Make team", team_name="Team 1")
    paper = lobby.follow("Teams").press("Add team", name="Team 2").follow("Team 2")
    paper.press("Save scores", section_1=1).press("Adjust points", points=2, reason="Best name")
    lobby.reload().press("Start").press("Next")
    pick(phone)


def _open_room(host, quiz):
    """Left at its first question, which one of two has answered."""
    lobby = get(host, "/host/").press("Create room", quiz=quiz.key, seconds=30, reading=0)
    pin = pin_in(lobby.text)
    phones = [get(Client(), "/join/").press("Join", pin=pin, nickname=f"Seat {n}") for n in "12"]
    lobby.reload().press("Start")
    answer(phones[0].reload())
