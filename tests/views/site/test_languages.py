"""Which language each reader gets. The expected words come from the catalogues."""

import json
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import formats, translation

from tests.api.calling import Bot
from tests.conftest import signed_in
from tests.support.playing import get, play, post, start
from tests.views.groups import making as groups
from tests.views.rooms.playing import Hosted, join, make_quiz
from tests.views.sittings.kinds import question
from trivia import tasks
from trivia.models import Assignment, Quiz, Room, Seat, Team, User
from trivia.rules import generated_names, nicknames

pytestmark = pytest.mark.django_db


def said(text, language):
    with translation.override(language):
        translated = translation.gettext(text)
    assert translated != text or language == "en"
    return translated


def browser(language, user=None):
    client = signed_in(user) if user else Client()
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return client


def language_of(page):
    return re.search(r'<html lang="([\w-]+)"', page.html)[1]


@pytest.mark.parametrize(
    ("asked", "language"),
    [
        ("de-AT,de;q=0.9,en;q=0.8", "de"),
        ("es-419", "es"),
        ("ja,fr;q=0.5", "fr"),
        ("pt", "pt-br"),
        ("pt-PT", "pt-br"),
        ("ar-EG", "ar"),
        ("en-GB,de;q=0.5", "en"),
        ("ja", "en"),
        ("%;;q=x", "en"),
    ],
)
def test_a_page_follows_the_browser(asked, language):
    get(Client(), "/")  # This fills the caches of the header and the footer.
    page = get(browser(asked), "/")
    assert language_of(page) == language
    assert all(said(text, language) in page for text in ("Play now", "Sign in", "Practice"))
    assert said("Nothing here", language) in get(browser(asked), "/nowhere/")


def test_the_switch_is_remembered_and_leads_back():
    client = browser("de")
    assert 'name="language" value="fr" lang="fr">Français' in get(client, "/history/").html
    reply = client.post("/language/", {"language": "fr"}, headers={"Referer": "/history/"})
    assert reply["Location"] == "/history/"
    assert reply.cookies["language"]["max-age"] == 365 * 24 * 60 * 60
    assert language_of(get(client, "/")) == "fr"
    assert language_of(post(client, "/language/", language="../xx")) == "fr"


def test_a_site_can_be_fixed_to_one_language(settings, owner):
    room = Hosted(owner)
    (phone,) = room.seat("Ann")
    settings.TRIVIA_LANGUAGE = "es"
    client = browser("de")
    post(client, "/language/", language="fr")
    for page in (get(client, "/"), room.screen, phone.reload()):
        assert language_of(page) == "es"
        assert "Deutsch" not in page
    assert Bot().trivia("GET scores/user/Nobody", 404)["message"].endswith("named “Nobody”.")


def test_a_room_has_its_hosts_language_on_every_screen(owner):
    host, quiz = browser("de", owner.user), make_quiz(owner.user)
    lobby = get(host, "/host/").press(said("Create room", "de"), quiz=quiz.key, reading=0)
    joining = get(browser("fr"), "/join/")
    phone = joining.press(said("Join", "fr"), pin=Room.objects.get().pin, nickname="Ann")
    remote = get(browser("ar", owner.user), f"{lobby.url}remote/")
    assert [language_of(page) for page in (lobby, phone, remote)] == ["de"] * 3
    lobby.press(next(each.label for each in lobby.buttons if each.data.get("button") == "next"))

    script = {"Accept": "application/json"}
    refusal = phone.client.post(f"{phone.url}answer/", {"round": 1, "choice": 9}, headers=script)
    assert refusal.json()["message"] == said("That is not one of the choices.", "de")
    assert "Frage 1 von 3" in json.dumps(phone.client.get(phone.url, headers=script).json())
    no_seat = get(browser("fr"), phone.url)
    assert said("This browser has no seat in that room. Join with its PIN.", "fr") in no_seat


def test_mail_is_in_its_readers_language(owner, staff, questions, mailoutbox, clock):
    start(owner)
    get(browser("de", owner.user), "/")
    get(owner, "/")  # A request that names no language changes nothing.
    post(browser("fr"), "/accounts/password_reset/", email=owner.user.email)
    clock.shift(timedelta(hours=2))
    call_command("send_reminders")
    reset, reminder = mailoutbox
    assert "Passwort" in reset.subject
    assert said("Rounds left: %(count)d", "de") % {"count": 5} in reminder.body
    assert translation.get_language() == "en"


