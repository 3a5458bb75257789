"""TRIVIA_ACCESS=members."""

import re
from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.test import Client

from tests.api.calling import Bot
from tests.support.playing import answer, get, post, start
from tests.support.routes import every_address
from tests.views.groups import making as groups
from tests.views.quizzes.making import assign, link_of, picture
from tests.views.rooms.playing import Hosted, join, make_quiz, pick
from trivia.models import Assignment, Game, Room, Seat, User

pytestmark = pytest.mark.django_db

# A new route is closed until it is listed here.
WAYS_IN = {
    "/accounts/login/",
    "/accounts/logout/",
    "/accounts/signup/",
    "/accounts/sign-on/",
    "/accounts/sign-on/callback/",
    "/accounts/one-time/*/",
    "/accounts/first-admin/*/",
    "/accounts/password_reset/",
    "/accounts/reset/*/*/",
    "/accounts/unsubscribe/*/",
    "/admin/login/",
    "/favicon.ico",
    "/join/",
    "/language/",
    "/legal/",
    "/me/done/",
    "/privacy/",
    "/theme/",
}
BY_INVITATION = {
    "/assignments/*/",
    "/assignments/attempt/*/",
    "/assignments/attempt/*/answer/",
    "/assignments/attempt/*/clue/",
    "/assignments/result/*/*/",
    "/me/",
    "/rooms/*/",
    "/rooms/*/answer/",
    "/rooms/*/move/",
    "/rooms/*/seat/",
    "/rooms/*/stream",
}


@pytest.fixture
def close(settings):
    def close():
        settings.TRIVIA_ACCESS, settings.TRIVIA_SIGNUP = "members", "closed"

    return close


@pytest.fixture
def with_picture(db):
    name = default_storage.save("b" * 32 + ".webp", picture())
    return {"picture": name, "picture_alt": "A square"}


def is_refused(response):
    is_sent_to_sign_in = response.get("Location", "").startswith("/accounts/login/?next=")
    is_told = response.status_code == 403 and b"You are not signed in" in response.content
    is_wrong_method = response.status_code == 405 and not response.content
    return is_sent_to_sign_in or is_told or is_wrong_method or response.status_code == 401


def picture_in(page):
    return re.search(r'src="(/pictures/[^"]+)"', page.html)[1]


@pytest.mark.parametrize("who", ["visitor", "guest"])
def test_every_route_is_closed_but_the_ways_in(who, owner, questions, close, with_picture):
    room = Hosted(owner, with_picture)
    room.seat("Ann")
    room.press("Start")
    client, key = Client(), Room.objects.get().key
    if who == "guest":
        start(client)
    known = {"key": [key], "name": [with_picture["picture"]]}
    close()
    reached = set()
    for route, address in every_address(**known):
        for method in ("GET", "POST", "PUT", "DELETE"):
            browser = Client()
            browser.cookies.load({name: each.value for name, each in client.cookies.items()})
            if route == "/accounts/logout/":
                browser = Client()
            response = browser.generic(method, address)
            if not is_refused(response):
                reached.add(route)
                assert "picture_pass" not in response.cookies, route
                assert not re.search("fact 1|Quiz night|Ann|Owner", response.content.decode())
    assert reached == WAYS_IN | BY_INVITATION


def test_an_account_is_sent_on_to_the_page_that_it_asked_for(owner, visitor, close):
    close()
    page = get(visitor, "/history/")
    assert page.url == "/accounts/login/?next=%2Fhistory%2F"
    assert not {"Leaderboards", "History", "Practice"} & {label for label, _ in page.links}
    assert page.button("Join").action == "/join/"
    assert get(owner, "/history/").url == "/history/"
    assert visitor.get("/healthz").status_code == 200


def test_a_form_sent_after_the_session_ended_says_that_nothing_changed(visitor, questions, close):
    close()
    response = visitor.post("/trivia/", {"rounds": 5}, headers={"Referer": "/trivia/?rounds=5"})
    assert response.status_code == 403
    assert 'href="/accounts/login/?next=/trivia/%3Frounds%3D5"' in response.content.decode()
    assert not User.objects.exists()


def test_a_guest_from_before_cannot_go_on_with_a_game(visitor, questions, close):
    page = start(visitor)
    close()
    assert page.reload().heading == "Sign in"
    assert answer(page).status == 403


def test_a_pin_opens_the_room_and_its_pictures_alone(owner, visitor, close, with_picture):
    close()
    room = Hosted(owner, with_picture)
    phone = join(room.pin, "Ann")
    room.press("Start")
    address = picture_in(room.screen)
    assert phone.client.get(address).status_code == 200
    assert is_refused(visitor.get(address))
    pick(phone)
    assert Seat.objects.get().answers.get().points > 0
    assert is_refused(phone.client.get("/leaderboards/"))


def test_polling_a_room_without_a_seat_opens_no_picture(owner, visitor, close, with_picture):
    close()
    Hosted(owner, with_picture)
    visitor.get(f"/rooms/{Room.objects.get().key}/", headers={"Accept": "application/json"})
    assert is_refused(visitor.get(f"/pictures/{with_picture['picture']}"))


def test_an_assignments_link_opens_that_assignment_alone(
    owner, visitor, questions, close, with_picture, clock
):
    close()
    manage = assign(get(owner, make_quiz(owner.user, with_picture).get_absolute_url()))
    page = get(visitor, link_of(manage)).press("Start", nickname="Ann")
    address = picture_in(page)
    assert visitor.get(address).status_code == 200
    assert "Handed in" in answer(page)
    assert post(visitor, "/trivia/", rounds=5).status == 403
    assert Game.objects.get().seat.sitting_id == Assignment.objects.get().pk
    clock.shift(timedelta(hours=25))
    assert is_refused(visitor.get(address))


def test_a_members_code_opens_their_own_work(owner, visitor, close, with_picture):
    close()
    group = groups.make_group(owner.user, "Ann")
    groups.assign(owner, group, questions=[with_picture])
    assert "Ann" in get(visitor, "/join/").press("Join", pin=group.members.get().code)
    page = groups.open_it(visitor)
    assert visitor.get(picture_in(page)).status_code == 200
    assert "Handed in" in groups.do(page, "R")
    assert is_refused(visitor.get("/"))


def test_a_token_opens_the_api_and_its_pictures_but_no_page(questions, close, with_picture):
    close()
    bot = Bot.named("Ann")
    assert bot.trivia("GET categories")["count"] == 1
    Bot("wrong").trivia("GET categories", 401)
    assert bot.client.get(f"/pictures/{with_picture['picture']}").status_code == 200
    assert is_refused(bot.client.get("/leaderboards/"))


def test_an_account_can_read_the_apis_documentation(owner, close):
    close()
    assert owner.get("/api/docs").status_code == owner.get("/api/openapi.json").status_code == 200


def test_the_price_protocol_needs_its_token(settings, visitor, close):
    close()
    settings.TRIVIA_PRICE_TOKEN = "secret"
    reply = visitor.post(
        "/game/join", {}, "application/json", headers={"Authorization": "Bearer secret"}
    )
    assert reply.status_code == 400
