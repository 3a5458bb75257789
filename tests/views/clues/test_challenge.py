import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.test import Client

from tests.conftest import signed_in
from tests.factories import PASSWORD, UserFactory
from tests.support.playing import answer, buy_clue, get, my_data, play, post, sign_in, start
from tests.support.racing import at_once, tap
from tests.views.clues.playing import accept, link_on
from trivia.models import Attempt, Game, Question, QuestionList, Score, Turn, User


@pytest.fixture
def result(owner, questions):
    """The challenger's finished game: 3 points, then none."""
    return play(owner, "cR W")


def test_only_a_finished_game_gives_a_link_and_it_hides_the_games_key(owner, result):
    assert "/challenge/" not in start(owner).html
    assert result.url.split("/")[2] not in link_on(result)


def test_the_invitation_gives_nothing_away_and_makes_no_guest(visitor, result):
    page = get(visitor, link_on(result))
    assert "Owner scored 3 on 2 questions" in page
    assert not re.search("What is fact|Right ", page.html)
    for request in (get, post):
        assert request(visitor, link_on(result)[:-2] + "/").status == 404
    assert User.objects.count() == 1


def test_a_friend_plays_the_same_questions_and_both_see_them_side_by_side(stranger, result):
    one, two = Turn.objects.order_by("round")
    Question.objects.filter(pk=one.question_id).delete()
    Question.objects.update(text="Changed?", status=Question.Status.RETIRED)
    page = accept(stranger, result)
    assert page.heading == one.card.text
    page = answer(page)
    assert "Side by side" not in page
    assert "Stranger" not in result.reload()
    assert answer(buy_clue(page)).rows == [
        ["You 8", "Owner 3"],
        [one.card.text],
        [f"5 {one.card.correct}", f"3 {one.card.correct}"],
        [two.card.text],
        [f"3 {two.card.correct}", f"0 {two.given_answer}"],
    ]
    assert result.reload().rows[0] == ["You 3", "Stranger 8"]


def test_a_link_passed_on_joins_the_same_comparison(stranger, visitor, result):
    second = answer(answer(accept(stranger, result)))
    third = answer(answer(accept(visitor, second)), right=False)
    assert third.rows[0] == ["You 5", "Stranger 10", "Owner 3"]


def test_it_is_in_the_history_but_adds_nothing_to_the_score(stranger, result):
    page = answer(answer(accept(stranger, result)))
    assert page.url in [url for _, url in get(stranger, "/history/").links]
    assert not Score.objects.filter(user=stranger.user).exists()
    call_command("rebuild_standings")
    assert "Stranger" not in get(result.client, "/leaderboards/")


def test_a_friend_plays_once_and_the_challenger_not_again(owner, stranger, result):
    for request in (get, post):
        assert request(owner, link_on(result)).url == result.url
    page = answer(answer(accept(stranger, result)))
    for request in (get, post):
        assert request(stranger, link_on(result)).url == page.url
    assert Game.objects.count() == 2


def test_cancelling_uses_the_attempt_up(stranger, result):
    accept(stranger, result).follow("Cancel game").press("Cancel game")
    for request in (get, post):
        assert "You cancelled your one attempt" in request(stranger, link_on(result))
    assert Game.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_friends_who_start_together_get_one_game_each_on_one_list(result):
    friends = [signed_in(UserFactory()) for _ in range(3)]
    at_once([tap(each, get(each, link_on(result)).button("Start")) for each in friends * 2])
    assert QuestionList.objects.get().attempts.count() == Game.objects.count() == 4


def test_where_guest_and_account_both_played_the_accounts_attempt_stands(stranger, visitor, result):
    answer(answer(accept(stranger, result)), right=False)
    answer(answer(accept(visitor, result)))
    sign_in(visitor, "Stranger")
    assert result.reload().rows[0] == ["You 3", "Stranger 5"]


def test_a_guests_challenge_follows_them_into_their_account(owner, stranger, visitor, questions):
    result = play(visitor, "R")
    friends = answer(accept(stranger, result))
    sign_in(visitor, "Owner")
    assert friends.reload().rows[0] == ["You 5", "Owner 5"]
    assert get(owner, link_on(result)).url == result.url


def test_a_guest_who_challenged_their_own_account_keeps_their_points(owner, visitor, questions):
    answer(accept(owner, play(visitor, "cR")))
    sign_in(visitor, "Owner")
    assert Score.objects.get().score == 3
    assert Attempt.objects.count() == 1


def test_an_unfinished_challenge_is_reminded_of(owner, stranger, questions, clock, mailoutbox):
    page = accept(owner, play(stranger, "R R"))
    clock.shift(timedelta(hours=2))
    call_command("send_reminders")
    (mail,) = mailoutbox
    assert "Friend’s challenge\nScore: 0\nRounds left: 2" in mail.body
    assert page.url in mail.body


def test_friends_keep_their_games_when_the_challenger_leaves_no_trace(
    owner, stranger, visitor, result
):
    finished, running = answer(answer(accept(stranger, result))), accept(visitor, result)
    assert "Stranger" not in owner.get("/accounts/data/").getvalue().decode()
    post(owner, "/accounts/delete/", password=PASSWORD)
    assert get(stranger, link_on(result)).status == 404
    assert answer(answer(running)).rows[0] == ["You 10", "Stranger 10"]
    assert "/challenge/" not in finished.reload().html
    download = my_data(stranger)
    assert [game["kind"] for game in download["games"]] == ["challenge"]
    for text in (str(download), finished.reload().html, get(stranger, "/history/").html):
        assert "Owner" not in text


def test_a_friend_who_leaves_is_gone_from_the_comparison(stranger, result):
    answer(answer(accept(stranger, result)))
    post(stranger, "/accounts/delete/", password=PASSWORD)
    assert "Side by side" not in result.reload()


def test_guests_are_known_by_their_nicknames(result):
    invitation = get(Client(), link_on(result))
    refused = invitation.press("Start", nickname="x" * 25)
    assert ("at most 24" in refused, refused.fields["nickname"]) == (True, "x" * 25)
    answer(answer(refused.press("Start", nickname="<i>Ann")))
    answer(answer(post(Client(), link_on(result))), right=False)
    assert result.reload().rows[0] == ["You 3", "<i>Ann 10", "Guest 5"]


def test_an_account_is_asked_no_nickname(stranger, result):
    assert "nickname" not in result.fields | get(stranger, link_on(result)).fields
    answer(answer(post(stranger, link_on(result), nickname="Other")))
    assert result.reload().rows[0] == ["You 3", "Stranger 10"]


def test_a_guest_who_sets_a_challenge_can_give_a_nickname(visitor, stranger, questions):
    result = play(visitor, "R")
    assert "Your friend scored 5" in get(stranger, link_on(result))
    refused = result.press("Save", nickname="x" * 25)
    assert ("at most 24" in refused, refused.fields["nickname"]) == (True, "x" * 25)
    saved = refused.press("Save", nickname="Sam")
    assert (saved.url, "Friends see you as “Sam”" in saved) == (result.url, True)
    for nickname in ("Other", "x" * 25):
        assert post(stranger, refused.url, nickname=nickname).status == 404
        assert post(Client(), refused.url, nickname=nickname).status == 404
    assert "Sam scored 5" in get(stranger, link_on(result))
    assert answer(accept(stranger, result)).rows[0] == ["You 5", "Sam 5"]
