from datetime import datetime, timedelta
from html import unescape
from zoneinfo import ZoneInfo

import pytest
from django.core.management import call_command

from tests.conftest import signed_in
from tests.factories import PASSWORD, QuestionFactory, UserFactory
from tests.support.playing import answer, buy_clue, get, my_data, post, sign_in, sign_up, start
from tests.support.racing import at_once, press_at_once, tap
from tests.views.clues.playing import asked, begin, cancel, finish
from trivia.models import Attempt, Game, GameSummary, Question, QuestionList, Score, Standing
from trivia.services import bank

ZONE = ZoneInfo("America/New_York")
DAY = timedelta(days=1)

pytestmark = pytest.mark.usefixtures("questions")


@pytest.fixture(autouse=True)
def go_to(clock, settings):
    """Set the site's wall clock. A test starts at noon, far from a change of day."""
    settings.TIME_ZONE = ZONE.key
    settings.SESSION_COOKIE_AGE = 10**9

    def go_to(moment):
        clock.move_to(datetime.fromisoformat(moment).replace(tzinfo=ZONE).timestamp())

    go_to("2025-03-07 12:00")
    return go_to


def test_everyone_gets_the_same_ten_until_the_sites_midnight(owner, stranger, visitor, go_to):
    QuestionFactory.create_batch(8)
    go_to("2025-03-07 00:01")
    today = asked(begin(owner))
    assert len(set(today)) == 10
    go_to("2025-03-07 23:58")
    assert asked(begin(stranger)) == today
    go_to("2025-03-08 00:01")
    assert not set(asked(begin(visitor))) & set(today)


@pytest.mark.django_db(transaction=True)
def test_the_days_first_players_get_the_same_questions_though_they_start_together():
    players = [signed_in(UserFactory()) for _ in range(3)]
    responses = at_once([tap(each, get(each, "/daily/").button("Start")) for each in players])
    lists = {
        tuple(asked(get(*each))) for each in zip(players, (r.url for r in responses), strict=True)
    }
    assert [len(each) for each in lists] == [10]


@pytest.mark.django_db(transaction=True)
def test_start_tapped_many_times_is_one_attempt(owner):
    responses = press_at_once(owner, get(owner, "/daily/").button("Start"), copies=5)
    assert {response.url for response in responses} == {Game.objects.get().get_absolute_url()}


def test_there_is_one_attempt_a_day(owner):
    welcome = get(owner, "/daily/")
    page = answer(welcome.press("Start"))
    assert "Question 2 of 10" in welcome.press("Start")
    assert welcome.reload().link("Resume") == page.url
    finish(page)
    assert "You scored 50 today" in welcome.reload()
    assert welcome.press("Start").heading == "Game over"
    assert Score.objects.get().score == 50


def test_cancelling_uses_the_attempt_up(owner, clock):
    page = begin(owner)
    assert "uses up your one attempt" in page.follow("Cancel game")
    cancel(page)
    assert "You cancelled today’s attempt" in post(owner, "/daily/")
    assert not Game.objects.exists()
    clock.shift(DAY)
    assert "Question 1 of 10" in begin(owner)


def test_a_bank_too_small_says_so(owner, questions):
    Question.objects.filter(pk__in=[each.pk for each in questions[:3]]).delete()
    bank.mark_changed()
    for page in (get(owner, "/daily/"), post(owner, "/daily/")):
        assert "needs ten questions" in page
    assert not QuestionList.objects.exists()


def test_the_result_to_copy_gives_nothing_away_and_there_is_no_link_for_a_friend(owner):
    page = answer(buy_clue(answer(begin(owner))))
    result = finish(answer(answer(buy_clue(buy_clue(page))), right=False))
    copied = unescape(result.html.partition("readonly>")[2].partition("</textarea>")[0])
    assert copied.splitlines() == [
        "Triviasite · Daily challenge · 2025-03-07",
        "🟩🟨🟧⬛🟩🟩🟩🟩🟩🟩 39/50",
        "http://testserver/daily/",
    ]
    assert "/challenge/" not in result.html


def test_the_board_is_the_days_and_holds_no_guest(owner, stranger, visitor, clock):
    finish(begin(owner), right=False)
    finish(begin(stranger))
    finish(begin(visitor))
    rows = [["1", "Stranger", "50", "10", "1"], ["2", "Owner", "0", "0", "1"]]
    assert get(visitor, "/daily/").rows[1:] == get(visitor, "/leaderboards/daily/").rows[1:] == rows
    clock.shift(DAY)
    assert "Nobody is here yet" in get(visitor, "/leaderboards/daily/")


@pytest.mark.parametrize(
    "moments",
    [
        ("2025-03-08 23:50", "2025-03-09 23:50", "2025-03-10 00:10"),
        ("2025-11-01 00:10", "2025-11-02 23:50", "2025-11-03 00:10"),
    ],
    ids=["spring", "autumn"],
)
def test_a_streak_survives_a_daylight_saving_change(go_to, moments):
    user = UserFactory()
    for days, moment in enumerate(moments, start=1):
        go_to(moment)
        assert f"Streak: {days} day" in finish(begin(signed_in(user)))


