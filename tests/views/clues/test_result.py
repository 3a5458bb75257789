import pytest

from tests.factories import QuestionFactory
from tests.support.playing import answer, play, start
from trivia.models import GameSummary, Score, TriviaGame, Turn
from trivia.services import standings


def totals(row):
    return row.score, row.num_correct, row.num_incorrect, row.clues_used


def test_the_result_lists_every_turn(owner, questions):
    page = play(owner, "R cR ccW")
    assert page.heading == "Game over"
    assert "8 of 15 points" in page
    assert "ran out" not in page
    turns = Turn.objects.order_by("round")
    for turn, clues, points in zip(turns, (0, 1, 2), (5, 3, 0), strict=True):
        assert f"{turn.question.text} Your answer {turn.given_answer}" in page
        assert f"Right answer {turn.question.correct} Clues {clues} Points {points}" in page


def test_finishing_writes_a_summary_and_adds_to_the_score(owner, questions):
    play(owner, "R cR ccW")
    summary = GameSummary.objects.get()
    assert (summary.user, summary.game.game_over) == (owner.user, True)
    assert summary.game.rounds_remaining == 0
    assert [turn.points for turn in summary.turns] == [5, 3, 0]
    assert totals(summary) == (8, 2, 1, 3)
    play(owner, "ccR")
    assert totals(Score.objects.get()) == (9, 3, 1, 5)


def test_an_unfinished_game_adds_nothing(owner, questions):
    answer(start(owner))
    assert not Score.objects.exists()
    assert not GameSummary.objects.exists()


def test_a_failure_while_finishing_stores_none_of_it(owner, questions, monkeypatch):
    page = start(owner, 1)
    with monkeypatch.context() as patch:
        patch.setattr(standings, "record", lambda *args: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            answer(page)
    assert not GameSummary.objects.exists()
    answer(page)
    assert Score.objects.get().score == 5


def test_when_the_pool_runs_out_the_game_ends_on_its_last_question_and_says_why(owner):
    QuestionFactory.create_batch(2)
    page = answer(answer(start(owner, 5)))
    assert page.heading == "Game over"
    assert "ran out after 2 of 5." in page
    assert Score.objects.get().score == 10


def test_play_again_starts_a_game_with_the_same_options(owner, questions):
    page = play(owner, "R W", category="General", difficulty="normal").press("Play again")
    game = TriviaGame.objects.unfinished().get()
    assert "Question 1 of 2" in page
    assert (game.category.name, game.difficulty) == ("General", "normal")
