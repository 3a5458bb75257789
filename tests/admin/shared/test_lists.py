import re

import pytest
from django.contrib import admin
from pytest_django.asserts import assertContains, assertNotContains

from tests.admin.pages import QUESTIONS, play_game
from tests.factories import CategoryFactory, QuestionFactory, UserFactory
from tests.support.queries import queries_of
from trivia.models import Category, Game, GameSummary, Question, Report, Score, TriviaGame, Turn
from trivia.models.players import User

RECORDS = [Game, TriviaGame, Turn, GameSummary, Score]
MODELS = [Question, Category, Report, User, *RECORDS]


def url_of(model):
    return f"/admin/trivia/{model._meta.model_name}/"


def add_some_of_everything():
    user = UserFactory()
    question = QuestionFactory(category=CategoryFactory(name=user.username), author=user)
    Report.objects.create(question=question, user=user, reason="Odd")
    play_game(user)
    play_game(user, answered=0)
    return user


@pytest.mark.parametrize("model", MODELS)
def test_a_list_has_no_query_for_each_row_and_no_full_count(staff, model):
    add_some_of_everything()
    before = queries_of(staff, url_of(model))
    add_some_of_everything()
    after = queries_of(staff, url_of(model))
    assert len(after) == len(before)
    assert all("LIMIT" in sql for sql in after if "COUNT(" in sql)


@pytest.mark.parametrize("model", MODELS)
def test_pages_have_the_sites_name_and_nothing_inline(staff, model):
    add_some_of_everything()
    details = [f"{row.pk}/change/" for row in model.objects.all()]
    for path in ("", "?q=player", *details):
        page = staff.get(url_of(model) + path)
        assertContains(page, "Triviasite</title>")
        assert not re.search(r"<style|<script(?![^>]* src=)| style=| on\w+=", page.text)


@pytest.mark.parametrize("model", RECORDS)
def test_play_is_read_only_and_found_by_name(staff, model):
    user = add_some_of_everything()
    add_some_of_everything()
    found = staff.get(url_of(model), {"q": user.username.upper()}).context["cl"].result_list
    assert {row.user for row in found} == {user}
    for path in ("add/", f"{found[0].pk}/change/", f"{found[0].pk}/delete/"):
        assert staff.post(url_of(model) + path, {"post": "yes"}).status_code == 403


def test_an_open_turn_keeps_its_answer(staff, questions):
    game = play_game(staff.user, rounds=2)
    page = staff.get(f"{url_of(Game)}{game.pk}/change/")
    assertContains(page, game.last_turn.card.correct)
    assertContains(page, game.current_turn.card.text)
    assertNotContains(page, f">{game.current_turn.card.correct}<")


def test_a_long_list_claims_no_total_and_pages_to_its_end(staff):
    Question.objects.bulk_create(QuestionFactory.build_batch(1120, category=CategoryFactory()))
    first = staff.get(QUESTIONS, {"q": "fact"})
    assertContains(first, "More than 1,000 questions")
    assertContains(first, "Select all questions, on every page")
    assert not re.search(r"1,?001 (questions|results|selected)", first.text)

    last = staff.get(QUESTIONS, {"p": 23})
    assertContains(last, "1120 questions")
    assert len(last.context["cl"].result_list) == 20
    for page in ("-1", "x", "24", "9" * 30):
        assert staff.get(QUESTIONS, {"p": page}, follow=True).status_code == 200


def test_every_admin_of_the_app_is_capped():
    ours = [page for page in admin.site._registry.values() if page.opts.app_label == "trivia"]
    assert [page for page in ours if page.show_full_result_count] == []
