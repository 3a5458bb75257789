"""Playing Hangman and Stop! on small lists."""

from tests.support.playing import get, post
from trivia.models import HangmanWord, WordCategory
from trivia.services.hangman import words as hangman_words
from trivia.services.stop import words as stop_words

# Only C has an answer in all three.
LISTS = {
    "Animal": ["Cat", "Cod", "Canary", "Dog"],
    "Country": ["Chile", "Côte d'Ivoire|Ivory Coast", "Czechia|Czech Republic", "Denmark"],
    "Food": ["Crème brûlée", "Cod", "Egg"],
}


def add_hangman_word(text="quartz", category="Rocks", difficulty="normal"):
    hangman_words.add([HangmanWord(text=text, category=category, difficulty=difficulty)])


def hangman(client, letters="", **options):
    """Start a game on a word that the site picks, and guess those letters."""
    return guess(get(client, "/hangman/").press("Start", **options), letters)


def set_word(client, word, **options):
    return get(client, "/hangman/set/").press("Get the link", word=word, **options)


def guess(page, letters):
    for letter in letters:
        page = page.press("Guess", move=letter)
    return page


def add_answers(**lists):
    for name, lines in lists.items():
        answers = [stop_words.Answer(line.split("|")) for line in lines]
        stop_words.add(stop_words.category_named(name), answers)


def fields(**words):
    """A round's form data, from words by the name of their category."""
    ids = dict(WordCategory.objects.values_list("name", "pk"))
    return {f"word-{ids[name]}": word for name, word in words.items()}


def start_round(client):
    return get(client, "/stop/").press("Start")


def check(page, **words):
    return post(page.client, f"{page.url}check/", **fields(**words))


def submit(page, **words):
    return page.press("Submit", **fields(**words))


def play_round(client, **words):
    return submit(start_round(client), **words)


def suggest(client, word, category="Animal"):
    return get(client, "/stop/suggest/").press("Suggest", word=word, category=category)


def board(client, slug):
    """A leaderboard's rows, without the headings."""
    return get(client, f"/leaderboards/{slug}/").rows[1:]
