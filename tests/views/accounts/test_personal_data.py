"""Downloading and deleting an account, for a player who has played every game there is."""

import json
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone

from tests.factories import PASSWORD
from tests.support import prices, words
from tests.support.playing import answer, get, play, post
from trivia.games import GAMES
from trivia.models import Game, Seat, Standing, User
from trivia.services.clues import assignments, challenges


def finish(page):
    while page.choices:
        page = answer(page)


def quiz_of(user):
    quiz = user.quizzes.create(title=f"Quiz of {user}")
    quiz.questions.create(text=f"{user} asks?", correct="Right", wrong1="Wrong", position=1)
    return quiz


@pytest.fixture
def veteran(owner, stranger, questions):
    play(owner, "R")
    answer(get(owner, "/timed/").press("Start"), right=False)
    finish(get(owner, "/review/").press("Review early"))
    finish(get(owner, "/daily/").press("Start"))
    finish(post(owner, "/daily/past/", day=timezone.localdate() - timedelta(days=1)))
    play(stranger, "R")
    token = challenges.token_for(stranger.user.games.get().pk)
    finish(get(owner, f"/challenge/{token}/").press("Start"))
    homework = assignments.create(quiz_of(stranger.user), closes_at=None, holds_answers_back=False)
    finish(get(owner, f"/assignments/{homework.key}/").press("Start", nickname="Pupil 1"))
    words.add_hangman_word("quartz")
    words.hangman(owner, "quartz")
    words.set_word(owner, "secretive")
    words.add_answers(**words.LISTS)
    words.play_round(owner)
    words.suggest(owner, "Mugwump")
    prices.add_dollar()
    prices.add_product("2.50")
    prices.solve(prices.start(owner))
    post(owner, "/host/", quiz=quiz_of(owner.user).key)
    post(owner, "/accounts/tokens/", label="My bot")
    assert set(owner.user.games.finished().values_list("kind", flat=True)) == set(GAMES)
    return owner


def test_the_download_covers_every_game_and_all_that_the_player_made(veteran):
    file = veteran.get("/accounts/data/").getvalue().decode()
    data = json.loads(file)
    assert file == json.dumps(data, ensure_ascii=False, indent=2)
    games = data["games"]
    assert {game["kind"] for game in games} == set(GAMES)
    assert all(game.keys() > {"kind", "topic", "started", "finished", "score"} for game in games)
    assert [each["title"] for each in data["hosted"]] == ["Quiz of Owner"]
    for text in ("Owner asks?", "secretive", "Mugwump", "My bot", "Pupil 1", "quartz", "2.50"):
        assert text in file


def test_deleting_leaves_no_row_that_names_the_player(veteran, stranger):
    user_id = veteran.user.pk
    post(veteran, "/accounts/delete/", password=PASSWORD)
    assert not User.objects.filter(pk=user_id).exists()
    for model in apps.get_app_config("trivia").get_models():
        for field in model._meta.fields:
            if field.related_model is User:
                assert not model.objects.filter(**{field.name: user_id}).exists(), model
    assert set(Game.objects.values_list("user", flat=True)) == {stranger.user.pk}
    assert set(Standing.objects.values_list("name_key", flat=True)) == {"stranger"}
    # The teacher's report keeps the nickname that the work was handed in under.
    assert Seat.objects.get().nickname == "Pupil 1"
