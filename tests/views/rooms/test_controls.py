import csv
from datetime import timedelta
from io import BytesIO

import pytest
from openpyxl import load_workbook

from tests.factories import QuestionFactory
from tests.support.playing import answer, get, post
from tests.support.racing import press_at_once
from tests.views.rooms.playing import Hosted, join, make_quiz, pick, pin_in
from trivia import tasks
from trivia.services.site import addresses


def test_a_draw_from_the_bank(owner, questions):
    QuestionFactory(category__name="Birds", difficulty="easy")
    wanted = QuestionFactory(category__name="Birds", difficulty="hard")
    form = get(owner, "/host/")
    assert (form.fields["seconds"], form.fields["reading"]) == ("20", "3")
    options = {"categories": "Birds", "difficulty": "hard", "rounds": 1}
    lobby = form.press("Create room", **options)
    assert form.press("Create room", **options).url == lobby.url
    assert "Question 1 of 1" in lobby.press("Start")
    assert wanted.text in lobby.reload()


@pytest.mark.parametrize(
    "option", ["rounds=0", "rounds=101", "seconds=4", "seconds=241", "reading=-1", "reading=31"]
)
def test_options_out_of_range_are_refused(owner, questions, option):
    name, value = option.split("=")
    page = get(owner, "/host/").press("Create room", **{name: value})
    assert "Give a whole number from" in page
    assert page.fields[name] == value


def test_only_an_account_hosts_and_only_what_it_may_play(owner, stranger, visitor):
    assert get(visitor, "/host/").url.startswith("/accounts/login/")
    assert "valid choice" in post(stranger, "/host/", quiz=make_quiz(owner.user).key)
    assert "no questions" in get(owner, "/host/").press("Create room")


def test_the_lobby_says_how_to_join_and_whether_phones_can(room, settings):
    room.seat("Ann")
    assert "1 player Ann" in room.screen
    assert 'class="qr' in room.screen.html
    settings.ALLOWED_HOSTS = ["localhost"]
    local = room.lobby.client.get(room.lobby.url, headers={"Host": "localhost"})
    assert "Phones cannot reach this address" in local.text
    settings.TRIVIA_SITE_URL = "http://quiz.example.org"
    public = room.lobby.client.get(room.lobby.url, headers={"Host": "localhost"})
    assert "quiz.example.org/join" in public.text
    assert "Phones cannot reach" not in public.text


@pytest.mark.parametrize(
    ("listening", "proxies", "warns"),
    [("127.0.0.1", 0, True), ("127.0.0.1", 1, False), ("192.0.2.7", 0, False)],
)
def test_a_public_name_helps_only_if_the_site_listens_beyond_this_machine(
    room, settings, listening, proxies, warns
):
    settings.TRIVIA_SITE_URL, settings.TRIVIA_PROXY_COUNT = "http://quiz.example.org", proxies
    addresses.save_address(f"http://{listening}:8000")
    assert ("Phones cannot reach" in room.screen) == warns


def test_the_podium_can_list_everyone_and_the_room_stays_ended(room):
    room.seat(*"ABCDEFG")
    room.press("End")
    assert len(room.leaders) == 5
    assert room.press("Show everyone").heading == "Podium"
    assert len(room.leaders) == 7
    assert room.lobby.press("Start").heading == "Podium"


def test_generating_names_asks_first_once_there_are_names_to_lose(room):
    assert "for good?" not in room.screen.html
    room.seat("Ann")
    assert "for good?" in room.screen.html


def test_deleting_a_rooms_report_ends_it_for_its_phones(room, stranger):
    (ann,) = room.seat("Ann")
    room.press("Start")
    question = ann.reload()
    report = get(room.lobby.client, "/results/").follow("Report")
    assert post(stranger, report.link("Delete")).status == 404
    assert "None yet" in report.follow("Delete").press("Delete report")
    assert answer(question).status == report.reload().status == 404
    assert "no seat in that room" in ann.reload()


