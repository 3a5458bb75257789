from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.playing import get, post
from tests.views.rooms.party.playing import STOP, Party, ballot, hosted, move, vote, write_words
from tests.views.rooms.playing import Hosted, download, report, team_up, verdict
from tests.views.sittings.kinds import question
from trivia.models import Ballot, Room, StopScore, Suggestion
from trivia.rules import stop as rules
from trivia.services.rooms import answers
from trivia.services.stop import suggestions, together


def points(*phones):
    return [verdict(each)[1] for each in phones]


def suggested():
    return sorted(Suggestion.objects.values_list("category__name", "word", "user"))


def mark(room, word, verdict):
    page = report(room).follow("Mark answers")
    row = next(each for each in page.html.split("<li ") if word in each)
    digest = row.partition('name="digest" value="')[2].partition('"')[0]
    return post(page.client, page.url, digest=digest, is_accepted=verdict)


def test_a_valid_word_earns_10_and_15_if_nobody_else_gave_it(owner):
    room, ann, bo, cy = hosted(owner, STOP)
    write_words(ann, "Mole", "Myanmar")
    write_words(bo, "the MOLES", "Mali")
    write_words(cy, "Otter", "Mranma")
    room.press("Reveal")

    assert [verdict(each)[1:] for each in (ann, bo, cy)] == [(20, 20, 2), (25, 25, 1), (10, 10, 3)]
    assert "Otter Doesn't start with the letter M" in cy.reload()
    assert "Animal the MOLES × 2 Country Mali Bo Myanmar × 2" in room.screen
    assert download(room)[1][-3] == "Animal: the MOLES (+10); Country: Mali (+15)"


def test_each_word_is_checked_and_seen_only_by_its_player(owner):
    room, ann, bo, _cy = hosted(owner, STOP)
    assert "Animal Valid Country Not known: the host decides" in write_words(ann, "Mole", "Mordor")
    assert "Valid Country A duplicate" in move(ann, word1="moles")
    assert ann.reload().fields["word0"] == "Mole"
    assert "Mole" not in bo.reload().html + room.screen.html


def test_a_call_needs_valid_words_and_leaves_the_others_five_seconds(owner, clock):
    room, ann, bo, cy = hosted(owner, STOP)
    refused = write_words(ann, "Mole", "Mordor", stop="yes")
    assert "To call Stop!, fill every field" in refused
    assert refused.fields["word1"] == "Mordor"
    clock.shift(10)

    ann.reload().press("Stop!", word1="Mali")
    assert "Ann called Stop!" in bo.reload()
    assert "your words stay as they are" in move(ann, word0="Moose")
    clock.shift(5)
    write_words(bo, "Mouse", "Malta", stop="yes")  # A second call adds no time.
    clock.shift(0.1)
    assert "Too late" in write_words(cy, "Moose", round=1)
    assert points(ann, bo, cy) == [30, 30, 0]
    assert [place for place, *_ in room.leaders] == [1, 1, 3]


def test_a_call_never_lengthens_the_round_and_a_pause_does_not_use_it_up(owner, clock):
    room, ann, bo, _cy = hosted(owner, STOP)
    clock.shift(58)
    write_words(ann, "Mole", "Mali", stop="yes")
    room.press("Pause")
    clock.shift(100)
    room.press("Resume")
    clock.shift(2)
    assert "Valid" in write_words(bo, "Mouse")
    clock.shift(0.1)
    assert points(bo) == [15]


def test_a_word_that_arrived_in_time_counts_even_if_it_is_stored_after_the_reveal(owner, clock):
    room, ann, bo, _cy = hosted(owner, STOP)
    write_words(ann, "Mole")
    clock.shift(5)
    room.press("Reveal")
    assert points(ann) == [15]

    stored = Room.objects.get()
    device, at = stored.seats.get(nickname="Bo").device, timezone.now() - timedelta(seconds=1)
    answers.answer(answers.Sent(stored.key, device, at, 1, {"word0": ["Mole"]}))
    assert points(ann, bo) == [10, 10]


def test_the_host_decides_on_unknown_words_and_can_think_again(owner):
    room, ann, bo, cy = hosted(owner, STOP)
    write_words(ann, "Marmot", "Mordor"), write_words(bo, "marmots"), write_words(cy, "Mole")
    room.press("Reveal")
    assert points(ann, bo, cy) == [0, 0, 15]
    assert "Marmot" not in room.screen.html + cy.reload().html
    assert "Animal: Marmot 2 players" in room.screen.follow("Mark answers")
    assert "earn nothing until you mark them" in report(room)

    mark(room, "Marmot", "yes"), mark(room, "Mordor", "yes")
    assert points(ann, bo, cy) == [25, 10, 15]
    mark(room, "Mordor", "no")
    assert points(ann, bo, cy) == [10, 10, 15]
    assert "earn nothing until you mark them" not in report(room)
    assert ("Animal", "Marmot", None) in suggested()


def test_a_category_without_a_list_is_the_hosts_to_mark(owner):
    room, ann, *_ = hosted(owner, question("stop", "Pop star", "Planet", unit="m"))
    assert "A duplicate" in write_words(ann, "Mars", "Mars", stop="yes")
    assert "Ann called Stop!" in write_words(ann, "Madonna", "Mars", stop="yes")
    room.press("Reveal")
    mark(room, "Madonna", "yes")
    assert (points(ann), suggested()) == ([15], [])


