import re

import pytest

from tests.support.playing import answer, choice, get, post
from tests.support.racing import press_at_once
from tests.views.rooms.playing import Hosted, pick, verdict


def polled(page):
    return page.client.get(page.url, headers={"Accept": "application/json"}).json()


def test_a_whole_quiz_without_javascript(room, clock):
    ann, bob, cy = room.seat("Ann", "Bob", "Cy")
    room.press("Start")
    assert "What is fact 1?" in get(ann.client, ann.button("Refresh").action)
    clock.shift(2)
    assert "Answer sent" in pick(ann)
    pick(bob)
    assert "2 of 3 answered" in room.screen
    assert verdict(pick(cy, right=False)) == ("Wrong", 0, 0, 3)
    assert verdict(ann) == ("Correct!", 967, 967, 1)
    assert "The answer: Right 1 That is why 1." in ann.reload()
    for shown in ("Right 1 ✓ Correct 2", "Wrong 1 1", "That is why 1."):
        assert shown in room.screen
    assert room.leaders == [(1, "Ann", 967), (1, "Bob", 967), (3, "Cy", 0)]

    room.press("Next", "Reveal", "Next")
    pick(bob)
    podium = room.press("Reveal", "Next")
    assert podium.heading == "Podium"
    assert verdict(bob) == ("Game over", 1967, 1)
    assert "Your last answer was correct." in bob.reload()
    assert ["1", "Bob", "1967"] in [row[:3] for row in podium.follow("Report").rows]


@pytest.mark.parametrize(
    ("question", "options", "points"),
    [
        ({}, {}, 833),
        ({"seconds": 10}, {}, 500),
        ({}, {"seconds": ""}, 1000),
        ({}, {"ignores_speed": "on"}, 1000),
        ({}, {"reading": 4}, 900),
    ],
)
def test_what_an_answer_earns_after_ten_seconds(owner, clock, question, options, points):
    room = Hosted(owner, question, **options)
    (ann,) = room.seat("Ann")
    room.press("Start")
    clock.shift(10)
    assert f"+{points} points" in pick(ann)


def test_choices_are_withheld_while_the_question_is_read(owner):
    room = Hosted(owner, reading=3)
    (ann,) = room.seat("Ann")
    for page in (room.press("Start"), ann.reload()):
        assert "What is fact 1?" in page
        assert "Right 1" not in page.html + str(polled(page))
    assert "not open for answers yet" in post(ann.client, f"{ann.url}answer/", round=1, choice=0)


def test_nothing_tells_right_from_wrong_before_the_close(room):
    ann, bob, _ = room.seat("Ann", "Bob", "Cy")
    before = polled(room.press("Start"))["parts"]
    right, wrong = pick(ann), pick(bob, right=False)
    assert right.text.replace("Ann", "Bob") == wrong.text
    assert polled(room.screen)["parts"] | {"tally": ""} == before | {"tally": ""}
    report = get(room.lobby.client, room.lobby.url.replace("host", "results"))
    assert report.status == 200
    for page in (right, wrong, room.screen):
        for secret in ("That is why", "is-answer", "Correct", "1000"):
            assert secret not in page.text + str(polled(page))
    assert "Right 1" not in report


def test_the_first_answer_stands(room, clock):
    ann, _ = room.seat("Ann", "Bob")
    room.press("Start")
    question = ann.reload()
    answer(question, right=False)
    assert "first answer stands" not in answer(question, right=False)
    assert "first answer stands" in answer(question)
    assert "1 of 2 answered" in room.screen
    room.press("Reveal")
    assert "Wrong +0 points" in ann.reload()
    clock.shift(1)
    assert "your first answer stands" in answer(question)


def test_a_second_choice_is_answered_with_the_one_that_was_stored(room, django_assert_num_queries):
    ann, _ = room.seat("Ann", "Bob")
    room.press("Start")
    question = ann.reload()

    def send(right):
        button = choice(question, right)
        return ann.client.post(button.action, button.data, headers={"Accept": "application/json"})

    with django_assert_num_queries(4):
        assert send(right=False).status_code == 204
    assert send(right=False).status_code == 204
    refused = send(right=True)
    assert refused.status_code == 409
    assert re.findall(r"is-picked[^>]*>([^<]*)", refused.json()["parts"]["stage"]) == ["Wrong 1"]
    assert refused.json()["parts"]["result"] == ""


def test_an_answer_sent_many_times_at_once_counts_once(transactional_db, room):
    ann, _ = room.seat("Ann", "Bob")
    room.press("Start")
    replies = press_at_once(ann.client, choice(ann.reload()), copies=6)
    assert {reply.status_code for reply in replies} == {302}
    room.press("Reveal")
    assert room.leaders[0] == (1, "Ann", 1000)


