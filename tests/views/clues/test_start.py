import pytest

from tests.factories import CategoryFactory, QuestionFactory
from tests.support.playing import answer, get, play, start
from trivia.models import Question, TriviaGame, User


def test_the_default_is_five_rounds_of_anything(visitor, questions):
    page = get(visitor, "/trivia/").press("Start")
    game = TriviaGame.objects.get()
    assert page.url == f"/trivia/{game.key}/"
    assert "Question 1 of 5" in page
    assert (game.category, game.difficulty, game.rounds_remaining) == (None, "", 5)
    assert (game.current_score, game.game_over) == (0, False)
    assert game.current_question.text == page.heading
    assert len(game.question_pool) == 5
    assert len(game.key) >= 20


def test_play_now_asks_the_first_question_once_however_often_it_is_pressed(owner, questions):
    home = get(owner, "/")
    assert "Question 1 of 5" in home.press("Play now")
    home.press("Play now")
    assert TriviaGame.objects.count() == 1


@pytest.mark.parametrize("rounds", [1, 50])
def test_one_to_fifty_rounds_are_allowed(owner, questions, rounds):
    assert f"Question 1 of {rounds}" in start(owner, rounds)


@pytest.mark.parametrize("rounds", ["0", "51", "-1", "2.5", "many", "", "9" * 30])
def test_other_rounds_are_refused_and_the_options_kept(visitor, questions, rounds):
    typed = {"rounds": rounds, "category": "General", "difficulty": "normal"}
    page = start(visitor, **typed)
    assert "from 1 to 50" in page
    assert typed.items() <= page.fields.items()
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"category": "Nonsense"}, "no such category"),
        ({"category": "a\0b"}, "Null characters"),
        ({"difficulty": "brutal"}, "valid choice"),
        ({"difficulty": "hard"}, "no questions of that category and difficulty"),
    ],
)
def test_options_that_match_nothing_start_no_game(owner, questions, options, message):
    assert message in start(owner, **options)
    assert not TriviaGame.objects.exists()


@pytest.mark.parametrize("status", sorted(set(Question.Status.values) - {"approved"}))
def test_only_approved_questions_are_the_bank(visitor, status):
    QuestionFactory(status=status)
    assert "no questions" in start(visitor)


def test_with_an_empty_bank_the_player_is_told_and_nothing_is_made(visitor):
    assert "no questions" in start(visitor)
    assert not User.objects.exists()


def test_category_and_difficulty_narrow_the_draw(owner, questions):
    wanted = QuestionFactory.create_batch(2, category__name="Space", difficulty="hard")
    QuestionFactory(category__name="Space", difficulty="easy")
    QuestionFactory(difficulty="hard")
    start(owner, category="Space", difficulty="hard")
    assert sorted(TriviaGame.objects.get().question_pool) == [question.pk for question in wanted]


def test_no_question_returns_until_the_player_has_met_them_all(owner, questions):
    for _ in range(3):
        play(owner, "R W R W")
    assert {turn.question for turn in owner.user.turns.all()} == set(questions)
    assert "Question 1 of 5" in start(owner)


def test_a_start_form_sent_twice_makes_one_game(visitor, questions):
    form = get(visitor, "/trivia/")
    assert form.press("Start").url == form.press("Start").url
    assert TriviaGame.objects.count() == 1


def test_an_old_start_form_with_other_options_starts_another_game(owner, questions):
    form = get(owner, "/trivia/")
    form.press("Start", rounds=2)
    assert "Question 1 of 3" in form.press("Start", rounds=3)


def test_several_games_can_be_left_and_resumed_from_the_home_page(owner, questions):
    first, second, finished = answer(start(owner)), start(owner), play(owner, "R")
    links = {href for _, href in get(owner, "/").links}
    assert {first.url, second.url} <= links
    assert finished.url not in links
    assert "Question 2 of 5" in first.reload()
    assert "Question 1 of 5" in second.reload()


def test_the_blank_form_has_a_ticket_of_its_own_and_follows_the_bank(owner, questions):
    before = get(owner, "/trivia/")
    QuestionFactory(category=CategoryFactory(name="Knots"))
    after = get(owner, "/trivia/")
    assert before.fields["ticket"] != after.fields["ticket"]
    assert "Knots" not in before
    assert "Knots" in after


def test_options_preset_by_a_link_are_that_visitors_alone(owner, stranger, questions):
    assert get(owner, "/trivia/?rounds=9").fields["rounds"] == "9"
    assert get(stranger, "/trivia/").fields["rounds"] == "5"
    assert get(owner, "/trivia/?rounds=7").fields["rounds"] == "7"
