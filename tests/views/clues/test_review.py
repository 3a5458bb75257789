from datetime import timedelta

import pytest

from tests.factories import PASSWORD, QuestionFactory
from tests.support.playing import answer, get, my_data, play, post, sign_in, start
from trivia.models import Game, GameSummary, Question, Review, Score, Standing, TriviaGame, Turn

DAY = timedelta(days=1)

pytestmark = pytest.mark.usefixtures("questions")


@pytest.fixture(autouse=True)
def _long_sessions(clock, settings):
    settings.SESSION_COOKIE_AGE = 10**9


def review(client, right=True):
    """Play the reviews that are due, and return their questions."""
    page, asked = get(client, "/review/").press("Start"), set()
    while page.choices:
        asked.add(page.heading)
        page = answer(page, right)
    assert page.heading == "Game over"
    return asked


def test_what_was_missed_or_needed_a_clue_is_due_the_next_day(owner, stranger, clock):
    play(owner, "R cR W R")
    turns = Turn.objects.filter(round__in=[2, 3])
    expected = {turn.card.text for turn in turns}
    assert "No reviews due until" in get(owner, "/review/")
    assert "no questions to review" in post(owner, "/review/")
    clock.shift(DAY)
    assert "2 reviews due" in get(owner, "/")
    assert "No reviews due" in get(stranger, "/")
    assert review(owner) == expected
    assert "No reviews due" in get(owner, "/")


def test_a_known_question_stays_away_longer_each_time_until_it_is_missed(owner, clock):
    def days_until_due():
        for days in range(1, 400):
            clock.shift(DAY)
            if "1 review due" in get(owner, "/"):
                return days
        raise AssertionError("It never came back.")

    play(owner, "W")
    waits = []
    for right in (True, True, True, False):
        waits.append(days_until_due())
        review(owner, right)
    assert 1 == waits[0] < waits[1] < waits[2] < waits[3]
    assert days_until_due() < waits[2]


def test_a_review_adds_nothing_to_totals_or_leaderboards(owner):
    def stored():
        return [list(model.objects.values()) for model in (Score, Standing, GameSummary)]

    play(owner, "W")
    before = stored()
    page = answer(get(owner, "/review/").press("Review early"))
    assert "5 of 5 points" in page
    assert stored() == before


def test_a_second_press_resumes_the_same_review(owner):
    play(owner, "W W")
    form = get(owner, "/review/")
    first = form.press("Review early")
    answer(first)
    assert form.press("Review early").url == first.url == form.reload().link("Resume")
    assert Game.objects.filter(kind="review").count() == 1


def test_a_review_has_ten_rounds_and_offers_the_rest(owner, clock):
    play(owner, "W " * 12)
    clock.shift(DAY)
    page = get(owner, "/review/").press("Start")
    while page.choices:
        page = answer(page)
    assert "10 of 10 correct" in page
    assert "Question 1 of 2" in page.press("Review more")


def test_a_miss_in_the_timed_quiz_comes_back(owner, clock):
    question = get(owner, "/timed/").press("Start")
    answer(question, right=False)
    clock.shift(DAY)
    assert review(owner) == {question.heading}


def test_a_question_that_is_retired_or_in_a_game_that_counts_waits(owner, clock):
    Question.objects.update(status="retired")
    retired, in_play, free = QuestionFactory.create_batch(3)
    play(owner, "W W W")
    Question.objects.filter(pk=retired.pk).update(status="retired")
    start(owner, 1)
    TriviaGame.objects.filter(finished_at=None).update(question_pool=[in_play.pk])
    clock.shift(DAY)
    assert review(owner) == {free.text}


def test_a_guests_reviews_go_to_their_account_and_its_download(visitor, owner):
    play(visitor, "W W")
    sign_in(visitor, owner.user.username, PASSWORD)
    assert Review.objects.filter(user=owner.user).count() == 2
    assert len(my_data(owner)["reviews"]) == 2
