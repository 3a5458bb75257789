"""The home page's news, past challenges, the week's leaderboard and the history's links."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.core.management import call_command

from tests.factories import CategoryFactory, QuestionFactory
from tests.support.playing import answer, get, play, post, start
from tests.views.clues.playing import asked, begin, cancel, finish
from trivia.models import Game, ListedQuestion, Question, Score, Standing
from trivia.services import bank
from trivia.services.clues import daily

DAY = timedelta(days=1)
FRIDAY = datetime(2025, 3, 7, 12, tzinfo=UTC)

pytestmark = pytest.mark.usefixtures("questions")


@pytest.fixture(autouse=True)
def _on_friday(clock, settings):
    settings.TIME_ZONE, settings.SESSION_COOKIE_AGE = "UTC", 10**9
    clock.move_to(FRIDAY)


def play_past(client, day):
    return post(client, "/daily/past/", day=day)


def test_the_home_page_shows_todays_challenge_and_the_streak(owner, visitor, clock):
    assert "Daily challenge Waiting" in get(visitor, "/")
    finish(begin(owner))
    assert "Daily challenge Done: 50 points Streak: 1 day" in get(owner, "/")
    clock.shift(DAY)
    assert "Daily challenge Waiting Streak: 1 day" in get(owner, "/")
    cancel(begin(owner))
    assert "Daily challenge Cancelled" in get(owner, "/")


def test_a_past_challenge_has_that_days_questions_and_is_unranked(owner, stranger, clock):
    on_the_day = asked(begin(stranger))
    clock.shift(DAY)
    yesterday = get(owner, "/daily/").follow("Past challenges").buttons
    assert next(each.data["day"] for each in yesterday if each.label == "Play") == "2025-03-07"
    assert asked(play_past(owner, "2025-03-07")) == on_the_day
    assert "Unranked" in get(owner, "/daily/past/").follow("50 points")
    assert not Score.objects.filter(user=owner.user).exists()
    assert "Streak: 1 day" in finish(begin(owner))
    call_command("rebuild_standings")
    assert not Standing.objects.filter(user=owner.user, board="daily:2025-03-07").exists()
    assert "Streak: 1 day" in get(owner, "/")


def test_a_day_that_nobody_played_is_drawn_once_for_everyone(owner, stranger):
    first = play_past(owner, "2025-02-05")
    assert play_past(owner, "2025-02-05").url == first.url
    assert asked(play_past(stranger, "2025-02-05")) == asked(first)


@pytest.mark.parametrize("day", ["2025-03-07", "2025-03-08", "2025-02-04", "0001-01-01"])
def test_today_the_future_and_the_far_past_are_refused(owner, stranger, day):
    begin(stranger)
    assert "That day has no past challenge." in play_past(owner, day)
    assert not Game.objects.filter(user=owner.user).exists()


def test_a_day_that_is_no_date_is_refused(owner):
    assert "Choose one of these days." in play_past(owner, "soon")


def test_no_daily_question_comes_again_within_180_days(owner, stranger):
    category = CategoryFactory()
    missing = 1820 - Question.objects.count()
    Question.objects.bulk_create(QuestionFactory.build_batch(missing, category=category))
    bank.mark_changed()
    for days in range(180):
        daily.start(owner.user, FRIDAY + days * DAY)
    last_day = FRIDAY + 180 * DAY
    # The questions of that morning's games are avoided too, but must not force a repeat.
    unused = Question.objects.exclude(pk__in=ListedQuestion.objects.values("question"))
    dealt = bank.draw_for_day(last_day.date(), 10, avoid=[each.pk for each in unused])
    listed = ListedQuestion.objects.of_days(date.min, date.max) + [each for each, _card in dealt]
    assert len(set(listed)) == len(listed) == 1810


def test_a_newcomer_can_be_first_this_week(owner, stranger, clock):
    def rows(slug):
        return [row[1:3] for row in get(stranger, f"/leaderboards/{slug}/").rows[1:]]

    veteran, newcomer = owner.user.username, f"{stranger.user.username} You"
    play(owner, "R R R R")
    clock.move_to(datetime(2025, 3, 9, 23, 50, tzinfo=UTC))
    play(owner, "R")
    assert rows("this-week") == [[veteran, "25"]]
    clock.move_to(datetime(2025, 3, 10, 0, 10, tzinfo=UTC))
    play(owner, "cR")
    play(stranger, "R W")
    for _ in range(2):
        assert rows("this-week") == [[newcomer, "5"], [veteran, "3"]]
        assert rows("high-scores") == [[veteran, "28"], [newcomer, "5"]]
        call_command("rebuild_standings")
    assert get(owner, "/leaderboards/high-scores/").link("This week") == "/leaderboards/this-week/"


def test_each_category_in_the_history_leads_to_a_game_of_it(owner):
    question = QuestionFactory(category=CategoryFactory(name="Art & Myth"))
    play(owner, "W", category="Art & Myth")
    assert get(owner, "/history/").follow("Art & Myth").press("Start").heading == question.text


def test_the_verdict_shows_the_question_that_it_is_about(owner):
    first = start(owner, 2)
    second = answer(first, right=False)
    assert f"{first.heading} Wrong." in second
    assert f"{second.heading} Correct!" in answer(second)
