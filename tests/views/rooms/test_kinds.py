import re

import pytest

from tests.views.rooms.playing import Hosted, download, pick, verdict
from tests.views.sittings import kinds
from tests.views.sittings.kinds import mark, pair, put_in_order, tick, type_in


def started(owner, *questions, players=("Ann", "Bo", "Cy"), **options):
    room = Hosted(owner, *questions, **options)
    phones = room.seat(*players)
    room.press("Start")
    return room, *(phone.reload() for phone in phones)


def test_partial_credit_is_a_share_of_what_speed_earns(owner, clock):
    room, ann, bo, cy = started(owner, kinds.SEVERAL, kinds.ORDER, kinds.MATCH)
    clock.shift(6)
    tick(ann, "Whale", "Bat")
    tick(bo, "Whale")
    tick(cy, "Whale", "Owl")
    assert [verdict(each) for each in (ann, bo, cy)] == [
        ("Correct!", 900, 900, 1),
        ("Partly right", 450, 450, 2),
        ("Wrong", 0, 0, 3),
    ]

    room.press("Next")
    put_in_order(bo.reload(), "Egg", "Larva", "Moth", "Pupa")
    room.press("Reveal", "Next")
    pair(cy.reload(), cow="calf", dog="puppy")
    room.press("Reveal")

    assert room.leaders == [(1, "Bo", 950), (2, "Ann", 900), (3, "Cy", 667)]
    assert [row[:7] for row in download(room)[1:]] == [
        ["1", "Bo", "950", "0", "Whale", "Egg; Larva; Moth; Pupa", ""],
        ["2", "Ann", "900", "1", "Whale; Bat", "", ""],
        ["3", "Cy", "667", "0", "Whale; Owl", "", "cow → calf; dog → puppy; cat → ?"],
    ]


def test_a_number_is_shown_as_it_was_read_and_nonsense_costs_nothing(owner):
    _room, ann, bo, _cy = started(owner, kinds.NUMBER)
    refused = type_in(ann, "about ten")
    assert "is not a number" in refused
    assert refused.fields["text"] == "about ten"

    assert "You answered: 9.8 m/s²" in type_in(refused, "9,8 m/s^2")
    reply = bo.client.post(
        bo.button("Answer").action,
        bo.button("Answer").data | {"text": "1,000"},
        headers={"Accept": "application/json"},
    )
    assert "1000 m/s²" in reply.json()["given"]
    assert "first answer stands" in type_in(bo, "9.81")


def test_the_pages_language_settles_a_thousand(owner, settings):
    _room, ann, bo, _cy = started(owner, kinds.NUMBER)
    settings.TRIVIA_LANGUAGE = "de"
    assert "1000 m/s²" in ann.press("Answer", text="1.000", decimal_mark=".")
    assert "9,812 m/s²" in bo.press("Answer", text="9,812")


def test_a_disputed_answer_is_accepted_after_the_reveal(owner):
    room, ann, bo, cy = started(owner, kinds.TYPED, {})
    for phone, text in ((ann, "claude monet"), (bo, "Monet"), (cy, "MONET!")):
        type_in(phone, text)
    assert verdict(bo) == ("Wrong", 0, 0, 2)

    marking = room.screen.follow("Mark answers")
    assert marking.text.index("Monet 2 players Near miss") < marking.text.index("claude monet")
    marking = mark(mark(marking, "Accept", "Monet"), "Accept", "Monet")
    assert verdict(bo) == verdict(cy) == ("Correct!", 1000, 1000, 1)

    mark(marking, "Reject", "claude monet")
    assert room.leaders == [(1, "Bo", 1000), (1, "Cy", 1000), (3, "Ann", 0)]
    assert [row[1:4] for row in download(room)[1:]] == [
        ["Bo", "1000", "1"],
        ["Cy", "1000", "1"],
        ["Ann", "0", "0"],
    ]


def test_a_mark_before_the_reveal_tells_no_phone_and_holds_for_later_answers(owner, clock):
    room, ann, bo, cy = started(owner, kinds.OPEN)
    before = type_in(ann, "Blue")
    mark(room.screen.follow("Mark answers"), "Accept", "Blue")
    assert before.reload().text == before.text

    clock.shift(6)
    type_in(bo, "blue")
    type_in(cy, "Green")
    assert verdict(bo) == ("Correct!", 900, 900, 2)
    assert verdict(cy) == ("Waiting to be marked", 0, 0, 3)


