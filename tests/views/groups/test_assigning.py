"""Assignments for groups, and the options that any assignment can have."""

import re
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from tests.playing import get, post
from tests.views.groups.making import assign, browser_of, do, make_group, open_it
from tests.views.rooms.playing import Hosted, join, make_quiz
from tests.views.sittings.kinds import OPEN, POLL, SLIDE, type_in
from trivia.models import Assignment, Game, Grade, SeatAnswer, Standing
from trivia.rules.groups import new_code
from trivia.services.groups import roster

NOON = "2030-03-04T12:00"
HOUR = timedelta(hours=1)


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(datetime(2030, 3, 4, 9, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def group(owner):
    return make_group(owner.user, "Ann", "Bo", "Cy")


@pytest.fixture
def ann(group):
    return browser_of(group, "Ann")


@pytest.fixture
def bo(group):
    return browser_of(group, "Bo")


def grades():
    rows = Grade.objects.values_list("member__name", "points", "percent", "is_unfinished")
    return {
        name: (points, round(percent), is_unfinished)
        for name, points, percent, is_unfinished in rows
    }


def link_of(manage):
    return manage.url.removesuffix("manage/")


def points_in_report(manage):
    rows = manage.reload().follow("Report").rows
    return {row[1]: int(row[2]) for row in rows if row[0].isdigit()}


def test_each_group_gets_its_own_once_and_the_list_counts_who_handed_in(owner, group, ann):
    other = make_group(owner.user, "Di", title="8C")
    form = get(owner, assign(owner).client.user.quizzes.get().get_absolute_url()).follow("Assign")
    for _click in range(2):
        listed = form.press("Assign", groups=[group.key, other.key])
    assert Assignment.objects.count() == 3

    assert do(open_it(ann), "R R W").heading == "Handed in"
    do(open_it(browser_of(group, "Bo")), "R")
    assert re.search(r"\(7B\) [^(]* Open until you close it 1 of 3 handed in", listed.reload().text)
    assert "0 of 1 handed in" in listed.reload()
    assert grades()["Ann"] == (10, 67, False)
    assert Grade.objects.get(member__name="Bo").is_under_way
    assert not Standing.objects.exists()


def test_only_its_members_can_take_it(owner, group, stranger):
    link = link_of(assign(owner, group))
    outsider = browser_of(make_group(owner.user, "Di", title="8C"), "Di")
    for client in (Client(), stranger, owner, outsider):
        for page in (get(client, link), post(client, link, nickname="xx")):
            assert "Quiz night" not in page
            assert page.url.startswith("/join/")
    assert not Game.objects.exists()


def test_nobody_can_assign_to_anothers_group(stranger, group):
    assert "Select a valid choice" in assign(stranger, group)


def test_an_attempt_follows_its_member_and_nobody_else(owner, group, ann, bo):
    assign(owner, group)
    page = do(open_it(ann), "R")
    assert "Question 2 of 3" in open_it(browser_of(group, "Ann"))

    choice = page.choices[0]
    assert get(bo, page.url).status == post(bo, choice.action, **choice.data).status == 404
    assert get(ann, page.url.replace("/assignments/attempt/", "/trivia/")).status == 404
    assert "Ann" not in get(bo, "/me/")

    group.members.filter(name="Ann").update(code=new_code())
    assert page.press(choice.label).url.startswith("/join/")
    assert SeatAnswer.objects.count() == 1


def test_a_moved_member_keeps_results_but_cannot_play_on(owner, group, ann):
    assign(owner, group), assign(owner, group)
    first, second = (f"/assignments/{each.key}/" for each in Assignment.objects.order_by("pk"))
    done, begun = do(get(ann, first).press("Start"), "RRR"), get(ann, second).press("Start")
    other, second_manage = make_group(owner.user, title="8C"), get(owner, f"{second}manage/")
    roster.move(group.members.get(name="Ann"), timezone.now(), target=other)
    second_manage.follow("Change times").press("Save")
    assert (done.reload().heading, begun.reload().heading) == ("Handed in", "Time is up")
    assert "Nothing is due." in get(ann, "/me/")
    assert "100%" in get(ann, "/me/")
    assert "100%" not in get(owner, f"{group.get_absolute_url()}gradebook/")


def test_it_opens_and_closes_in_the_owners_own_zone(owner, group, ann, clock):
    times = {"opens_at": "2030-03-04T11:00", "closes_at": NOON, "time_zone": "Europe/Berlin"}
    manage = assign(owner, group, **times)
    assert "Opens 4 Mar 2030, 11:00 CET" in manage
    assert "It opens 4 Mar 2030, 11:00 CET." in get(ann, link_of(manage))
    post(ann, link_of(manage))
    assert not Game.objects.exists()

    clock.shift(HOUR)
    assert "Due 4 Mar 2030, 12:00 CET" in get(ann, "/me/")
    assert manage.follow("Change times").fields["closes_at"] == NOON
    clock.shift(HOUR)
    assert "Missing" in get(ann, "/me/")
    assert "has closed" in post(ann, link_of(manage))


def test_a_co_owner_with_no_zone_changes_times_in_the_owners(owner, group, stranger):
    manage = assign(owner, group, closes_at=NOON, time_zone="Europe/Berlin")
    group.co_owners.add(stranger.user)
    form = get(stranger, manage.url).follow("Change times")
    form.press("Save", closes_at="2030-03-04T17:00")
    assert "17:00 CET" in manage.reload()


def test_names_on_one_line_are_not_taken_for_one_member(owner):
    page = get(owner, "/groups/").press("New group", title="7B", names="Ann Lee, Bo Chen, Cy Diaz")
    assert "Put each name on its own line." in page


def test_a_form_without_a_zone_is_read_in_the_sites(owner):
    assign(owner, closes_at=NOON, time_zone="America/Lima")
    quiz = owner.user.quizzes.get()
    post(owner, f"/quizzes/{quiz.key}/assign/", closes_at=NOON)
    assert [each.closes_at.hour for each in Assignment.objects.order_by("pk")] == [17, 12]


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"opens_at": "2030-03-05T12:00", "closes_at": NOON}, "must open before it closes"),
        ({"closes_at": "2030-03-31T02:30", "time_zone": "Europe/Berlin"}, "may be ambiguous"),
        ({"closes_at": "9999-12-31T23:59", "time_zone": "America/Lima"}, "too far ahead"),
        ({"time_zone": "../etc"}, "Select a valid choice"),
        ({"minutes": "0"}, "from 1 to 300"),
        ({"attempts": "11"}, "from 1 to 10"),
        ({"drawn": "4"}, "the quiz has 3"),
    ],
)
def test_bad_options_are_refused_by_their_cause(owner, options, problem):
    assert problem in assign(owner, **options)
    assert not Assignment.objects.exists()