def test_a_section_gets_a_screen_and_a_double_click_moves_one_step(owner):
    room = Hosted(owner, {"section": "Birds"}, {}, {"section": "Bees"})
    (ann,) = room.seat("Ann")
    steps = [
        ("Start", "Up nextBirds"),
        ("Next", "What is fact 1?"),
        ("Reveal", "That is why 1."),
        ("Next", "What is fact 2?"),
        ("Void question", "That is why 2."),
        ("Next", "Up nextBees"),
    ]
    for label, shown in steps:
        screen = room.screen
        screen.press(label)
        assert shown in screen.press(label)
        assert shown in ann.reload()


def test_clicks_that_arrive_together_move_one_step(transactional_db, owner):
    room = Hosted(owner, {"section": "Birds"})
    press_at_once(owner, room.lobby.button("Start"), copies=6)
    assert room.screen.heading == "Birds"


def test_the_top_five_or_everyone(room):
    room.seat(*"ABCDEFG")
    room.press("Start", "Reveal")
    assert len(room.leaders) == 5
    room.press("Show everyone")
    assert len(room.leaders) == 7


def test_players_cannot_press_the_hosts_buttons(room, stranger, visitor):
    room.seat("Ann")
    seat = room.player("Ann")
    buttons = [*map(room.lobby.button, ["Start", "End", "Generate names"]), seat.button("Remove")]
    for name, phone in {"Bob": stranger, "Cy": visitor}.items():
        join(room.pin, name, phone)
        for button in buttons:
            assert get(phone, button.action).status == 404
            assert post(phone, button.action, **button.data).status == 404
    assert "3 players" in room.screen
    assert "Ann" in room.screen


def test_the_host_finds_the_room_again_and_later_its_report(owner, room):
    assert pin_in(get(owner, "/host/").follow("Quiz night").text) == room.pin
    room.press("End")
    assert "Quiz night" in get(owner, "/results/")
    assert "No room has that PIN" in join(room.pin, "Ann")


def test_a_room_idle_for_a_day_ends_and_frees_its_pin(room, clock):
    clock.shift(timedelta(hours=23))
    (ann,) = room.seat("Ann")
    clock.shift(timedelta(hours=23))
    tasks.beat()
    assert "You’re in!" in ann.reload()
    clock.shift(timedelta(hours=2))
    tasks.beat()
    assert "Game over" in ann.reload()
    assert "PIN" not in room.screen
    assert "No room has that PIN" in join(room.pin, "Bob")


def test_nicknames_stay_text_on_screens_and_in_downloads(owner, room):
    formula, markup = room.seat("=1+1", "<b>x</b>")
    pages = [room.screen, markup, room.player("<b>x</b>"), room.screen.follow("Players")]
    room.press("Start")
    pick(formula)
    pages += [pick(markup), room.screen, podium := room.press("End"), podium.follow("Report")]
    for page in pages:
        assert "<b>x</b>" in page
        assert "<b>x</b>" not in page.html

    text = owner.get(podium.link("Download CSV")).getvalue().decode("utf-8-sig")
    assert {row[1] for row in csv.reader(text.splitlines())} == {"nickname", "'=1+1", "<b>x</b>"}
    sheet = load_workbook(BytesIO(owner.get(podium.link("Download Excel")).getvalue())).active
    cells = {(cell.value, cell.data_type) for cell in sheet["B"][1:]}
    assert cells == {("=1+1", "s"), ("<b>x</b>", "s")}


def test_a_press_that_comes_after_its_step_does_nothing_else_and_says_so(room, clock):
    (ann,) = room.seat("Ann")
    asking = room.press("Start")
    pick(ann)
    assert "Too late to pause" in asking.press("Pause")
    assert "That is why 1." in asking.press("Reveal")
    room.press("Next")
    assert "Nothing was voided" in asking.press("Void question")
    assert "0 of 1 answered" in room.screen
    room.press("Reveal")
    assert room.leaders == [(1, "Ann", 1000)]


def test_a_locked_room_does_not_invite_newcomers(room):
    locked = room.press("Lock room")
    assert "Join at" not in locked
    assert "Room locked" in locked
    assert "Join at" in room.press("Unlock room")


@pytest.mark.parametrize("hidden", [{"rounds": "x"}, {"categories": "Gone"}, {"difficulty": "x"}])
def test_the_fields_that_a_quiz_hides_cannot_stop_its_room(owner, hidden):
    assert "3 questions" in Hosted(owner, **hidden).lobby
