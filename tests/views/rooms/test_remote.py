"""The host's second device."""

from tests.support.playing import get, post
from tests.views.rooms.playing import Hosted, pick, team_up, verdict, write
from tests.views.sittings import kinds


def open_remote(room):
    return get(room.lobby.client, "/host/").follow("Remote")


def test_the_remote_has_the_secrets_and_the_big_screen_has_no_buttons(room):
    ann, _bo = room.seat("Ann", "Bo")
    remote = open_remote(room).press("Start")
    pick(ann)
    assert "The answer: Right 1" in remote
    assert "Not answered yet Bo Up next What is fact 2?" in remote.reload()
    assert not any(text in room.screen for text in ("The answer:", "fact 2", "Bo", "Reveal"))
    assert "Download CSV" in remote.press("End")
    assert "Download CSV" not in room.screen
    assert "Download CSV" in room.press("Show controls")


def test_the_remote_marks_a_closed_question(owner):
    room = Hosted(owner, kinds.TYPED)
    ann, _bo = room.seat("Ann", "Bo")
    remote = open_remote(room).press("Start")
    kinds.type_in(ann.reload(), "Monet")
    assert "Accepted" in remote.press("Reveal").press("Accept")
    assert verdict(ann) == ("Correct!", 1000, 1000, 1)
    assert "Nobody has given" in post(owner, remote.url, mark="1 abc yes")


def test_the_remote_marks_a_whole_section_and_names_the_gaps(owner):
    room = Hosted(owner, kinds.TYPED, {}, kinds.OPEN, format="pub")
    (ann,), _bats = team_up(room, "Owls", "Ann"), team_up(room, "Bats", "Bo")
    remote = open_remote(room).press("Start").press("Next").press("Next").press("Next")
    write(ann, 1, "Claude Monet"), write(ann, 3, "Anything")
    assert "Bats: questions 1, 2, 3Owls: question 2" in remote.reload()
    assert "1 of 2 teams answered" in room.screen
    assert "not marked," not in remote.press("Close section").press("Accept").html


def test_only_the_owner_opens_it(room, stranger, visitor):
    url = room.lobby.url + "remote/"
    assert get(stranger, url).status == post(stranger, url, button="next").status == 404
    assert get(visitor, url).heading == "Sign in"
    assert not room.screen.button("Start").disabled