def test_what_players_type_reaches_the_big_screen_only_when_the_host_shows_it(owner):
    room, *phones = started(owner, kinds.TYPED, kinds.TYPED)
    for phone, text in zip(phones, ("<b>Degas", "Rude word", "Claude Monet"), strict=True):
        type_in(phone, text)
    assert "Degas" not in room.screen.html
    assert "Correct 1 Wrong 2" in room.screen

    mark(room.screen.follow("Mark answers"), "Reject", "Rude word")
    stale = room.screen
    shown = room.press("Show answers")
    assert "<b>Degas 1 Other answers 1" in shown
    assert "Rude" not in shown.html

    room.press("Next")
    type_in(phones[0].reload(), "Degas")
    room.press("Reveal")
    assert "Degas" not in stale.press("Show answers").html


def test_the_closest_number_wins_among_those_still_in(owner):
    room, ann, bo, cy = started(owner, kinds.CLOSEST)
    for phone, text in ((ann, "990"), (bo, "1,010"), (cy, "1011")):
        type_in(phone, text)
    assert [verdict(each)[:2] for each in (ann, bo, cy)] == [
        ("Correct!", 1000),
        ("Correct!", 1000),
        ("Not the closest", 0),
    ]

    room.player("Ann").press("Remove")
    mark(room.screen.follow("Mark answers"), "Reject", "1010")
    assert room.leaders == [(1, "Cy", 1000), (2, "Bo", 0)]


def test_a_poll_shows_its_spread_and_a_slide_waits_for_next(owner, clock):
    room, ann, bo = started(owner, kinds.SLIDE, kinds.POLL, players=("Ann", "Bo"))
    clock.shift(600)
    assert ann.reload().heading == room.screen.heading == "Now for the animals."

    room.press("Next")
    ann.reload().press("Coffee")
    assert "Tea 0 Coffee 2" in bo.reload().press("Coffee")
    assert verdict(ann) == ("Thanks for voting", 0, 1)
    assert download(room)[:2] == [
        ["rank", "nickname", "points", "correct", "2. What is fact 2?", "percent", "clues used"],
        ["1", "Ann", "0", "0", "Coffee", "", "0"],
    ]


@pytest.mark.parametrize(("options", "points"), [({}, 1000), ({"counts_values": "on"}, 200_000)])
def test_a_value_counts_when_the_host_asks(owner, options, points):
    _room, ann = started(owner, {"value": 1000}, players=("Ann",), **options)
    pick(ann)
    assert verdict(ann) == ("Correct!", points, points, 1)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (kinds.TYPED, kinds.question("typed", "Degas", switches=("forgives typos",))),
        (kinds.NUMBER, kinds.question("number", "3", unit="m/s²")),
        (kinds.SEVERAL, kinds.question("several", "Whale", wrong=("Bat", "Shark", "Owl"))),
        (kinds.ORDER, kinds.question("order", "Moth", "Pupa", "Larva", "Egg")),
        (kinds.MATCH, kinds.question("match", "cow -> puppy", "dog -> kitten", "cat -> calf")),
    ],
)
def test_an_open_question_looks_the_same_whatever_its_answer(owner, one, other):
    def stages(question):
        room, phone = started(owner, question, players=("Ann",))
        pages = [
            re.split('data-part="stage"', page.html)[1].split('class="host-tools"')[0]
            for page in (room.screen, phone)
        ]
        # The order of the choices is random, and so are keys and tokens.
        return [sorted(re.sub(r"[\w-]{22,}", "", page)) for page in pages]

    assert stages(one) == stages(other)


def test_only_the_owner_marks_and_only_what_was_given(owner, stranger):
    room, ann, *_ = started(owner, kinds.TYPED, {})
    type_in(ann, "Degas")
    marking = room.screen.follow("Mark answers")
    accept = marking.button("Accept")

    assert stranger.get(marking.url).status_code == 404
    assert stranger.post(accept.action, accept.data).status_code == 404
    assert "Nobody has given that answer" in marking.press("Accept", digest="0" * 32)
    assert owner.get(marking.url.replace("/mark/1/", "/mark/2/")).status_code == 404
