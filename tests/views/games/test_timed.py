import pytest
from django.core.management import call_command
from django.utils import timezone

from tests.factories import PASSWORD, QuestionFactory
from tests.support.playing import answer, choice, get, my_data, post, sign_in
from tests.support.racing import at_once, press_at_once, tap
from trivia import tasks
from trivia.models import Game, Question, Score, Standing, TimedGame, Turn
from trivia.services import bank

pytestmark = pytest.mark.usefixtures("wait", "questions")


def start(client, **options):
    return get(client, "/timed/").press("Start", **options)


def go_on(page):
    return answer(page).press("Next question")


def lose_after(client, correct, **options):
    page = start(client, **options)
    for _ in range(correct):
        page = go_on(page)
    return answer(page, right=False)


def disabled(page):
    return [each.label for each in page.choices if each.disabled]


def test_welcome_offers_any_category_at_normal(visitor):
    fields = get(visitor, "/timed/").fields
    assert (fields["category"], fields["difficulty"]) == ("", "normal")


def test_a_category_too_small_says_so_and_does_not_start(visitor):
    QuestionFactory.create_batch(9, category__name="Art")
    for unfit in ({"text": "?" * 201}, {"wrong3": ""}, {"wrong4": "Wrong"}, {"status": "pending"}):
        QuestionFactory(category__name="Art", **unfit)
    welcome = get(visitor, "/timed/")
    assert "Art: Easy, Normal, Hard" in welcome
    assert "General: Easy, Hard" in welcome
    refused = welcome.press("Start", category="Art")
    assert "these options give 9" in refused
    assert refused.fields["category"] == "Art"
    assert not Game.objects.exists()


def test_ten_different_fitting_questions_lead_to_the_winners_page(owner, wait):
    options = {"category__name": "Art", "difficulty": "hard"}
    fitting = [
        *QuestionFactory.create_batch(9, **options),
        QuestionFactory(text="?" * 200, **options),
    ]
    QuestionFactory(text="?" * 201, **options)
    QuestionFactory(wrong3="", **options)
    page, asked = start(owner, category="Art", difficulty="hard"), set()
    for number in range(1, 11):
        assert f"Question {number} of 10 Total {190 * (number - 1)}" in page
        asked.add(page.heading)
        wait(0.5)
        page = go_on(page) if number < 10 else answer(page)
    assert asked == {question.text for question in fitting}
    assert page.heading == "You win!"
    assert "1900 points in total" in page
    assert not Score.objects.exists()
    assert page.press("New game").heading in asked


@pytest.mark.parametrize(("seconds", "points"), [(0.5, 190), (14.5, 50), (15.5, 50), (16, 50)])
def test_points_follow_the_servers_clock(owner, wait, seconds, points):
    page = start(owner)
    wait(seconds)
    assert f"Correct! +{points} Total: {points}" in answer(page)


def test_a_late_answer_is_a_time_out_whatever_the_page_claims(owner, wait):
    page = start(owner)
    wait(16.5)
    right = choice(page).label
    result = page.press(right, taken=1, seconds_left=14, points=190)
    assert f"Game over Time ran out. The answer: {right} 0 points" in result


def test_a_reload_does_not_reset_the_clock(owner, wait):
    page = start(owner)
    assert "15 seconds left" in page
    wait(10)
    again = page.reload()
    assert " 5 seconds left" in again
    assert "Worth now: 100" in again
    assert [each.label for each in again.choices] == [each.label for each in page.choices]
    wait(int(owner.get(page.url)["Refresh"]))
    assert "Time ran out." in page.reload()
    assert "Refresh" not in owner.get(page.url)


def test_a_wrong_answer_ends_the_game(owner):
    page = go_on(start(owner))
    result = answer(page, right=False)
    assert f"Game over Wrong. The answer: {choice(page).label} 200 points in total" in result
    assert answer(page).text == result.text
    assert "cannot be cancelled" in post(owner, f"{page.url}cancel/")
    assert "Question 1 of 10" in result.press("New game")


def test_the_next_question_is_hidden_and_its_clock_waits_until_it_is_served(owner, wait):
    first = start(owner)
    correct = answer(first)
    assert [q.text for q in Question.objects.all() if q.text in correct.html] in (
        [],
        [first.heading],
    )
    wait(600)
    button = correct.reload().button("Next question")
    owner.post(button.action, button.data)
    wait(600)
    tasks.beat()
    post_only = owner.post(choice(first).action, {"round": 2, "choice": 0})
    assert post_only.url == first.url
    second = first.reload()
    assert "Question 2 of 10" in second
    wait(0.5)
    assert "+190" in answer(second)


def test_the_clock_shows_the_seconds_that_are_paid_for(owner, wait):
    page = start(owner)
    wait(3.5)
    assert "11 seconds left" in page.reload()
    assert "Worth now: 160" in page.reload()
    assert "+160" in answer(page)


def test_a_pages_wait_for_a_thread_is_not_on_the_players_clock(owner, wait):
    button = get(owner, "/timed/").button("Start")
    url = owner.post(button.action, button.data).url
    scope = {"trivia.arrived_at": timezone.now().timestamp()}
    wait(3)
    owner.get(url, **{"asgi.scope": scope})
    assert "15 seconds left" in get(owner, url)