def test_a_time_limit_runs_from_the_start_and_a_member_can_have_more(owner, group, ann, bo, clock):
    manage = assign(owner, group, minutes=10)
    manage.follow("Bo").press("Save", extra_minutes=5)
    pages = [do(open_it(each), "R") for each in (ann, bo)]
    assert ("10:00" in pages[0], "15:00" in pages[1]) == (True, True)

    clock.shift(timedelta(minutes=10))
    late = do(pages[0], "R")
    assert late.heading == "Time is up"
    assert "Right 2" not in late
    do(pages[1], "RR")
    assert grades() == {"Ann": (5, 33, True), "Bo": (15, 100, False)}

    clock.shift(timedelta(minutes=1))
    assert "is still over" in manage.follow("Ann").press("Save", extra_minutes=1)
    manage.follow("Ann").press("Save", extra_minutes=2)
    assert "Question 2 of 3" in late.reload()


def test_held_back_answers_wait_for_the_last_deadline(owner, group, ann, bo, clock):
    manage = assign(owner, group, closes_at=NOON, holds_answers_back="yes")
    assert "must be later" in manage.follow("Bo").press("Save", closes_at="2030-03-04T11:00")
    done = do(open_it(ann), "RRW")
    manage.follow("Bo").press("Save", closes_at="2030-03-04T14:00")

    clock.shift(4 * HOUR)
    assert "Right 3" not in done.reload()
    assert "Score to come" in get(ann, "/me/")
    assert "10 points" not in get(ann, "/me/")
    assert "has closed" in get(browser_of(group, "Cy"), link_of(manage))
    do(open_it(bo), "RRR")

    clock.shift(HOUR)
    assert "Right 3" in done.reload()
    assert "67%" in get(ann, "/me/")


