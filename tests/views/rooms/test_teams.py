"""Rooms in which everyone answers, and a team gets its members' average."""

import re

import pytest

from tests.support.playing import get, post
from tests.support.racing import at_once, press_at_once, tap
from tests.views.rooms.playing import Hosted, download, pick, report, team_page, team_up, verdict
from trivia.models import Team
from trivia.rules.rooms import teams as rules


@pytest.fixture
def room(owner):
    return Hosted(owner, format="teams")


def sizes(room):
    return sorted(map(int, re.findall(r"(\d+) players? \d", room.screen.follow("Teams").text)))


def test_size_gives_no_edge(room, clock):
    (ann,) = team_up(room, "Owls", "Ann")
    bo, cy, di = team_up(room, "Bats", "Bo", "Cy", "Di")
    room.press("Start")
    pick(bo), pick(cy)
    clock.shift(6)
    pick(ann), pick(di, right=False)
    assert room.leaders == [(1, "Owls", 900), (2, "Bats", 667)]
    assert "Bo 1000 · Cy 1000 · Di 0" in room.screen
    assert verdict(bo) == ("Correct!", 1000, 667, 2)
    assert "Owls is ahead of you by 233 points." in di.reload()

    room.press("Next")
    pick(bo), pick(cy), pick(di)
    room.press("Reveal")
    assert room.leaders == [(1, "Bats", 1667), (2, "Owls", 900)]
    assert "1667 Up 1" in room.screen
    assert "Bo 2000" in room.press("End")
    assert ["1", "Bats Bo, Cy, Di", "1667"] in report(room).rows
    assert [row[:7] for row in download(room)[:2]] == [
        ["rank", "nickname", "points", "correct", "team", "team rank", "team points"],
        ["1", "Bo", "2000", "2", "Bats", "1", "1667"],
    ]


def test_a_late_joiner_lowers_no_earlier_average_and_cannot_answer_without_a_team(room):
    (ann,) = team_up(room, "Owls", "Ann")
    room.press("Start")
    (bo,) = room.seat("Bo")
    assert bo.heading == "Pick your team"
    assert "Join a team first." in post(bo.client, bo.url + "answer/", round=1, choice=0)
    pick(ann)
    room.press("Reveal")
    bo.reload().press("Owls")
    assert room.leaders == [(1, "Owls", 1000)]
    room.press("Next")
    pick(ann), pick(bo, right=False)
    assert room.leaders == [(1, "Owls", 1500)]


def test_a_player_changes_team_only_in_the_lobby(room):
    team_up(room, "Owls", "Ann")
    (bo,) = team_up(room, "Bats", "Bo")
    chooser = bo.press("Change team")
    assert "Bats" not in room.screen
    assert "Owls Ann Bo" in chooser.press("Owls")
    room.press("Start")
    assert "Only the host can move you" in bo.press("Change team")
    assert "Only the host can move you" in chooser.press("Make team", team_name="Mine")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("OWLS ", "Another team has that name."),
        (" ", "Type a team name."),
        ("x" * 41, "at most 40"),
    ],
)
def test_a_bad_team_name_is_refused_and_kept(room, name, reason):
    team_up(room, "Owls", "Ann")
    refused = room.seat("Bo")[0].press("Make team", team_name=name)
    assert reason in refused
    assert refused.fields["team_name"] == name
    assert "1 team " in room.screen


def test_a_team_name_stays_text(room):
    name = "<i>=1+1<!--csrf--></i>"
    (ann,) = team_up(room, name, "Ann")
    pages = [ann, room.screen, room.seat("Bo")[0], room.press("Start", "Reveal"), report(room)]
    assert all(name in page and "<i>" not in page.html for page in pages)


def test_a_double_tap_makes_one_team(transactional_db, room):
    (ann,) = room.seat("Ann")
    press_at_once(ann.client, ann.button("Make team"), copies=4, team_name="Owls")
    assert "Another team" not in ann.reload()
    assert "1 team Owls 1 Ann" in room.screen


def test_two_who_make_the_same_team_at_once_do_not_share_it_unasked(transactional_db, room):
    phones = room.seat("Ann", "Bo")
    at_once([tap(each.client, each.button("Make team"), team_name="Owls") for each in phones])
    assert sizes(room) == [1]


def test_the_number_of_teams_is_limited(room, monkeypatch):
    monkeypatch.setattr(rules, "MAX_TEAMS", 1)
    team_up(room, "Owls", "Ann")
    assert "A room takes 1 teams." in room.seat("Bo")[0].press("Make team", team_name="Bats")


def test_the_host_deals_players_out_and_later_ones_follow(room):
    (ann,) = team_up(room, "Owls", "Ann")
    room.seat(*"BCDEFG")
    teams = room.screen.follow("Teams")
    dealt = teams.press("Deal teams", team_count=3)
    assert "Owls" not in dealt
    assert sizes(room) == [2, 2, 3]
    names = {name for name, _url in dealt.links}
    assert {name for name, _url in teams.press("Deal teams", team_count=3).links} == names
    assert sizes(room) == [2, 2, 3]
    assert "Change team" not in ann.reload()
    room.press("Start")
    assert room.seat("H", "I")[0].heading == "What is fact 1?"
    assert sizes(room) == [3, 3, 3]
    assert "only before the quiz begins" in teams.press("Deal teams", team_count=2)


def test_teams_can_be_dealt_from_the_first_player_on(owner):
    room = Hosted(owner, format="teams", team_count=2)
    assert {phone.heading for phone in room.seat(*"ABC")} == {"You’re in!"}
    assert sizes(room) == [1, 2]


def test_start_deals_those_who_have_not_chosen(room):
    room.seat(*"ABCD")
    room.press("Start")
    assert sizes(room) == [2, 2]


def test_a_moved_player_takes_their_points_along(room):
    ann, bo = team_up(room, "Owls", "Ann", "Bo")
    (cy,) = team_up(room, "Bats", "Cy")
    room.press("Start")
    pick(ann), pick(bo, right=False), pick(cy, right=False)
    bats = team_page(room, "Bats").url.split("/")[-2]
    room.player("Ann").press("Move to team", team=bats)
    assert room.leaders == [(1, "Bats", 500), (2, "Owls", 0)]
    assert "no longer in this room" in room.player("Ann").press("Move to team", team=0)


def test_generated_names_replace_team_names_too(room):
    team_up(room, "Rude", "Ann")
    room.press("Generate names")
    room.seat("Bo")[0].press("Make team", team_name="Ruder")
    assert "2 teams" in room.screen
    assert "Rude" not in room.screen


def test_a_classic_room_has_no_teams(owner):
    room = Hosted(owner)
    (ann,) = room.seat("Ann")
    assert "no teams" in post(ann.client, ann.url + "seat/", team_name="Owls")
    assert get(owner, room.lobby.url + "teams/").status == 404


def test_only_the_owner_has_the_pages_of_teams(room, stranger, visitor):
    team_up(room, "Owls", "Ann")
    page = team_page(room, "Owls")
    for client in (stranger, visitor):
        for url in (page.url, page.link("Teams"), room.lobby.url + "tie-break/"):
            assert get(client, url).status == post(client, url, action="remove").status == 404
    assert "Owls" in room.screen


def test_deleting_the_report_takes_the_teams_along(room):
    (ann,) = team_up(room, "Owls", "Ann")
    team_page(room, "Owls").press("Adjust points", points=5, reason="Best name")
    report(room).follow("Delete").press("Delete report")
    assert not Team.objects.exists()
    assert post(ann.client, ann.url + "seat/", leave="yes").status == 404
