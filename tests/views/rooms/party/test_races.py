"""Requests that reach a party together, or out of order."""

from datetime import timedelta
from functools import partial

import pytest
from django.utils import timezone

from tests.support.playing import get
from tests.support.racing import at_once, tap
from tests.views.rooms.party.playing import Party, ballot, vote, write_words
from tests.views.rooms.playing import verdict
from trivia.models import Ballot, Mark, Room, SeatAnswer, Sitting
from trivia.rules.errors import NotFound
from trivia.services import erasing
from trivia.services.accounts import accounts
from trivia.services.rooms import answers, party, watching
from trivia.services.sittings import stop_rounds

together = pytest.mark.django_db(transaction=True)

FRIENDS = [f"Friend {number}" for number in range(5)]


def posting(phone, action, **fields):
    path, client = f"{phone.url}{action}/", phone.client
    return partial(client.post, path, {"round": 1, **fields}, HTTP_ACCEPT="application/json")


def statuses(calls):
    return [reply.status_code for reply in at_once(calls)]


def points(phones):
    return [verdict(each)[1] for each in phones]


def store_late(arrived_at, words):
    """Store one batch, with a first word for each nickname."""
    room = Room.objects.get()
    devices = dict(room.seats.values_list("nickname", "device"))
    sent = partial(answers.Sent, room.key, arrived_at=arrived_at, round=1)
    answers.answer_all([sent(devices[name], choice={"word0": [w]}) for name, w in words.items()])


def test_unknown_words_that_are_stored_after_the_reveal_are_decided_by_the_rule(clock):
    game = Party("Stop!", "Ann", "Bo")
    phones, in_time = game.start(clock), timezone.now()
    game.press("Reveal")
    store_late(in_time, {"Hal": "Mxyz", "Ann": "Mink", "Bo": "Mink"})
    assert points(phones) == [0, 10, 10]
    assert "Mxyz Not accepted" in phones[0].reload()


def test_an_unknown_word_that_is_stored_during_the_vote_joins_it(clock):
    game = Party("Stop!", "Ann")
    (hal, ann), in_time = game.start(clock), timezone.now()
    write_words(hal, "Marmot")
    game.press("Reveal")
    store_late(in_time, {"Ann": "Mink"})
    vote(ann, "Marmot", "no"), vote(hal, "Mink", "yes")
    assert points([hal, ann]) == [0, 15]


def test_a_saved_word_that_is_sent_again_is_not_too_late(clock):
    game = Party("Stop!", "Ann")
    _hal, ann = game.start(clock)
    write_words(ann, "Mole")
    game.press("Reveal")
    clock.shift(1)
    assert "Too late" not in write_words(ann, "Mole", round=1)
    assert "Too late" in write_words(ann, "Moose", round=1)
    assert points([ann]) == [15]


def test_a_late_batch_is_scored_and_shown_once(clock, monkeypatch):
    game = Party("Stop!", *FRIENDS)
    phones, in_time = game.start(clock), timezone.now()
    game.press("Reveal")
    version, rescored, rescore = Room.objects.get().version, [], stop_rounds.rescore
    monkeypatch.setattr(stop_rounds, "rescore", lambda *round: rescored.append(rescore(*round)))
    store_late(in_time, dict.fromkeys(FRIENDS, "Mole"))
    assert (len(rescored), Room.objects.get().version) == (1, version + 1)
    assert points(phones) == [0, 10, 10, 10, 10, 10]


@together
def test_only_one_of_many_calls_starts_the_last_seconds(clock):
    _hal, *friends = Party("Stop!", *FRIENDS).start(clock)
    version = Room.objects.get().version
    calls = [posting(each, "move", word0="Mole", word1="Mali", stop="yes") for each in friends]
    assert set(statuses(calls)) == {200}
    assert Room.objects.get().version == version + 1
    assert SeatAnswer.objects.filter(is_unfinished=False).count() == len(friends)


@together
def test_words_that_race_the_close_are_scored_or_refused(clock):
    hal, *friends = Party("Stop!", *FRIENDS).start(clock)
    moves = [posting(each, "move", word0="Mole") for each in friends]
    *replies, _ = statuses([*moves, posting(hal, "buttons", button="reveal", step="1-asking")])
    earned = 15 if replies.count(200) == 1 else 10
    assert points(friends) == [{200: earned, 409: 0}[status] for status in replies]


