"""What an attempt at an assignment asks, and which attempt counts."""

import pytest

from tests.support.playing import get, post
from tests.views.groups.assigning.results import grades, points_in_report
from tests.views.groups.making import assign, browser_of, do, make_group, open_it
from tests.views.quizzes.making import link_of
from tests.views.sittings.kinds import OPEN, POLL, SLIDE, type_in
from trivia.models import Game, Grade, SeatAnswer, Turn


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
    monkeypatch.setattr("trivia.rules.quizzes.assignments.deal", lambda *_: [4, 2, 3, 1])
    manage = assign(owner, group, questions=[OPEN, SLIDE, {}, POLL], is_shuffled="on")
    after_poll = open_it(ann).press("Tea")
    assert "Tea 1 Coffee 0" in after_poll
    done = type_in(do(after_poll.press("Continue"), "W"), "Monet")
    manage.follow("Report").follow("Mark answers").press("Accept")
    assert "5 of 10 points" in done.reload()
    # The typed question is the quiz's first, and this attempt's last.
    assert [turn.points for turn in Turn.objects.order_by("round")] == [0, 0, 0, 5]


def test_clues_can_be_off_and_are_counted_when_on(owner, group, ann):
    clued = [{"clue1": "It is round."}]
    off = get(ann, link_of(assign(owner, group, questions=clued, no_clues="on"))).press("Start")
    assert "Clue" not in [each.label for each in off.buttons]
    assert "It is round." not in post(ann, f"{off.url}clue/", round=1, clue=1)

    do(get(ann, link_of(assign(owner, group, questions=clued))).press("Start"), "cR")
    assert SeatAnswer.objects.values_list("clues_used", "points").get() == (1, 3)