def test_a_language_that_the_site_has_lost_gives_english(owner, mailoutbox):
    User.objects.update(language="tlh")
    post(browser("de"), "/accounts/password_reset/", email=owner.user.email)
    assert "password" in mailoutbox[0].subject


def test_the_average_is_worded_for_each_reader(owner, questions):
    play(owner, "R R W")
    tasks.cache_average_correct()
    assert "66,7" in get(browser("de"), "/")
    reply = browser("de").get("/api/trivia/v1/games/average_correct")
    assert reply.json() == {"message": "The average share of correct answers per game is 66.7%."}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/trivia/v1/user", {"user_name": "a/b"}),
        ("/api/trivia/v1/user", {"user_name": "Ann", "password": "short"}),
        ("/api/trivia/v1/user", {"user_name": "Ann", "email": "nope"}),
        ("/game/score", {}),
    ],
)
def test_programs_get_english(settings, path, body):
    english = Client().post(path, body, "application/json").json()
    settings.TRIVIA_LANGUAGE = "de"
    client = browser("de")
    get(client, "/")
    assert client.post(path, body, "application/json").json() == english


def test_downloads_are_the_same_in_every_language(owner):
    group = groups.make_group(owner.user, "Ann", "Bo")
    truth = {"correct": "True", "wrong1": "False"}
    groups.assign(owner, group, questions=[{}, {}, truth])
    groups.do(groups.open_it(groups.browser_of(group, "Ann")), "R W").press("True")
    quiz, report = Quiz.objects.get().key, Assignment.objects.get().key
    for url in (
        f"/results/{report}/report.csv",
        f"/groups/{group.key}/gradebook.csv",
        f"/groups/{group.key}/codes.csv",
        f"/quizzes/{quiz}/export.csv",
    ):
        english = owner.get(url).getvalue()
        assert b"Ann" in english or b"True" in english
        for language in ("de", "ar"):
            assert browser(language, owner.user).get(url).getvalue() == english


def test_the_log_stays_in_english(settings, owner, caplog):
    settings.TRIVIA_HOSTING = "staff"
    reason = said("On this site, only staff make quizzes and rooms.", "de")
    assert reason in get(browser("de", owner.user), "/quizzes/")
    assert "Forbidden" in caplog.text
    assert reason not in caplog.text


def test_dates_follow_the_language(owner, questions, time_machine):
    time_machine.move_to("2027-03-04 15:30 +0000")
    start(signed_in(owner.user))
    assert "4 Mar 2027, 15:30" in get(browser("en", owner.user), "/history/")
    assert "4. März 2027, 15:30" in get(browser("de", owner.user), "/history/")


@pytest.mark.parametrize(("language", "mark"), [("de", ","), ("fr", ","), ("ar", "."), ("en", ".")])
def test_the_decimal_mark_follows_the_language(language, mark):
    assert formats.get_format("DECIMAL_SEPARATOR", language) == mark


@pytest.mark.parametrize("language", ["de", "es", "fr", "pt-br", "ar"])
def test_generated_names_are_in_the_rooms_language(owner, language):
    options = {"quiz": make_quiz(owner.user).key, "format": "teams", "team_count": 2}
    form = get(browser(language, owner.user), "/host/")
    lobby = form.press(said("Create room", language), **options)
    join(Room.objects.get().pin, "Ann")
    post(owner, lobby.url, names="generated")
    animals = set(said(generated_names.ANIMALS, language).split())
    names = [Seat.objects.get().nickname, *Team.objects.values_list("name", flat=True)]
    assert len(names) == 3
    assert all(animals & set(name.split()) for name in names)
    longest = sum(
        max(map(len, said(words, language).split()))
        for words in (generated_names.QUALITIES, generated_names.ANIMALS)
    )
    assert longest + len(" 99") + 1 <= nicknames.MAX_LENGTH


def test_a_pairs_arrow_points_the_way_that_it_is_read(owner):
    pairs = question("match", "مصر -> القاهرة", "Peru -> Lima")
    groups.assign(owner, groups.make_group(owner.user, "Ann"), questions=[pairs])
    report = get(owner, f"/results/{Assignment.objects.get().key}/")
    assert "مصر ← القاهرة Peru → Lima" in report
