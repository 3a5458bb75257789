"""Who is in a pub quiz's teams."""

import re

from tests.views.rooms.playing import Hosted, team_page, team_up, write
from tests.views.rooms.pub_quiz.playing import (
    QUESTIONS,
    THROUGH_BIRDS,
    sheet,
    table,
)
from trivia.rules.rooms import teams as rules


def test_after_the_start_a_phone_needs_the_teams_code(room):
    (ann,) = team_up(room, "Owls", "Ann")
    (spy,) = room.seat("Spy")
    room.press("Start", "Next")
    write(ann, 1, "Right 1")
    chooser = spy.press("Owls")
    assert "you need that team’s code" in chooser
    assert "No team has that code" in chooser.press("Join team", team_code="AAAAA")
    assert sheet(spy) == []
    code = re.search(r"team code: (\w{5})", ann.reload().text)[1]
    assert code not in chooser.text + room.screen.text
    chooser.press("Join team", team_code=f" {code.lower()} ")
    assert sheet(spy) == ["Right 1"]


def test_nobody_is_dealt_into_a_team_that_has_begun(owner):
    room = Hosted(owner, *QUESTIONS, format="pub", team_count=2)
    assert room.seat("Ann")[0].heading == "You’re in!"
    room.press("Start")
    assert room.seat("Spy")[0].heading == "Pick your team"


def test_wrong_codes_are_limited(room, phones):
    (spy,) = room.seat("Spy")
    replies = [spy.press("Join team", team_code="AAAAA") for _try in range(11)]
    assert "Too many tries" not in replies[-2]
    assert "Too many tries" in replies[-1]


def test_a_team_takes_only_so_many_phones(room, monkeypatch):
    monkeypatch.setattr(rules, "MAX_PUB_PHONES", 2)
    assert "it takes 2 phones" in team_up(room, "Owls", "A", "B", "C")[-1]


def test_a_teams_answer_outlives_its_player_and_a_removal_can_be_undone(room, phones):
    ann, al, _bo = phones
    room.press("Next", "Next")
    write(ann, 1, "Right 1")
    room.player("Ann").press("Remove")
    room.press(*THROUGH_BIRDS)
    removed = team_page(room, "Owls").press("Remove team")
    assert [row[1] for row in table(room)] == ["Bats"]
    assert al.reload().heading == "Pick your team"
    removed.press("Undo removal")
    assert table(room)[0] == ["1", "Owls", "2", "–", "2"]


def test_nobody_is_dealt_to_a_table_on_paper(room):
    room.seat("Ann", "Bo")
    teams = room.screen.follow("Teams").press("Add team", name="Paper")
    dealt = teams.press("Deal teams", team_count=2)
    assert teams.press("Deal teams", team_count=2).text == dealt.text
    room.seat("Cy")
    assert "Paper On paper" in teams.reload()
    assert "Paper On paper" in teams.press("Deal teams", team_count=3)


def test_a_table_on_paper_outlasts_a_player_who_picks_it_by_mistake(room):
    teams = room.screen.follow("Teams").press("Add team", name="Paper")
    (ann,) = room.seat("Ann")
    ann.press("Paper").press("Change team")
    assert "Paper On paper" in teams.reload()


def test_a_team_that_nobody_joined_is_not_in_the_standings(owner):
    room = Hosted(owner, *QUESTIONS, format="pub", team_count=3)
    room.seat("Ann")
    room.press("Start", "Next", "Next", *THROUGH_BIRDS)
    assert len(table(room)) == 1
    assert "On paper" not in room.screen.follow("Teams")
