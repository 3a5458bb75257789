"""A pub quiz: one answer sheet for each team, section by section."""

import re

import pytest

from tests.factories import CategoryFactory, QuestionFactory
from tests.playing import get, my_data, post
from tests.racing import at_once, press_at_once, tap
from tests.views.rooms.playing import Hosted, download, report, team_page, team_up, verdict, write
from tests.views.sittings import kinds
from trivia.rules import teams as rules

QUESTIONS = ({"section": "Birds", "value": 2}, kinds.TYPED, {"section": "Beasts", "value": 3})
THROUGH_BIRDS = ("Close section", "Next", "Next", "Next")


@pytest.fixture
def room(owner):
    return Hosted(owner, *QUESTIONS, format="pub")


@pytest.fixture
def phones(room):
    """Ann and Al are the Owls, and Bo is the Bats. The first section is announced."""
    seated = [*team_up(room, "Owls", "Ann", "Al"), *team_up(room, "Bats", "Bo")]
    room.press("Start")
    return [phone.reload() for phone in seated]


def table(room):
    """Each row has a place, a name, the sections' points and the total."""
    return [[row[0], row[1].split()[0], *row[2:]] for row in room.screen.rows[1:]]


def sheet(phone):
    return re.findall(r"answer: <b dir=\"auto\">(.*?)</b>", phone.reload().html)


def play_to_the_end(room):
    room.press("Next", "Next", *THROUGH_BIRDS, "Next", "Next", "Close section", "Next", "Next")
    assert room.screen.heading == "Final standings"


def test_any_phone_changes_the_teams_answers_until_the_section_closes(room, phones, clock):
    ann, al, bo = phones
    room.press("Next")
    write(ann, 1, "Wrong 1")
    room.press("Next")
    clock.shift(3600)
    write(al, 2, "claude monet"), write(al, 1, "Right 1")
    assert sheet(ann) == sheet(al) == ["Right 1", "claude monet"]
    assert sheet(bo) == []

    late = ann.reload()
    room.press("Close section")
    clock.shift(1)
    assert "that section has closed" in late.press("Wrong 1")
    room.press("Reopen section")
    write(bo, 1, "Right 1")
    room.press(*THROUGH_BIRDS)
    assert room.screen.rows[0] == ["Place", "Team", "Birds", "Beasts", "Total"]
    assert table(room) == [["1", "Owls", "7", "–", "7"], ["2", "Bats", "2", "–", "2"]]
    assert "Owls is just ahead, by 5 points." in bo.reload()
    room.press("Next", "Next")
    assert "that section has closed" in late.press("Wrong 1")


def test_nothing_is_given_away_before_its_reveal(room, phones):
    ann, _al, bo = phones
    room.press("Next", "Next")
    assert "not open" in post(ann.client, ann.url + "answer/", round=3, choice=0)
    write(ann, 1, "Right 1"), write(ann, 2, "Secret guess")
    pages = [bo.reload(), room.screen]
    own = [ann.reload()]
    room.press("Close section")
    kinds.mark(room.screen.follow("Mark answers"), "Accept", "Secret guess")
    pages += [bo.reload(), room.screen]
    own += [ann.reload()]
    for page in pages + own:
        assert not re.search("That is why|Monet|Correct|is-answer|fact 3|Accepted", page.html)
    room.press("Next")
    assert verdict(ann) == ("Correct!", 2)
    for page in [*pages, bo.reload(), room.screen]:
        assert not re.search("Secret|Monet|is-picked|place, of", page.html)
    room.press("Next")
    assert verdict(ann) == ("Correct!", 5)


def test_changes_at_once_leave_one_answer_on_both_phones(transactional_db, room, phones):
    ann, al, _bo = phones
    room.press("Next")
    taps = [tap(p.client, p.reload().button(b)) for p, b in [(ann, "Right 1"), (al, "Wrong 1")] * 3]
    assert {reply.status_code for reply in at_once(taps)} == {302}
    assert sheet(ann) == sheet(al)
    assert len(sheet(ann)) == 1


def test_an_earlier_arrival_does_not_replace_a_later_one(room, phones, clock):
    ann, al, _bo = phones
    room.press("Next")
    clock.shift(5)
    write(ann, 1, "Right 1")
    clock.shift(-1)
    write(al, 1, "Wrong 1")
    assert sheet(al) == ["Right 1"]