def test_moves_sent_again_change_nothing(owner, wait):
    first = start(owner)
    correct = answer(first)
    correct.press("Next question")
    wait(4)
    for page in (answer(first, right=False), correct.press("Next question"), first.press("Joker")):
        assert "Question 2 of 10 Total 200" in page
        assert "11 seconds left" in page
        assert not page.button("Joker").disabled


def test_the_joker_disables_the_same_two_wrong_choices_once(owner, wait):
    page = start(owner)
    wait(3)
    struck = page.press("Joker")
    assert [label[:5] for label in disabled(struck)] == ["Wrong", "Wrong"]
    assert disabled(page.reload()) == disabled(page.press("Joker")) == disabled(struck)
    assert "12 seconds left" in struck
    second = go_on(struck)
    assert second.button("Joker").disabled
    refused = second.press("Joker")
    assert "You have used your joker." in refused
    assert disabled(refused) == []


def test_a_disabled_or_missing_choice_is_refused_and_costs_nothing(owner):
    page = start(owner).press("Joker")
    assert "ruled out" in page.press(disabled(page)[0])
    assert "Pick one of the choices" in post(owner, choice(page).action, round=1)
    assert "+200" in answer(page)


@pytest.mark.django_db(transaction=True)
def test_two_tabs_play_one_joker_one_answer_and_one_next_question(owner):
    page = start(owner)
    press_at_once(owner, page.button("Joker"), copies=4)
    assert len(disabled(page.reload())) == 2
    press_at_once(owner, choice(page), copies=4)
    press_at_once(owner, page.reload().button("Next question"), copies=4)
    assert "Question 2 of 10 Total 200" in page.reload()
    assert Turn.objects.count() == 2


@pytest.mark.django_db(transaction=True)
def test_of_games_that_end_together_the_best_stands(owner):
    pages = [start(owner), go_on(go_on(start(owner))), go_on(start(owner))]
    at_once([tap(owner, choice(page, right=False)) for page in pages])
    assert Standing.objects.get().value == 400


def test_a_game_is_nobody_elses(owner, stranger, visitor):
    page = start(owner)
    for client in (stranger, visitor):
        assert get(client, page.url).status == 404
        for move in ("answer", "joker", "next", "cancel"):
            assert post(client, f"{page.url}{move}/", round=1, choice=0).status == 404


def test_a_question_that_no_longer_suits_is_replaced(owner):
    page = start(owner)
    unfit = Question.objects.filter(pk=TimedGame.objects.get().question_pool[1])
    unfit.update(wrong3="")
    second = go_on(page)
    assert len(second.choices) == 4
    assert second.heading != unfit.get().text


def test_a_game_whose_questions_are_all_retired_ends_and_says_why(owner):
    page = start(owner)
    Question.objects.update(status=Question.Status.RETIRED)
    assert "left the bank while you played. 200 points" in go_on(page)


def test_the_beat_ends_an_abandoned_game_as_a_time_out(owner, stranger, wait):
    abandoned = go_on(start(owner))
    wait(50)
    running = start(stranger)
    wait(10)
    tasks.beat()
    assert Game.objects.finished().get().user == owner.user
    assert "Owner 200 1" in get(stranger, "/leaderboards/timed-normal/")
    assert "Time ran out." in abandoned.reload()
    assert "+100" in answer(running)


@pytest.mark.parametrize("url", ["/", "/history/"])
def test_an_abandoned_game_is_not_offered_to_resume(owner, wait, url):
    start(owner)
    wait(17)
    get(owner, url)
    assert Game.objects.get().game_over


def test_the_board_holds_each_players_best_game_by_difficulty(owner, visitor):
    QuestionFactory.create_batch(10, difficulty="easy")
    results = [lose_after(owner, correct) for correct in (1, 2, 0)]
    lose_after(owner, 1, difficulty="easy")
    lose_after(visitor, 3)
    assert get(visitor, "/leaderboards/timed-normal/").rows[1:] == [["1", "Owner", "400", "2"]]
    assert {page.url for page in results} <= {url for _, url in get(owner, "/history/").links}
    sign_in(visitor, "Owner")
    assert "Owner You 600 3" in get(owner, "/leaderboards/timed-normal/")
    assert "Owner You 200 1" in get(owner, "/leaderboards/timed-easy/")


def test_a_game_is_reminded_of_between_questions_but_not_once_timed_out(
    owner, wait, mailoutbox, settings
):
    settings.TRIVIA_SITE_URL = "https://quiz.example.com"
    resting, abandoned = answer(start(owner)), start(owner)
    wait(2 * 60 * 60)
    call_command("send_reminders")
    (mail,) = mailoutbox
    assert "Timed quiz\nScore: 200\nQuestions left: 9" in mail.body
    assert resting.url in mail.body
    assert abandoned.url not in mail.body
    assert "What is fact" not in mail.body


def test_a_running_games_questions_are_kept_out_of_practice(owner):
    start(owner)
    Question.objects.exclude(pk__in=TimedGame.objects.get().question_pool).delete()
    bank.mark_changed()
    assert "no question to practise on" in get(owner, "/practice/")


def test_the_download_holds_finished_turns_and_deleting_leaves_nothing(owner):
    lose_after(owner, 1)
    go_on(start(owner))
    games = my_data(owner)["games"]
    assert [[turn["points"] for turn in game["turns"]] for game in games] == [[200, 0], [200]]
    post(owner, "/accounts/delete/", password=PASSWORD)
    for model in (Game, Turn, Standing):
        assert not model.objects.exists()
