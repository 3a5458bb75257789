"""Play with friends: opening a room that runs itself, its host's buttons, and Play again."""

import pytest
from django.test import Client
from django.utils import timezone

from tests.support.playing import get, post, sign_in
from tests.views.rooms.party.playing import Party, guess, write_words
from tests.views.rooms.playing import Hosted, join, pick, pin_in, team_up, verdict
from tests.views.sittings.kinds import SLIDE, type_in
from trivia.models import Game, Product, Room, Standing, StopScore, User
from trivia.services.price import products
from trivia.services.rooms import controls
from trivia.services.site import rate_limits


def test_a_visitor_is_three_presses_from_the_first_question(visitor):
    lobby = get(visitor, "/").follow("Play with friends").press("Clue race")
    assert pin_in(lobby.text)
    assert lobby.press("Start").heading.startswith("What is")


def test_a_bit_of_everything_plays_to_the_podium_with_nobody_pressing_next(clock):
    party = Party("A bit of everything", "Ann")
    hal, ann = party.start(clock)

    # Each question is worth 100, and Stop! has its own points.
    pick(hal), pick(ann, right=False)
    party.wait(clock, 13)
    type_in(hal.reload(), "9"), type_in(ann.reload(), "2")
    assert "$2.37" in ann.reload()
    party.wait(clock, 13)
    guess(hal, "xyzebra"), guess(ann, "zebra")
    ann.reload()
    party.wait(clock, 13)
    write_words(ann, "Mole", "Mali", stop="yes")
    assert verdict(party.wait(clock, 6))[1:3] == (30, 230)

    end = party.wait(clock, 120)
    assert verdict(end) == ("Game over", 230, 1)
    assert "Podium" in end
    assert verdict(hal) == ("Game over", 167, 2)
    assert not any(each.objects.exists() for each in (Game, Standing, StopScore))


def test_it_moves_one_step_however_long_nobody_looked(clock):
    party = Party("Clue race")
    party.start(clock)
    clock.shift(3600)
    assert party.host.reload().heading == "No answer"
    clock.shift(3600)
    assert "Question 2 of 4" in party.host.reload()


def test_a_room_that_was_left_at_its_last_reveal_ends_and_frees_its_pin(clock):
    party = Party("Closest price")
    party.start(clock)
    party.press("Reveal")
    clock.shift(2 * 24 * 3600)
    controls.end_idle(timezone.now())
    assert Room.objects.get().pin is None


def test_the_host_can_pause_a_reveal_even_with_a_press_aimed_at_its_question(clock):
    party = Party("Clue race")
    (hal,) = party.start(clock)
    during_question = hal.reload()
    pick(hal)
    party.wait(clock, 6)  # The reveal begins with the first look, and lasts 7 s.
    during_question.press("Pause")

    assert "Paused" in party.wait(clock, 30)
    party.press("Resume")
    assert party.wait(clock, 2).heading == "Correct!"
    assert "Question 2 of 4" in party.wait(clock, 1)


def test_the_buttons_go_with_the_hosts_seat_and_not_with_a_session(clock):
    party = Party("Clue race", "Ann")
    hal, ann = party.phones
    start = hal.reload().button("Start")
    assert "Start" not in [button.label for button in ann.buttons]
    assert post(ann.client, start.action, **start.data).status == 404

    del hal.client.cookies["sessionid"]
    assert "Question 1 of 4" in party.press("Start")


def test_a_host_who_plays_cannot_look_up_the_answer(owner, clock):
    party = Party("Closest price", "Ann", client=owner)
    party.start(clock)
    key = Room.objects.get().key
    assert owner.get(f"/host/{key}/remote/").status_code == 404
    assert owner.get(f"/results/{key}/mark/1/").status_code == 404
    for path in (f"/host/{key}/", f"/results/{key}/", f"/rooms/{key}/", "/accounts/data/"):
        assert b"2.37" not in owner.get(path).getvalue()

    party.press("Reveal")
    assert "$2.37" in get(owner, f"/results/{key}/").follow("Mark answers")


def test_the_host_cannot_remove_their_own_seat():
    party = Party("Clue race")
    page = party.host.follow("Players").follow("Hal").press("Remove")
    assert "That is your own seat" in page


def test_a_double_click_opens_one_room(visitor):
    setup = get(visitor, "/party/")
    first = setup.press("Stop!")
    del visitor.cookies["sessionid"]
    assert setup.press("Stop!").url == first.url
    assert (Room.objects.count(), User.objects.count()) == (1, 1)
    assert get(visitor, "/party/").follow("Stop!").url == first.url


def test_signing_in_keeps_a_guests_room(owner):
    party = Party("Clue race", "Ann")
    sign_in(party.host.client, "Owner")
    assert Room.objects.get().owner == owner.user
    assert "Question 1" in party.press("Start")


