"""Suggestions and overruled verdicts, as the player sees them."""

from functools import partial

import pytest
from django.test import Client

from tests.support.playing import get
from tests.support.racing import at_once, press_at_once, tap
from tests.support.words import LISTS, add_answers, board, check, play_round, start_round, suggest
from trivia.models import StopScore, Submission, Suggestion, User
from trivia.rules.errors import NotAllowed
from trivia.services.stop import scores, suggestions


@pytest.fixture(autouse=True)
def _lists(db):
    add_answers(**LISTS)


def overrule(word, *, is_valid):
    return scores.overrule(Submission.objects.filter(word=word).earliest("pk"), is_valid=is_valid)


def test_an_unknown_word_is_suggested_from_the_result_and_pays_once(owner):
    result = play_round(owner, Animal="Capybara", Country="Denmark")
    page = result.press("Suggest")
    assert (page.url, "waiting for review" in page) == (result.url, True)
    assert "Suggest" not in [button.label for button in page.buttons]
    suggestion = Suggestion.objects.get()
    decisions = [suggestions.decide(suggestion, approve=each) for each in (True, True, False, True)]
    assert decisions == [True, False, False, False]
    assert "It has since been added" in (page := result.reload())
    assert "Suggest" not in [button.label for button in page.buttons]
    assert "Animal Approved" in get(owner, "/stop/suggest/")
    assert "15 points this round Your cumulative score: 25" in play_round(owner, Animal="capybaras")


def test_a_rejection_pays_nothing_and_shows_its_feedback_to_its_player(owner, stranger):
    suggest(owner, "Chair")
    suggestions.decide(Suggestion.objects.get(), approve=False, feedback="Four legs, but no.")
    assert "Four legs, but no. Rejected" in get(owner, "/stop/suggest/")
    assert "Chair" not in get(stranger, "/stop/suggest/")
    assert "Your cumulative score: 0" in play_round(owner, Animal="Chair")


@pytest.mark.parametrize(
    ("word", "category", "message"),
    [
        ("CATS", "Animal", "already valid"),
        ("the capybaras", "Animal", "already waiting"),
        ("", "Animal", "required"),
        ("?!", "Animal", "at least one letter"),
        ("c" * 10_000, "Animal", "at most 100"),
        ("c\0", "Animal", "Null"),
        ("Cow", "Nothing", "valid choice"),
        ("Cow", "\0", "Null"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_refused_suggestion_is_explained_and_kept(owner, stranger, word, category, message):
    suggest(stranger, "Capybara")
    page = suggest(owner, word, category)
    assert message in page
    assert page.fields["word"] == word
    assert Suggestion.objects.count() == 1


def test_a_double_click_suggests_once_and_is_thanked_even_at_the_limit(owner, monkeypatch):
    monkeypatch.setattr(suggestions, "MAX_WAITING", 1)
    result = play_round(owner, Animal="Capybara")
    result.press("Suggest")
    page = result.press("Suggest")
    assert (page.url, "Thank you" in page) == (result.url, True)
    assert Suggestion.objects.count() == 1


def test_a_new_visitors_double_click_makes_one_guest_who_is_thanked(visitor):
    button = get(visitor, "/stop/suggest/").button("Suggest")
    # Both clicks leave before the first reply brings a session.
    clicks = [tap(visitor, button, word="Capybara", category="Animal") for _ in range(2)]
    for click in clicks:
        assert "Thank you" in click(follow=True).text
    assert User.objects.get().suggestions.count() == 1

    other = get(Client(), "/stop/suggest/")
    other.press("Suggest", word="Coypu", category="Animal", ticket=button.data["ticket"])
    assert User.objects.count() == 2


@pytest.mark.parametrize(
    ("typed", "listed"),
    [('"a capybara"', "capybara"), ("The capybara", "capybara"), ("The Cotswolds",) * 2],
)
def test_a_suggestion_loses_its_quotes_and_an_article_outside_a_name(owner, typed, listed):
    page = play_round(owner, Animal=typed).press("Suggest")
    assert "Suggested, and waiting" in page
    assert Suggestion.objects.get().word == listed


def test_a_player_can_have_only_so_many_waiting(owner, monkeypatch):
    monkeypatch.setattr(suggestions, "MAX_WAITING", 1)
    suggest(owner, "Cow")
    assert "Send more once they are reviewed" in suggest(owner, "Crow")


def test_overruling_moves_the_round_the_total_and_the_board(owner):
    page = play_round(owner, Animal="Capybara", Food="Cod")
    assert [overrule("Capybara", is_valid=True) for _ in range(2)] == [True, False]
    assert "30 points this round Your cumulative score: 30" in page.reload()
    overrule("Cod", is_valid=False)
    page = page.reload()
    assert "15 points this round Your cumulative score: 15" in page
    assert "Not valid, say staff. Crème brûlée would have counted." in page
    assert board(owner, "stop")[0][2:] == ["15", "1"]


def test_undoing_an_overruling_gives_the_bonus_back(owner):
    first = play_round(owner, Animal="Cat")
    play_round(owner, Animal="Cat")
    overrule("Cat", is_valid=False)
    overrule("Cat", is_valid=True)
    assert "15 points this round Your cumulative score: 25" in first.reload()


def test_a_running_round_is_not_overruled(owner):
    check(start_round(owner), Animal="Capybara")
    with pytest.raises(NotAllowed):
        overrule("Capybara", is_valid=True)


@pytest.mark.django_db(transaction=True)
def test_suggesting_and_approving_many_times_at_once_count_once(owner):
    button = get(owner, "/stop/suggest/").button("Suggest")
    press_at_once(owner, button, copies=5, word="Capybara", category="Animal")
    approve = partial(suggestions.decide, Suggestion.objects.get(), approve=True)
    assert sum(at_once([approve] * 5)) == 1
    assert StopScore.objects.get().score == 10