@pytest.mark.parametrize("presses", [1, 2, 4])
def test_an_answer_to_a_closed_or_earlier_question_is_refused(room, clock, presses):
    (ann,) = room.seat("Ann")
    room.press("Start")
    question = ann.reload()
    room.press(*["Reveal", "Next", "Reveal", "Next"][:presses])
    clock.shift(1)
    assert "closed." in answer(question)
    room.press("End")
    assert room.leaders == [(1, "Ann", 0)]


@pytest.mark.parametrize("sent", [{"choice": 2}, {"choice": -1}, {"choice": "x"}, {}])
def test_a_choice_that_is_not_offered_is_refused(room, sent):
    (ann,) = room.seat("Ann")
    room.press("Start")
    url, headers = f"{ann.url}answer/", {"Accept": "application/json"}
    assert "choice" in ann.client.post(url, {"round": 1} | sent, headers=headers).json()["message"]
    assert "0 of 1 answered" in room.screen


def test_a_question_closes_on_time_without_the_host(room, clock):
    (ann,) = room.seat("Ann")
    room.press("Start")
    clock.shift(30)
    question = ann.reload()
    clock.shift(0.1)
    assert "Too late" in answer(question)
    assert ann.reload().heading == "No answer"


@pytest.mark.parametrize(
    "meanwhile", [["Reveal"], ["Reveal", "Next"], ["End"], ["Pause"], ["Pause", "Resume"]], ids=str
)
def test_an_answer_counts_from_its_arrival_however_late_it_is_stored(room, clock, meanwhile):
    ann, _ = room.seat("Ann", "Bob")
    room.press("Start")
    question = ann.reload()
    for label in meanwhile:
        clock.shift(5)
        room.press(label)
    clock.shift(2 - 5 * len(meanwhile))
    answer(question)
    clock.shift(100)
    if meanwhile == ["Pause"]:
        room.press("Reveal")
    assert room.leaders[0] == (1, "Ann", 967)


@pytest.mark.parametrize("reading", [0, 3])
def test_a_request_that_waited_does_not_take_the_choices_away(owner, clock, reading):
    room = Hosted(owner, reading=reading)
    (ann,) = room.seat("Ann")
    room.press("Start")
    clock.shift(reading)
    assert ann.reload().choices
    clock.shift(-0.2)
    assert ann.reload().choices


def test_a_pause_costs_no_points(room, clock):
    (ann,) = room.seat("Ann")
    room.press("Start")
    question = ann.reload()
    clock.shift(1)
    room.press("Pause")
    clock.shift(600)
    assert "The game is paused" in answer(question)
    room.press("Resume")
    clock.shift(1)
    assert "+967 points" in pick(ann)


@pytest.mark.parametrize("presses", [["Void question"], ["Reveal", "Void question"]], ids=str)
def test_voiding_restores_the_earlier_ranking(room, clock, presses):
    ann, bob = room.seat("Ann", "Bob")
    room.press("Start")
    clock.shift(2)
    pick(ann)
    room.press("Reveal", "Next")
    pick(bob)
    room.press(*presses)
    assert room.leaders == [(1, "Ann", 967), (2, "Bob", 0)]
    assert verdict(bob) == ("Question voided", 0, 0, 2)
    assert "fact 2" not in room.press("End").follow("Report")


def test_a_void_can_be_undone_at_once_or_from_the_report(room):
    (ann,) = room.seat("Ann")
    room.press("Start")
    pick(ann)
    voided = room.press("Void question")
    voided.press("Undo void")
    voided.press("Undo void")
    assert verdict(ann) == ("Correct!", 1000, 1000, 1)

    report = room.press("Void question", "Next", "End").follow("Report")
    assert room.leaders == [(1, "Ann", 0)]
    assert "What is fact 1?" in report.press("Undo void of question 1")
    assert room.leaders == [(1, "Ann", 1000)]


def test_no_points_earn_no_medal(room):
    ann, _ = room.seat("Ann", "Bob")
    assert "place-" not in room.press("Start", "Reveal").html
    room.press("Next")
    pick(ann)
    podium = room.press("End")
    assert re.findall(r'"podium-(\d)', podium.html) == ["1"]
    for page in (podium, podium.follow("Report")):
        assert re.findall(r"place-(\d)", page.html) == ["1"]


def test_nobody_is_on_the_podium_if_nobody_scored(room):
    room.seat("Ann")
    assert "Nobody scored." in room.press("Start", "End")