def test_removing_the_member_with_the_last_deadline_frees_the_answers(owner, group, ann, clock):
    manage = assign(owner, group, closes_at=NOON, holds_answers_back="yes")
    manage.follow("Bo").press("Save", closes_at="2030-03-09T14:00")
    done = do(open_it(ann), "RRW")
    clock.shift(4 * HOUR)
    roster.remove(owner.user, group.members.get(name="Bo"), timezone.now(), erases_answers=False)
    assert "Right 3" in done.reload()


def test_a_quizs_co_owner_assigns_it_as_their_own(owner, stranger):
    quiz = make_quiz(owner.user)
    quiz.co_owners.add(stranger.user)
    get(stranger, quiz.get_absolute_url()).follow("Assign").press("Assign")
    assert Assignment.objects.get().owner == stranger.user


def test_reopening_lets_a_cut_short_attempt_go_on(owner, group, ann, bo, clock):
    manage = assign(owner, group, holds_answers_back="yes")
    page, done = do(open_it(ann), "R"), do(open_it(bo), "RRR")
    closed = manage.follow("Close now").press("Close now")
    clock.shift(1)
    assert "Ann Unfinished" in closed.reload()

    assert "Open until you close it" in closed.follow("Reopen").press("Save")
    assert "Right 1" not in done.reload()
    assert "Ann In progress" in manage.reload()
    do(page.reload(), "RR")
    assert grades()["Ann"] == (15, 100, False)


@pytest.mark.parametrize(("options", "points"), [({}, 15), ({"counts_last": "on"}, 5)])
@pytest.mark.parametrize("for_group", [True, False])
def test_the_best_or_the_last_attempt_counts(owner, group, ann, options, points, for_group):
    manage = assign(owner, *[group] * for_group, attempts=3, **options)
    first = do(get(ann, link_of(manage)).press("Start", nickname="Ann"), "RRW")
    second = first.press("Start attempt 2")
    assert first.press("Start attempt 2").url == second.url
    assert points_in_report(manage) == {"Ann": 10}

    third = do(do(second, "RRR").press("Start attempt 3"), "R")
    assert points_in_report(manage) == {"Ann": 15}
    last = do(third, "WW")
    assert points_in_report(manage) == {"Ann": points}
    assert "Start attempt" not in last
    post(ann, link_of(manage), attempt=4)
    assert Game.objects.count() == 3
    assert grades().get("Ann", (points,))[0] == points


def test_a_mark_can_change_which_attempt_is_best(owner, group, ann):
    manage = assign(owner, group, questions=[OPEN], attempts=2)
    first = type_in(open_it(ann), "Monet")
    type_in(first.press("Start attempt 2"), "Manet")
    assert "Another of your attempts counts" in first.reload()
    marking = manage.follow("Report").follow("Mark answers")
    assert "Monet 1 player" in marking
    accept = next(each for each in marking.buttons if each.label == "Accept")
    post(owner, accept.action, **accept.data)
    assert get(ann, "/me/").follow("Quiz night").url == first.url
    assert grades() == {"Ann": (5, 100, False)}


def test_a_random_few_are_marked_out_of_their_own_points(owner):
    group = make_group(owner.user, *(f"P{n}" for n in range(8)))
    questions = [{"value": value} for value in (1, 2, 4, 8, 16)]
    manage = assign(owner, group, questions=questions, drawn=2, is_shuffled="on")
    orders = set()
    for member in group.members.all():
        first = open_it(browser_of(group, member.name))
        second = do(first, "R")
        asked = [int(page.heading[-2]) for page in (first, second)]
        right, wrong = (2 ** (n - 1) for n in asked)
        assert f"{right} of {right + wrong} points" in do(second, "W")
        assert Grade.objects.get(member=member).percent == 100 * right / (right + wrong)
        stored = SeatAnswer.objects.filter(seat__member=member).order_by("pk")
        assert list(stored.values_list("round", flat=True)) == asked
        orders.add(tuple(asked))
    assert len(orders) > 1
    assert "8 of 8 handed in" in manage.reload()