@together
def test_votes_that_race_the_clock_are_counted_or_refused(clock):
    game = Party("Stop!", "Ann", "Bo")
    hal, ann, bo = game.start(clock)
    write_words(hal, "Marmot", "Mordor")
    game.press("Reveal")
    digests = ballot(ann)
    votes = [posting(ann, "seat", vote=f"{digests['Marmot']} yes")]
    votes += [posting(bo, "seat", vote=f"{digests['Mordor']} yes")]
    clock.shift(26)
    *replies, _ = statuses([*votes, partial(hal.client.get, hal.url)])
    assert points([hal]) == [15 * replies.count(200)]
    assert (Mark.objects.count(), Ballot.objects.count()) == (2, 0)


@together
def test_a_clue_that_races_the_answer_is_paid_for_only_if_it_is_given(clock):
    _hal, *friends = Party("Clue race", *FRIENDS).start(clock)
    Room.objects.update(counts_speed=False)
    clues = [posting(each, "move", clue=1) for each in friends]
    replies = statuses([*clues, *(posting(each, "answer", choice=3) for each in friends)])
    stored = SeatAnswer.objects.order_by("seat").values_list("clues_used", "full_points")
    for clue, answer, row in zip(replies, replies[len(friends) :], stored, strict=False):
        # The clue may strike out the very choice.
        assert (clue, answer, *row) in {(200, 204, 1, 600), (409, 204, 0, 1000), (200, 409, 1, 0)}


@together
def test_many_onlookers_take_the_room_one_step(clock):
    game = Party("Stop!", "Ann")
    write_words(game.start(clock)[0], "Marmot")
    room = Room.objects.get()
    for number, step in enumerate(["1-voting", "1-reveal", "1-ended"], start=1):
        clock.shift(timedelta(minutes=10))
        at_once([partial(watching.state_of, room.key, timezone.now())] * 6)
        moved = Room.objects.get()
        assert (moved.step, moved.version) == (step, room.version + number)


@together
def test_play_again_opens_one_room(clock):
    game = Party("Stop!", "Ann")
    game.start(clock)
    again = game.press("End").button("Play again")
    assert set(statuses([tap(game.host.client, again) for _ in range(4)])) == {302}
    assert [room.seats.count() for room in Room.objects.all()] == [2, 2]


def test_play_again_finds_that_the_room_has_just_been_deleted(clock):
    game = Party("Stop!", "Ann")
    game.press("End")
    erasing.withdraw_sittings(Sitting.objects.all())
    with pytest.raises(NotFound):
        party.again(Room.objects.get(), "device", "", timezone.now())


def test_play_again_finds_that_its_host_has_just_signed_in(owner):
    Party("Stop!", "Ann").press("End")
    stale = Room.objects.get()
    accounts.merge_guest(Room.objects.get().owner, owner.user)
    assert party.again(stale, "device", "", timezone.now()).owner == owner.user


@together
@pytest.mark.parametrize("is_voting", [False, True])
def test_deleting_the_room_while_phones_write_or_vote(clock, is_voting):
    game = Party("Stop!", *FRIENDS)
    hal, *friends = game.start(clock)
    write_words(hal, "Marmot")
    calls = [posting(each, "move", word0="Mole") for each in friends]
    if is_voting:
        game.press("Reveal")
        calls = [posting(each, "seat", vote=f"{ballot(each)['Marmot']} yes") for each in friends]
    page = get(hal.client, f"/results/{Room.objects.get().key}/delete/")
    assert set(statuses([*calls, tap(hal.client, page.button("Delete report"))])) <= {200, 302, 404}
    assert not any(model.objects.exists() for model in (Sitting, SeatAnswer, Ballot))


@together
def test_the_host_signs_in_while_phones_write(clock, owner):
    phones = Party("Stop!", *FRIENDS).start(clock)
    signing_in = partial(accounts.merge_guest, Room.objects.get().owner, owner.user)
    *replies, _ = at_once([*(posting(each, "move", word0="Mole") for each in phones), signing_in])
    assert {reply.status_code for reply in replies} == {200}
    assert (Room.objects.get().owner, SeatAnswer.objects.count()) == (owner.user, len(phones))
