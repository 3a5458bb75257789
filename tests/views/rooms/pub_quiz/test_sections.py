"""Asking, answering and closing a pub quiz's sections."""

import re

from tests.factories import CategoryFactory, QuestionFactory
from tests.support.playing import get, post
from tests.support.racing import at_once, tap
from tests.views.rooms.playing import Hosted, download, team_up, verdict, write
from tests.views.rooms.pub_quiz.playing import (
    QUESTIONS,
    THROUGH_BIRDS,
    sheet,
    table,
)
from tests.views.sittings import kinds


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
    assert "Owls is ahead of you by 5 points." in bo.reload()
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