def test_an_answer_that_arrived_before_the_close_counts(room, phones, clock):
    room.press("Next", "Next")
    page = phones[0].reload()
    clock.shift(2)
    room.press(*THROUGH_BIRDS)
    clock.shift(-1)
    page.press("Right 1")
    assert table(room)[0] == ["1", "Owls", "2", "–", "2"]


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


def test_after_the_start_a_phone_needs_the_teams_code(room):
    (ann,) = team_up(room, "Owls", "Ann")
    (spy,) = room.seat("Spy")
    room.press("Start", "Next")
    write(ann, 1, "Right 1")
    chooser = spy.press("Owls")
    assert "you need that team’s code" in chooser
    assert "No team has that code" in chooser.press("Join team", team_code="AAAAA")
    assert sheet(spy) == []
    code = re.search(r"the code (\w{5})", ann.reload().text)[1]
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


def test_the_host_can_go_back_but_not_close_early(room, phones):
    first = room.press("Next")
    assert first.button("Close section").disabled
    assert "last question before" in first.press("Close section")
    assert room.press("Next").button("Next").disabled
    assert room.press("Previous").heading == "What is fact 1?"
    write(phones[0], 2, "Claude Monet")
    assert room.press("Close section").heading == "Pens down!"


def test_a_clock_sets_the_pace_and_closes_nothing(owner, clock):
    room = Hosted(owner, *QUESTIONS, format="pub", pub_seconds=10)
    (ann,) = team_up(room, "Owls", "Ann")
    room.press("Start", "Next")
    for _question in range(2):
        assert "seconds left" in room.screen
        clock.shift(11)
    assert room.screen.heading == "What is fact 2?"
    assert "seconds left" not in room.screen
    write(ann, 1, "Right 1")
    room.press("End")
    assert download(room)[1][:3] == ["1", "Owls", "2"]


def test_every_kind_goes_on_the_sheet(owner):
    every = [kinds.SLIDE, kinds.SEVERAL, kinds.ORDER, kinds.MATCH, kinds.POLL, kinds.CLOSEST]
    room = Hosted(owner, *every, kinds.OPEN, kinds.NUMBER, kinds.SLIDE, format="pub")
    (ann,), (bo,) = team_up(room, "Owls", "Ann"), team_up(room, "Bats", "Bo")
    room.press("Start", *["Next"] * 9)
    ids = re.findall(r' id="([^"]+)"', ann.reload().html)
    assert len(ids) == len(set(ids))
    assert "not open" in post(ann.client, ann.url + "answer/", round=1)
    write(ann, 5, "Tea"), write(ann, 6, "900"), write(bo, 6, "990"), write(ann, 7, "Anything")
    assert "not marked" in room.press("Close section").html
    room.press(*["Next"] * 8)
    assert table(room) == [["1", "Bats", "5", "5"], ["2", "Owls", "0", "0"]]


def test_a_draw_from_the_bank_has_a_section_for_each_category(owner):
    for name in ("Art", "Music", "Sport"):
        QuestionFactory.create_batch(6, category=CategoryFactory(name=name))
    heading = get(owner, "/host/").press("Create room", format="pub").press("Start")
    assert "Section 1 of 2" in heading
    assert f"Question 1 of 5 · 5 points {heading.heading}" in heading.press("Next")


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


def test_slides_under_their_own_heading_are_an_interval_and_slides_have_no_number(owner):
    interval = kinds.SLIDE | {"section": "Interval", "text": "Drinks!"}
    room = Hosted(owner, {}, interval, kinds.SLIDE | {"section": "Music"}, {}, format="pub")
    (ann,) = team_up(room, "Owls", "Ann")
    room.press("Start", "Next", "Close section", "Next", "Next")
    assert room.press("Next").heading == ann.reload().heading == "Drinks!"
    assert "Section 2 of 2Music" in room.press("Next")
    assert "Question 1 of 1" in room.press("Next", "Next")
    assert "Question 2" not in write(ann, 4, "Right 4")
    room.press("Close section")
    assert "Up next What is fact 4?" in get(owner, room.lobby.url + "remote/")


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


def test_a_team_that_nobody_joined_is_not_in_the_standings(owner):
    room = Hosted(owner, *QUESTIONS, format="pub", team_count=3)
    room.seat("Ann")
    room.press("Start", "Next", "Next", *THROUGH_BIRDS)
    assert len(table(room)) == 1
    assert "On paper" not in room.screen.follow("Teams")
