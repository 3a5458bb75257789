import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.support.playing import answer, get
from tests.support.racing import press_at_once
from tests.views.rooms.playing import Hosted, join, pick, verdict

WELCOME = "You’re in!"


@pytest.mark.parametrize("nickname", ["x" * 24, "👩‍👩‍👧‍👦" * 24, "مريم"])
def test_joining_ignores_spaces_in_the_pin(room, nickname):
    assert WELCOME in join(f" {room.pin[:3]} {room.pin[3:]} ", nickname)
    assert nickname in room.screen


@pytest.mark.parametrize(
    ("nickname", "reason"),
    [
        *((same, "has that nickname") for same in ("ANN LEE", "AnnLee", "Ann\u200b  Lee")),
        ("x" * 25, "at most 24"),
        ("\u200b", "Type a nickname"),
    ],
)
def test_a_bad_nickname_is_refused_and_kept(room, nickname, reason):
    room.seat("Ann Lee")
    page = join(room.pin, nickname)
    assert reason in page
    assert (page.fields["pin"], page.fields["nickname"]) == (room.pin, nickname)


@pytest.mark.parametrize("pin", ["²", "9" * 500])
def test_a_garbled_link_shows_the_form(visitor, pin):
    assert get(visitor, f"/join/?pin={pin}").heading == "Join a room"


def test_the_pin_box_refuses_a_wrong_pin_before_it_asks_for_a_nickname(room, visitor):
    home = get(visitor, "/")
    assert "No room has that PIN" in home.press("Join", pin="000000")
    asked = home.press("Join", pin=room.pin)
    assert "Type a nickname" not in asked
    assert WELCOME in asked.press("Join", nickname="Ann")
    assert WELCOME in home.press("Join", pin=room.pin)


def test_a_double_tap_takes_one_seat(transactional_db, room, visitor):
    button = get(visitor, "/join/").button("Join")
    replies = press_at_once(visitor, button, copies=4, pin=room.pin, nickname="Ann")
    assert {reply.status_code for reply in replies} == {302}
    assert "1 player Ann" in room.screen


def test_a_lock_keeps_out_only_newcomers_who_otherwise_start_at_0(room):
    (ann,) = room.seat("Ann")
    room.press("Start")
    pick(ann)
    room.press("Lock room")
    assert "locked this room" in join(room.pin, "Bob")
    assert "1000 in total" in join(room.pin, "", ann.client)
    assert "1000 in total" in get(ann.client, f"/join/?pin={room.pin}")
    room.press("Unlock room")
    assert verdict(join(room.pin, "Bob")) == ("You’re in!", 0, 0, 2)


def test_renaming(room):
    ann, _ = room.seat("Ann", "Bob")
    assert "has that nickname" in room.player("Ann").press("Rename", nickname="bob")
    room.player("Ann").press("Rename", nickname="Zoe")
    assert "Zoe" in ann.reload()


def test_a_removed_browser_can_neither_answer_nor_rejoin(room):
    ann, bob = room.seat("Ann", "Bob")
    room.press("Start")
    question, seat = ann.reload(), room.player("Ann")
    seat.press("Remove")
    assert "0 of 1 answered" in seat.press("Remove")
    assert "no seat" in answer(question)
    assert "has removed you" in ann.reload()
    assert "has removed you" in join(room.pin, "Other", ann.client)
    pick(bob)
    assert room.leaders == [(1, "Bob", 1000)]


def test_a_seat_is_handed_to_one_other_device_even_in_a_locked_room(room):
    (ann,) = room.seat("Ann")
    room.press("Lock room", "Start")
    pick(ann)
    room.player("Ann").press("Hand over seat")
    assert "locked this room" in join(room.pin, "Bob")
    assert "1000 in total" in join(room.pin, "ann")
    assert "locked this room" in join(room.pin, "Ann")
    assert "no seat" in ann.reload()


def test_generated_names_replace_chosen_ones(room):
    (early,) = room.seat("Rude")
    room.press("Generate names")
    for page in (early.reload(), *room.seat("Rude", "")):
        assert WELCOME in page
        assert "Rude" not in page
    assert "Rude" not in room.press("Let players choose names")
    assert "Polite" in join(room.pin, "Polite")


def test_a_browser_that_keeps_mistyping_waits_but_its_class_does_not(room, visitor, clock):
    for _ in range(10):
        assert "No room has that PIN" in join("000000", "Ann", visitor)
    refused = join(room.pin, "Ann", visitor)
    assert (refused.status, "Try again in 60 seconds" in refused) == (429, True)
    assert WELCOME in join(room.pin, "Bob")
    clock.shift(60)
    assert WELCOME in join(room.pin, "Ann", visitor)