def test_a_streak_lasts_through_the_next_day_and_a_missed_day_ends_it(owner, clock):
    finish(begin(owner))
    clock.shift(DAY)
    assert "Streak: 1 day" in get(owner, "/daily/")
    clock.shift(DAY)
    assert "Streak:" not in get(owner, "/daily/")
    assert "Streak: 1 day" in finish(begin(owner))


def test_a_game_finished_after_midnight_counts_for_the_day_it_began(owner, go_to):
    go_to("2025-03-07 23:58")
    page = begin(owner)
    go_to("2025-03-08 08:00")
    finish(page)
    assert "Nobody is here yet" in get(owner, "/leaderboards/daily/")
    assert "Streak: 2 days" in finish(begin(owner))


def test_games_finished_days_late_make_no_streak(owner, clock):
    first = begin(owner)
    clock.shift(DAY)
    second = begin(owner)
    clock.shift(DAY + timedelta(minutes=1))
    for page in (finish(first), finish(second)):
        assert "too late to count towards a streak" in page
    assert "Streak:" not in get(owner, "/daily/")
    assert "Streak: 1 day" in finish(begin(owner))
    assert Score.objects.get().score == 150

    Attempt.objects.update(streak=9)
    call_command("rebuild_standings")
    assert [each.streak for each in Attempt.objects.order_by("pk")] == [0, 0, 1]


def test_questions_retired_edited_or_deleted_mid_day_break_nothing(owner, stranger, visitor):
    today, running = asked(begin(owner)), begin(stranger)
    Question.objects.filter(text=today[1]).delete()
    Question.objects.update(status=Question.Status.RETIRED, text="Changed?")
    bank.mark_changed()
    assert asked(running) == asked(begin(visitor)) == today


def test_todays_questions_stay_out_of_other_games_while_there_are_others(owner, stranger):
    QuestionFactory.create_batch(8)
    today = set(asked(begin(owner)))
    assert not today & set(asked(start(stranger, 10)))
    page = get(stranger, "/timed/").press("Start")
    for _ in range(9):
        assert page.heading not in today
        page = answer(page).press("Next question")
    assert page.heading not in today
    assert len(asked(start(stranger, 20))) == 20


def test_todays_questions_are_not_those_of_games_begun_earlier_today(owner, stranger):
    QuestionFactory.create_batch(8)
    running = start(stranger, 10)
    assert not set(asked(begin(owner))) & set(asked(running))


def test_practice_never_serves_todays_questions(owner, visitor, clock):
    Question.objects.exclude(text__in=asked(begin(owner))).delete()
    bank.mark_changed()
    assert "no question to practise on" in get(visitor, "/practice/")
    clock.shift(DAY)
    assert get(visitor, "/practice/").choices


def test_a_guest_who_signs_up_joins_the_board(visitor):
    finish(begin(visitor))
    sign_up(visitor, "Ada")
    assert "Ada You 50 10 1" in get(visitor, "/daily/")


def test_a_guests_day_joins_the_accounts_streak(owner, visitor, clock):
    finish(begin(owner))
    clock.shift(DAY)
    finish(begin(visitor))
    assert "attempt stands" not in sign_in(visitor, "Owner")
    assert "Streak: 2 days" in get(visitor, "/daily/")
    assert Score.objects.get().score == 100


@pytest.mark.parametrize(
    ("leave", "shown"),
    [
        (lambda page: finish(page, right=False), "You scored 0 today"),
        (answer, "Resume"),
        (cancel, "You cancelled"),
    ],
    ids=["finished", "running", "cancelled"],
)
def test_where_guest_and_account_both_played_the_accounts_attempt_stands(
    owner, visitor, leave, shown
):
    leave(begin(owner))
    finish(begin(visitor))
    assert "The account’s attempt stands" in sign_in(visitor, "Owner")
    assert shown in get(visitor, "/daily/")
    assert Attempt.objects.get().user == owner.user
    for model in (Game, GameSummary, Score):
        assert not model.objects.filter(score=50).exists()
    assert not Standing.objects.filter(value__gt=0).exists()


def test_an_unfinished_attempt_is_reminded_of(owner, clock, mailoutbox):
    page = answer(begin(owner))
    clock.shift(timedelta(hours=2))
    call_command("send_reminders")
    (mail,) = mailoutbox
    assert f"Daily challenge\nScore: 5\nRounds left: 9\nQuestion: {page.heading}" in mail.body
    assert page.url in mail.body


def test_the_first_player_downloads_and_leaves_and_the_day_goes_on(owner, stranger):
    today = asked(begin(owner))
    (game,) = my_data(owner)["games"]
    assert (game["kind"], [turn["question"] for turn in game["turns"]]) == ("daily", today)
    post(owner, "/accounts/delete/", password=PASSWORD)
    assert "Owner" not in get(stranger, "/daily/")
    assert asked(begin(stranger)) == today


def test_history_names_the_challenges_day_only_if_it_was_played_on_another(owner, clock):
    page = begin(owner)
    assert "2025-03-07" not in get(owner, "/history/")
    clock.shift(DAY)
    finish(page)
    assert "2025-03-07 · 8 Mar 2025" in get(owner, "/history/")