def test_where_only_staff_host_only_they_can_open_one(settings, visitor, owner, staff):
    settings.TRIVIA_HOSTING = "staff"
    for client in (visitor, owner):
        assert "Play with friends" not in get(client, "/")
        assert post(client, "/party/", game="clues").status == 403
    assert Party("Clue race", client=staff).pin


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"game": "chess"}, "Pick one of the games."),
        ({"game": "stop", "minutes": "999"}, "Pick one of the lengths."),
        ({"game": "stop", "nickname": "x" * 25}, "at most 24 characters"),
        ({"game": "stop", "after": "nonsense\0"}, "characters"),
        ({"game": "stop", "after": "nonsense"}, "That room is gone"),
    ],
)
def test_bad_input_is_refused_by_its_cause(visitor, fields, problem):
    assert problem in post(visitor, "/party/", **fields)
    assert not Room.objects.exists()


def test_a_game_with_nothing_to_ask_is_refused_or_left_out_of_the_mix(visitor):
    Product.objects.update(is_active=False)
    products.catalogue.mark_changed()
    assert "nothing to ask in that game" in get(visitor, "/party/").press("Closest price")
    Party("A bit of everything")
    kinds = {each.card.kind.name for each in Room.objects.get().question_list.questions.all()}
    assert kinds == {"choice", "stop", "hangman"}


def test_a_network_can_open_only_so_many(visitor, clock):
    rate_limits.NEW_PARTIES.count("127.0.0.1", timezone.now(), 300)
    assert "Too many new rooms" in get(visitor, "/party/").press("Stop!")


def test_play_again_keeps_the_players_and_the_pin(clock):
    party = Party("Clue race", "Ann", "Bo")
    hal, ann, bo = party.start(clock)
    pick(ann)
    hal.reload().follow("Players").follow("Bo").press("Remove")
    ended = party.press("End")

    lobby = ended.press("Play again")
    assert ended.press("Play again").url == lobby.url != hal.url
    assert pin_in(lobby.text) == party.pin
    assert "Hal" in lobby
    assert "Ann" in lobby
    assert "2 players" in lobby
    assert ann.reload().url == lobby.url
    assert "The host has removed you" in join(party.pin, "Bo again", bo.client)

    lobby.press("Start")
    assert verdict(lobby.reload().press("End"))[1] == verdict(ann)[1] == 0


def test_the_next_game_does_not_wait_for_a_friend_who_has_left(clock):
    party = Party("Clue race", "Bo", "Ann")
    hal, bo, ann = party.phones
    party.press("End").press("Play again")
    ann.reload()
    assert hal.reload().html.count("is-away") == 1

    party.start(clock)
    assert "Answer sent" in pick(hal)
    assert pick(ann).heading == "Correct!"
    party.wait(clock, 13)
    bo.reload(), pick(hal)
    assert "Answer sent" in pick(ann)


def test_another_game_takes_the_players_along_too():
    party = Party("Clue race", "Ann")
    lobby = party.press("End").follow("Another game").press("Hangman race")
    assert "2 players · about 5 min" in lobby
    assert "Hangman race" in party.phones[1].reload()


def test_only_its_host_can_take_an_ended_rooms_players(stranger):
    party = Party("Clue race", "Ann")
    after = {"game": "stop", "after": Room.objects.get().key}
    assert "still playing" in post(party.host.client, "/party/", **after)
    party.press("End")
    assert "is not yours" in post(stranger, "/party/", **after)
    assert Room.objects.count() == 1


def test_a_hosted_room_plays_again_with_its_teams(owner):
    room = Hosted(owner, format="pub")
    ann, _bo = team_up(room, "Owls", "Ann", "Bo")
    lobby = room.press("End").follow("Play again").press("Create room")

    assert pin_in(lobby.text) == room.pin
    assert "1 team" in lobby
    assert "Owls Ann Bo" in ann.reload()
    assert room.screen.follow("To the next game").url == lobby.url


def test_a_quiz_of_ones_own_can_run_itself(owner, clock):
    room = Hosted(owner, SLIDE | {"section": "Animals", "seconds": 9}, {}, runs_itself="on")
    ann = join(room.pin, "Ann", Client())
    room.press("Start")
    headings = []
    for seconds in (0, 4.5, 9.5, 30.5, 7.5):
        clock.shift(seconds)
        headings.append(ann.reload().heading)
    assert headings == ["Animals", SLIDE["text"], "What is fact 2?", "No answer", "Game over"]


def test_a_room_that_runs_itself_needs_a_clock(owner):
    page = get(owner, "/host/").press("Create room", runs_itself="on", seconds="")
    assert "needs a time limit" in page