def test_a_mark_and_a_poll_find_their_question_in_a_shuffled_attempt(
    owner, group, ann, monkeypatch
):
    monkeypatch.setattr("trivia.rules.assignments.deal", lambda *_: [4, 2, 3, 1])
    manage = assign(owner, group, questions=[OPEN, SLIDE, {}, POLL], is_shuffled="on")
    after_poll = open_it(ann).press("Tea")
    assert "Tea 1 Coffee 0" in after_poll
    done = type_in(do(after_poll.press("Continue"), "W"), "Monet")
    manage.follow("Report").follow("Mark answers").press("Accept")
    assert "5 of 10 points" in done.reload()


def test_clues_can_be_off_and_are_counted_when_on(owner, group, ann):
    clued = [{"clue1": "It is round."}]
    off = get(ann, link_of(assign(owner, group, questions=clued, no_clues="on"))).press("Start")
    assert "Clue" not in [each.label for each in off.buttons]
    assert "It is round." not in post(ann, f"{off.url}clue/", round=1, clue=1)

    do(get(ann, link_of(assign(owner, group, questions=clued))).press("Start"), "cR")
    assert SeatAnswer.objects.values_list("clues_used", "points").get() == (1, 3)


def test_a_reset_lets_a_member_start_again_and_counts_once(owner, group, ann):
    manage = assign(owner, group)
    do(open_it(ann), "WWW")
    row = manage.follow("Ann").follow("Reset or drop")
    assert "Ann can start again." in row.press("Reset attempt")
    assert grades() == {}

    do(open_it(ann), "RRR")
    assert "no longer in the report" in row.press("Reset attempt")
    assert grades() == {"Ann": (15, 100, False)}


def test_a_dropped_row_leaves_the_report_and_cannot_play_on(owner, visitor):
    manage = assign(owner)
    page = do(get(visitor, link_of(manage)).press("Start", nickname="xx"), "R")
    row = f"{link_of(manage)}rows/{Assignment.objects.get().seats.get().pk}/"
    get(owner, row).press("Drop row")
    assert points_in_report(manage) == {}
    assert not do(page, "R").choices
    assert not post(visitor, link_of(manage), nickname="yy").choices


def test_a_dropped_member_can_be_let_back_in(owner, group, ann):
    manage = assign(owner, group)
    do(open_it(ann), "RRR")
    manage.follow("Ann").follow("Reset or drop").press("Drop row")
    assert "Nothing is due." in get(ann, "/me/")
    assert "has dropped this attempt" in get(ann, link_of(manage))
    assert "Ann Dropped" in manage.reload()
    manage.follow("Ann").press("Let them start again")
    assert "Question 1 of 3" in open_it(ann)


def test_a_co_owner_can_manage_it_and_a_stranger_gets_404(owner, group, ann, stranger):
    link = link_of(assign(owner, group))
    open_it(ann)
    seat = Assignment.objects.get().seats.get()
    paths = [
        link + end
        for end in ("manage/", "times/", f"members/{seat.member_id}/", f"rows/{seat.pk}/")
    ]
    for client in (stranger, ann):
        assert {
            method(path).status_code for path in paths for method in (client.get, client.post)
        } == {404}
    group.co_owners.add(stranger.user)
    assert {stranger.get(path).status_code for path in paths} == {200}


def test_deleting_it_shows_held_back_answers_despite_a_later_deadline(owner, group, ann):
    manage = assign(owner, group, closes_at=NOON, holds_answers_back="yes")
    manage.follow("Bo").press("Save", closes_at="2030-03-09T14:00")
    done = do(open_it(ann), "RRW")
    manage.follow("Report").follow("Delete").press("Delete report")
    assert "Right 3" in done.reload()


def test_a_replaced_code_loses_its_seat_in_an_open_room_to_the_new_code(owner, group, ann):
    room = Hosted(owner, group=group.key)
    seat = get(ann, "/me/").press("Join")
    room.press("Start")
    do(seat.reload(), "R")
    old = roster.fingerprint(group.members.get(name="Ann"))
    roster.replace_codes(group, [old], timezone.now())

    assert "no seat in that room" in seat.reload()
    assert "Pick another" in join(room.pin, "Ann")
    assert "1000" in get(browser_of(group, "Ann"), "/me/").press("Join")
