"""Jokers, paper scores, adjustments and tie-breaks."""

import pytest
from django.db import transaction
from django.db.models import F

from tests.support.playing import get, my_data, post
from tests.support.racing import press_at_once
from tests.views.rooms.playing import Hosted, download, report, team_page, team_up, verdict, write
from tests.views.rooms.pub_quiz.playing import (
    QUESTIONS,
    play_to_the_end,
    sheet,
    table,
)
from tests.views.sittings import kinds
from trivia.models import Room


def test_one_joker_doubles_one_section(room, phones):
    ann, al, bo = phones
    assert "counts double" in ann.press("Play joker")
    assert "counts double" in al.press("Play joker")
    bo.press("Play joker").press("Take joker back")
    assert "Joker played: Owls Still" in room.screen
    room.press("Next", "Next")
    assert "Too late for the joker" in bo.press("Play joker")
    write(ann, 1, "Right 1"), write(bo, 1, "Right 1")
    room.press("Close section", "Next")
    assert verdict(al) == ("Correct!", 4)
    room.press("Next", "Next", "Next")
    assert "already played" in post(ann.client, ann.url + "seat/", joker=2)
    bo.reload().press("Play joker")
    room.press("Next")
    write(ann, 3, "Right 3"), write(bo, 3, "Right 3")
    room.press("Close section", "Next", "Next")
    assert table(room) == [
        ["1", "Bats", "2", "6 ★ Joker", "8"],
        ["2", "Owls", "4 ★ Joker", "3", "7"],
    ]
    assert "Up 1" in room.screen.rows[1][1]


def test_jokers_can_be_switched_off(owner):
    room = Hosted(owner, *QUESTIONS, format="pub", no_jokers="on")
    (ann,) = team_up(room, "Owls", "Ann")
    assert "joker" not in room.press("Start")
    assert "no joker" in post(ann.client, ann.url + "seat/", joker=1)


def test_paper_scores_and_adjustments(room, phones):
    room.screen.follow("Teams").press("Add team", name="Paper").press("Add team", name="Paper")
    old_tab = team_page(room, "Paper")
    refused = old_tab.press("Save scores", section_1=70)
    assert "from 0 to 7" in refused
    assert refused.fields["section_1"] == "70"
    old_tab.press("Save scores", section_1=4, joker=1)
    old_tab.press("Save scores", section_2=3)
    bats = team_page(room, "Bats")
    for _click in range(2):
        bats.press("Adjust points", points=-3, reason="=Phone out")
    team_page(room, "Owls").press("Adjust points", points=50, reason="Oops").press("Undo")
    assert "required" in bats.press("Adjust points", points=1, reason="")
    play_to_the_end(room)
    assert table(room) == [
        ["1", "Paper", "8 ★ Joker", "3", "", "11"],
        ["2", "Owls", "0", "0", "", "0"],
        ["3", "Bats", "0", "0", "-3", "-3"],
    ]
    assert "Bats: -3 =Phone out" in report(room)
    rows = [row[:10] for row in download(room)]
    assert rows[0][4:] == [
        "players",
        "section 1: Birds",
        "section 2: Beasts",
        "joker",
        "adjusted",
        "reasons",
    ]
    assert rows[1] == ["1", "Paper", "11", "0", "", "8", "3", "1", "0", ""]
    assert rows[2][:5] == ["2", "Owls", "0", "0", "Al; Ann"]
    assert rows[3][8:] == ["-3", "'=Phone out (-3)"]
    assert my_data(room.lobby.client)["hosted"][0]["results"][1][:3] == [1, "Paper", 11]


def test_an_adjustment_sent_many_times_at_once_counts_once(transactional_db, room, phones):
    button = team_page(room, "Bats").button("Adjust points")
    press_at_once(room.lobby.client, button, copies=5, points=2, reason="Best name")
    assert download(room)[1][:3] == ["1", "Bats", "2"]


def test_a_dispute_and_a_void_change_the_table_afterwards(room, phones):
    ann, _al, bo = phones
    room.press("Next", "Next")
    write(ann, 1, "Right 1"), write(bo, 2, "Monet")
    room.press("Close section", "Next", "Void question", "Next", "Next")
    assert [row[-1] for row in table(room)] == ["0", "0"]
    marking = room.screen.follow("Mark answers")
    assert "Monet 1 team" in marking
    kinds.mark(marking, "Accept", "Monet")
    assert table(room)[0] == ["1", "Bats", "5", "–", "5"]


def test_a_tie_break_settles_the_place_and_no_points(room, phones):
    ann, _al, bo = phones
    room.screen.follow("Teams").press("Add team", name="Paper")
    team_page(room, "Bats").press("Adjust points", points=-1, reason="Late")
    assert "after the last section" in get(room.lobby.client, room.lobby.url + "tie-break/")
    play_to_the_end(room)
    form = room.screen.follow("Tie-break")
    assert "Fill in both" in form.press("Ask tie-break", question="How many beans?")
    assert "not a number" in form.press("Ask tie-break", question="How many?", answer="lots")
    for _click in range(2):
        form.press("Ask tie-break", question="How many beans?", answer="700")
    assert "700" not in ann.reload().text + room.screen.text.replace(room.pin, "")
    assert "not in this tie-break" in post(bo.client, bo.url + "answer/", round=4, text="700")
    write(ann, 4, "650")
    room.press("Close section")
    team_page(room, "Paper").press("Save guess", text="750")
    room.press("Next", "Next")
    assert [row[0] for row in table(room)] == ["1", "1", "3"]

    room.screen.follow("Tie-break").press("Ask tie-break")
    write(ann, 5, "1")
    assert "Owls ✓ Closest 1" in room.press("Close section", "Next")
    room.press("Next")
    assert [(row[0], row[1], row[-1]) for row in table(room)] == [
        ("1", "Owls", "0"),
        ("2", "Paper", "0"),
        ("3", "Bats", "-1"),
    ]
    assert room.press("Next").heading == "Podium"
    assert [row[:3] for row in download(room)[1:3]] == [["1", "Owls", "0"], ["2", "Paper", "0"]]


