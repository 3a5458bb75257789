import pytest

from tests.views.rooms.party.playing import HANGMAN, found, guess, hosted, move
from tests.views.rooms.playing import Hosted, download, team_up, verdict


@pytest.fixture
def race(owner):
    return hosted(owner, HANGMAN, names=("Ann", "Bo", "Cy", "Di", "Ed"))


def test_solving_earns_by_the_attempts_left_and_not_by_speed(race, clock):
    room, ann, bo, cy, di, ed = race
    guess(ann, "zoespny"), guess(bo, "abzoespny"), guess(di, "abcdfg"), guess(ed, "zo")
    clock.shift(59)  # Hangman gets a minute, although the room's limit is 30 s.
    guess(cy, "ZOESPNbaY")
    assert "4 of 5 finished" in room.screen
    clock.shift(2)

    assert [verdict(each) for each in (ann, bo, cy, di, ed)] == [
        ("Solved!", 1000, 1000, 1),
        ("Solved!", 667, 667, 2),
        ("Solved!", 667, 667, 2),
        ("Not solved", 0, 0, 4),
        ("Not solved", 0, 0, 4),
    ]
    assert "Zoë’s pony Ann 6 attempts left Bo 4 attempts left Cy 4" in room.screen
    assert [row[-3] for row in download(room)[1:]] == [
        "Zoë’s pony",
        "Zoë’s pony (✗ A B)",
        "Zoë’s pony (✗ B A)",
        "___’_ ____ (✗ A B C D F G)",
        "Zo_’_ _o__",
    ]


def test_a_phone_shows_only_its_own_letters_even_once_it_has_lost(race):
    room, ann, bo, cy, *_ = race
    assert found(guess(ann, "eo")) == "-oë’- -o--"
    lost = guess(bo, "zabcdfg")
    assert "No attempts left." in lost
    assert found(guess(bo, "p")) == found(lost) == "Z--’- ----"
    for page in (cy.reload(), room.screen):
        assert found(page) == "---’- ----"
        assert "pony" not in page.html
        assert "is-right" not in page.html


def test_a_repeat_or_a_slip_costs_nothing(race):
    ann = race[1]
    guess(ann, "aAá")
    assert "exactly one letter" in ann.reload().press("Guess", other="ab")
    assert "Attempts left 4" in ann.reload().press("Guess", other="я")


def test_no_letter_is_taken_in_a_pause_or_after_the_end(race, clock):
    room, ann, *_ = race
    room.press("Pause")
    clock.shift(1)
    assert "The game is paused" in guess(ann, "z")
    room.press("Resume", "Reveal")
    clock.shift(1)
    assert "Too late" in move(ann, round=1, letter="z")
    assert download(room)[1][-3] == ""


def test_a_pub_team_shares_one_gallows(owner):
    room = Hosted(owner, HANGMAN | {"value": 6}, format="pub")
    (ann, bo), (cy,) = team_up(room, "Owls", "Ann", "Bo"), team_up(room, "Bats", "Cy")
    room.press("Start", "Next")
    guess(ann, "zoex"), guess(bo, "spny")
    assert (found(ann.reload()), found(cy.reload())) == ("Zoë’s pony", "---’- ----")

    room.press("Close section", "Next")
    assert verdict(ann) == ("Solved!", 5)
    assert "Owls 5 attempts left" in room.screen