def test_a_round_takes_only_so_many_changes(owner, monkeypatch):
    monkeypatch.setattr(rules, "MAX_CHECKS", 2)
    _room, ann, *_ = hosted(owner, STOP)
    for text in ("Mo", "Mo", "Mole"):
        write_words(ann, text)
    page = write_words(ann, "Moose")
    assert "A round takes 2 changes" in page
    assert page.fields["word0"] == "Mole"


def test_odd_text_stays_text(owner):
    room, ann, *_ = hosted(owner, STOP)
    page = write_words(ann, 'M"><script>\0', "M" * 5000)
    assert "<script>" not in page.html + room.press("Reveal").follow("Mark answers").html
    assert (page.fields["word0"], len(page.fields["word1"])) == ('M"><script>', 100)


def test_a_team_gets_its_members_average(owner):
    room = Hosted(owner, STOP, format="teams")
    ann, bo = team_up(room, "Owls", "Ann", "Bo")
    room.press("Start")
    write_words(ann, "Mole", "Mali"), write_words(bo, "Mole")
    assert room.press("Reveal")
    assert room.leaders == [(1, "Owls", 18)]


def test_a_pub_team_shares_its_fields_and_earns_its_share_of_the_rounds_value(owner):
    room = Hosted(owner, STOP | {"value": 6}, format="pub")
    (ann, bo), (cy,) = team_up(room, "Owls", "Ann", "Bo"), team_up(room, "Bats", "Cy")
    room.press("Start", "Next")
    move(ann, word0="Mole"), move(bo, word1="Mali"), write_words(cy, "Mole", "Mordor")
    assert ann.reload().fields["word1"] == "Mali"
    room.press("Close section")
    assert "+15" not in ann.reload().html
    remote = get(owner, f"{room.lobby.url}remote/")
    assert "Country: Mordor 1 team" in remote

    remote.press("Next")
    assert points(ann, cy) == [5, 2]  # 25 and 10 of 30.
    remote.press("Accept")
    assert points(ann, cy) == [5, 5]


class TestVote:
    @pytest.fixture
    def party(self, clock):
        party = Party("Stop!", "Ann", "Bo")
        hal, ann, bo = party.start(clock)
        write_words(hal, "Marmot", "Mordor")
        write_words(ann, "Mink", "Mali")
        write_words(bo, "minks")
        assert "Mordor" not in party.wait(clock, 59).html
        party.wait(clock, 2)
        return party

    def test_nobody_votes_on_their_own_word(self, party):
        hal, ann, _bo = party.phones
        assert (list(ballot(hal)), list(ballot(ann))) == (["Mink"], ["Marmot", "Mordor"])
        own = post(hal.client, f"{hal.url}seat/", vote=f"{ballot(ann)['Marmot']} yes")
        assert "Too late" in own
        assert not Ballot.objects.exclude(is_accepted=None).exists()

    def test_a_word_needs_more_yes_than_no_so_a_tie_loses(self, party):
        hal, ann, bo = party.phones
        vote(ann, "Marmot", "no"), vote(ann, "Marmot", "yes"), vote(bo, "Marmot", "yes")
        vote(ann, "Mordor", "yes"), vote(bo, "Mordor", "no")
        assert bo.reload().heading == "Do these count?"
        # The second player who gave Mink is a yes, so this makes a tie as well.
        vote(hal, "Mink", "no")

        assert points(hal, ann, bo) == [15, 15, 0]
        assert "Marmot +15 Country Mordor Not accepted" in hal.reload()
        assert suggested() == [("Animal", "Marmot", None)]
        assert not Ballot.objects.exists()

    def test_the_room_goes_on_without_the_votes_that_do_not_come(self, party, clock):
        late = party.host.reload()
        party.wait(clock, 26)
        assert points(*party.phones) == [0, 25, 10]
        assert "Too late: the votes have been counted." in late.press("No")

    def test_ending_the_room_counts_the_votes_so_far(self, party):
        vote(party.phones[1], "Marmot", "yes")
        party.press("End")
        assert points(*party.phones) == [15, 25, 10]

    def test_staff_can_approve_a_word_and_nobody_is_paid_for_it(self, party, staff):
        party.press("Next")
        pending = Suggestion.objects.get()
        assert "Mink" in get(staff, "/admin/trivia/suggestion/")
        assert suggestions.decide(pending, approve=True)
        assert not StopScore.objects.exists()

    def test_only_so_many_words_wait_for_the_staff(self, party, monkeypatch):
        monkeypatch.setattr(together, "MAX_WAITING_FROM_ROOMS", 0)
        party.press("Next")
        assert (points(party.phones[2]), suggested()) == ([10], [])


def test_there_is_no_vote_with_nobody_to_ask(clock):
    party = Party("Stop!")
    (hal,) = party.start(clock)
    assert "vote" not in write_words(hal, "Mxyz", "Mali")
    assert verdict(party.wait(clock, 61))[:2] == ("Your words", 15)
