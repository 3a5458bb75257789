from django.core.management import call_command

from tests.support.words import check, hangman, start_round
from trivia.models import HangmanWord, Question, Round, ValidAnswer
from trivia.rules.hangman import check_word


def test_it_loads_every_game_once_and_revives_nothing(visitor, capsys):
    assert "no words" in hangman(visitor)
    call_command("seed_starter")
    assert Question.objects.count() >= 450
    words = list(HangmanWord.objects.values_list("text", flat=True))
    assert len(words) >= 1500
    assert list(map(check_word, words)) == words
    assert "Attempts left 6" in hangman(visitor)
    page = start_round(visitor)
    assert "Animal Country Food City Occupation Sport" in page
    Round.objects.update(letter="Q")
    page = check(page, Animal="Quokka", Country="qatar", Food="Quinoa")
    assert "Animal Valid Country Valid Food Valid" in page

    HangmanWord.objects.all().delete()
    ValidAnswer.objects.filter(key="quokka").delete()
    call_command("seed_starter")
    assert "nothing new" in capsys.readouterr().out
    assert not HangmanWord.objects.exists()
    assert not ValidAnswer.objects.filter(key="quokka").exists()