def test_fresh_browsers_are_limited_by_address_but_the_seated_get_back_in(room):
    (ann,) = room.seat("Ann")
    statuses = [Client().post("/join/", {"pin": "000000"}).status_code for _ in range(201)]
    assert statuses == [200] * 200 + [429]
    assert WELCOME in join(room.pin, "", ann.client)


def test_three_hundred_join_from_one_address_though_some_mistype(room):
    for n in range(300):
        phone = Client()
        if n % 10 == 0:
            phone.post("/join/", {"pin": "000000", "nickname": n})
        assert phone.post("/join/", {"pin": room.pin, "nickname": n}).status_code == 302
    assert "300 players" in room.screen


@pytest.mark.parametrize(
    "presses", [[], ["Generate names"], ["Start"], ["Start", "Reveal"]], ids=str
)
def test_a_join_reads_no_other_seat(room, presses):
    room.seat(*"ABC")
    for label in presses:
        room.press(label)
    with CaptureQueriesContext(connection) as queries:
        assert join(room.pin, "Ann").url.startswith("/rooms/")
    reads = [each["sql"] for each in queries if each["sql"].startswith('SELECT "trivia_seat"')]
    assert reads
    for sql in reads:
        assert re.search(r'"(device|nickname_key)" (=|IN) ', sql), sql


def test_late_joiners_share_the_place_of_those_without_points(room):
    ann, _ = room.seat("Ann", "Bob")
    room.press("Start")
    pick(ann)
    room.press("Reveal")
    (cy,) = room.seat("Cy")
    assert "2 place, of 3" in cy
    assert "1 place, of 3" in ann.reload()
    assert room.leaders == [(1, "Ann", 1000), (2, "Bob", 0), (2, "Cy", 0)]


def test_a_join_keeps_a_room_from_going_idle(room, clock):
    for nickname in ("Ann", "Bob"):
        clock.shift(timedelta(hours=23))
        assert WELCOME in join(room.pin, nickname)


def test_only_a_player_who_could_have_answered_is_told_they_did_not(owner, clock):
    room = Hosted(owner, {}, {"section": "Bees"})
    room.press("Start")
    (during,) = room.seat("Ann")
    clock.shift(31)  # Time is up, though no screen has noticed yet.
    (after,) = room.seat("Bob")
    assert during.reload().heading == "No answer"
    assert "joined after this question" in after.reload()
    assert "finale-lost" not in after.reload().html

    room.press("Next")
    (at_heading,) = room.seat("Cy")
    room.press("Next", "Reveal")
    (last,) = room.seat("Di")
    assert after.reload().heading == at_heading.reload().heading == "No answer"
    room.press("Next")
    assert "did not answer" in after.reload()
    assert "did not answer" not in last.reload()


def test_a_removal_hides_a_players_answers_until_it_is_undone(room):
    ann, bob, _ = room.seat("Ann", "Bob", "Cy")
    room.press("Start")
    pick(ann)
    pick(bob, right=False)
    assert "1 of 2 answered" in room.player("Ann").press("Remove")
    assert "Right 1 ✓ Correct 0" in room.press("Reveal")
    assert "0% 0/1" in room.press("End").follow("Report")

    removed = room.player("Ann")
    removed.press("Undo removal")
    removed.press("Undo removal", nickname="Twice")
    assert room.leaders[0] == (1, "Ann", 1000)
    assert verdict(ann) == ("Game over", 1000, 1)
    assert "50% 1/2" in room.screen.follow("Report")


def test_undoing_a_removal_asks_for_another_nickname_if_the_old_one_is_taken(room):
    (ann,) = room.seat("Ann")
    present = room.player("Ann")
    present.press("Remove")
    for label in ("Rename", "Hand over seat"):
        assert "has been removed" in present.press(label)
    room.seat("ann")
    refused = present.reload().press("Undo removal")
    assert "has that nickname" in refused
    assert "2 players" in refused.press("Undo removal", nickname="Ann B")
    assert "Ann B" in ann.reload()


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_phone_that_joined_under_another_name_can_take_a_handed_over_seat(room, is_removed):
    (ann,) = room.seat("Ann")
    room.press("Start")
    pick(ann)
    (spare,) = room.seat("Ann 2")
    if is_removed:
        room.player("Ann 2").press("Remove")
    room.screen.follow("Players").follow("Ann").press("Hand over seat")
    assert "Ann Waiting for a device" in room.screen.follow("Players")

    scanned = get(spare.client, f"/join/?pin={room.pin}")
    assert verdict(scanned.press("Join", nickname="Ann")) == ("Correct!", 1000, 1000, 1)
    assert room.leaders == [(1, "Ann", 1000)]
    assert "Waiting for a device" not in room.screen.follow("Players")
    assert "Removed (1) Ann 2" in room.screen.follow("Players")