def test_a_late_void_says_that_it_voided_nothing(room, phones):
    revealed = room.press("Next", "Next", "Close section", "Next", "Next")
    room.press("Next")
    assert "Nothing was voided" in revealed.press("Void question")


def test_an_old_tabs_guess_does_not_count_in_the_next_tie_break(room, phones):
    play_to_the_end(room)
    room.screen.follow("Tie-break").press("Ask tie-break")
    old_tab = team_page(room, "Owls")
    room.press("Close section", "Next", "Next").follow("Tie-break").press("Ask tie-break")
    refused = old_tab.press("Save guess", text="12")
    assert "that tie-break is over" in refused
    assert sheet(phones[0]) == []
    assert refused.press("Save guess", text="12.5").fields["text"] == "12.5"


def test_a_tie_break_that_a_restore_took_away_is_not_asked_again(room, phones):
    play_to_the_end(room)
    with transaction.atomic():
        room.screen.follow("Tie-break").press("Ask tie-break", question="Beans?", answer="700")
        assert "Beans?" in phones[0].reload()
        transaction.set_rollback(True)
    Room.objects.update(version=F("version") + 100)  # A restore does this too.

    room.screen.follow("Tie-break").press("Ask tie-break", question="Peas?", answer="30")
    assert "Peas?" in phones[0].reload()
    assert "Peas?" in room.screen


def test_an_undo_with_a_malformed_key_does_not_reach_the_database(room, phones):
    """PostgreSQL refuses a NUL."""
    team = team_page(room, "Bats")
    assert "Saved." not in post(team.client, team.url, action="undo", adjustment="a\0b")


def test_a_paper_score_can_be_cleared_and_an_old_tab_does_not_bring_it_back(room, phones):
    old_tab = team_page(room, "Bats").press("Save scores", section_1=4, joker=1)
    old_tab.reload().press("Save scores", section_1="", joker="")
    fields = old_tab.press("Save scores", section_2=3).fields
    assert [fields[name] for name in ("section_1", "section_2", "joker")] == ["", "3", ""]


@pytest.mark.parametrize("odd", ["9" * 30, "-1", "a\0b", "", ["1", "x"], "x" * 5000])
def test_odd_input_breaks_no_form(room, phones, odd):
    (newcomer,), host = room.seat("Cy"), room.lobby
    team, seat = team_page(room, "Bats").url, room.player("Bo").url
    room.press("Next")
    seat_fields = ("team", "team_code", "joker", "no_joker", "leave", "avatar", "team_name")
    posts = [(newcomer, newcomer.url + "seat/", {name: odd}) for name in seat_fields]
    posts += [
        (phones[0], newcomer.url + "answer/", {"round": odd, "choice": 0}),
        (phones[0], newcomer.url + "answer/", {"round": 1, "choice": odd}),
        (host, host.url + "remote/", {"mark": odd, "unvoid": odd}),
        (host, host.url + "teams/", {"action": "add", "name": odd}),
        (host, host.url + "teams/", {"action": "deal", "team_count": odd}),
        (host, host.url + "tie-break/", {"question": odd, "answer": odd, "step": odd}),
        (host, seat, {"move": "", "team": odd}),
        (host, team, {"action": "undo", "adjustment": odd}),
        (host, team, {"action": "adjust", "points": odd, "reason": odd, "ticket": odd}),
        (host, team, {"action": "paper", "section_1": odd, "initial-section_2": odd}),
        (host, team, {"action": "paper", "joker": 1, "initial-joker": odd}),
        (host, team, {"action": "rename", "name": odd}),
    ]
    assert {post(page.client, url, **fields).status for page, url, fields in posts} == {200}
    assert get(host.client, f"{host.url}teams/{'9' * 30}/").status == 404


def test_the_host_is_warned_of_a_missing_paper_score_a_void_and_a_tie(room, phones):
    room.screen.follow("Teams").press("Add team", name="Paper")
    marking = room.press("Next", "Next", "Close section")
    assert "Nothing is entered yet for: Paper." in marking.html
    team_page(room, "Paper").press("Save scores", section_1=0)
    assert "Nothing is entered" not in room.screen.html
    assert "Paper scores do not change" in room.press("Next").html
    room.press("Void question")
    assert "Birds, out of 5" in team_page(room, "Paper")
    assert "are tied" not in room.press("Next", "Next").html
    last_reveal = room.press("Next", "Next", "Close section", "Next")
    assert last_reveal.html.count("are tied on the podium") == 1
    assert room.press("Next").html.count("are tied on the podium") == 2
    team_page(room, "Paper").press("Adjust points", points="\N{MINUS SIGN}1", reason="Late")
    assert table(room)[-1][-1] == "-1"
    room.press("Next")
    assert "only an adjustment" in get(room.lobby.client, room.lobby.url + "tie-break/")
