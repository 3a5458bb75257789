"""All that the tour types into the site. No word of this file counts as left in English."""

from decimal import Decimal

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.factories import QuestionFactory, UserFactory
from tests.support.clip_files import wav
from tests.support.prices import add_product
from tests.views.quizzes.making import picture
from tests.views.sittings.kinds import question
from trivia.models import HangmanWord, Product, Quiz, QuizQuestion
from trivia.services.hangman import words as hangman_words
from trivia.services.price import products
from trivia.services.stop import words

HOST, COLLEAGUE, ADMIN, PLAYER = "Ms Okafor", "Mr Lindqvist", "Priya", "Maximiliane"
NAMES = (PLAYER, "ليلى", "João", "Bo")
TEAMS = ("Owls", "الصقور", "Quizzly Bears", "Inkblots")
QUIZ, GROUP, OTHER_GROUP, FOLDER = "Friday trivia!", "Year 7B", "Year 8A", "Autumn"
WORD, HINT, REASON = "zebra", "Stripy beast", "Best hats"
COUNTRY = "Mali"
MISSES = "qwtyui"
STOP_WORDS = ("Mouse", "Mordor")
TYPED = ("Claude Monet", "Claude Monnet", "Picasso")
NOTICE = "# Lorem ipsum\n\nDolor sit amet, consectetur."
RIGHT = ("Jupiter", "Whale", "Bat", "القاهرة", "Teal", "Tea")
PRICE = "2.37"
BANK = {
    "correct": "Jupiter",
    "wrong1": "Mars (red)",
    "wrong2": "Venus",
    "wrong3": "Saturn",
    "clue1": "Zeus, renamed.",
    "clue2": "Giant, stripy, stormy!",
    "explanation": "Jupiter outweighs Saturn.",
}
CHOICE = BANK | {"text": "Largest planet?", "section": "Nature"}
ARABIC = {"text": "ما عاصمة مصر؟", "correct": "القاهرة", "wrong1": "دبي", "wrong2": "تونس"}
MATHS = {
    "text": r"Solve \(x^2 - 4 = 0\), **quickly**: `abs(x)`?",
    "correct": r"\(\pm 2\)",
    "wrong1": r"\(\frac{1}{2}\)",
    "is_formatted": True,
}
TYPED_QUESTION = question("typed", TYPED[0], text="Water Lilies: painter?")
NUMBER = question("number", "9.81 ± 0.05", unit="m/s²", text="Gravity?")
STOP = question("stop", "Animal", "Country", unit="M", text="Hurry!")
HANGMAN = question("hangman", WORD, text=HINT)
SLIDE = question("slide", text="Halfway!", explanation="Stretch, everybody.")
EVERY_KIND = (
    CHOICE,
    ARABIC,
    MATHS,
    question("several", "Whale", "Bat", wrong=("Shark", "Owl"), text="Mammals?"),
    TYPED_QUESTION,
    NUMBER,
    question("order", "Egg", "Larva", "Pupa", "Moth", text="Youngest upwards!", section="Beasts"),
    question("match", "cow -> calf", "dog -> puppy", "cat -> kitten", text="Whose baby?"),
    question("poll", "Tea", "Coffee", text="Tea, coffee?"),
    SLIDE,
    question("price", "4.50", unit="$", text="Loaf"),
    STOP,
    HANGMAN,
)
PUB = (CHOICE, TYPED_QUESTION, SLIDE, NUMBER | {"section": "Beasts"}, STOP)
TIE_BREAK = {"question": "Nile: kilometres?", "answer": "6650"}
SHEET = (
    "question,correct,wrong1,wrong2,wrong3,clue1,explanation\n"
    "Largest planet?,Saturn,Jupiter,Venus,Mars (red),Rings!,Saturn floats.\n"
    "Fastest bird?,Falcon,Owl,Emu,Hen,,\n"
    "Tallest beast?,,,,,,\n"
)
WORD_LIST = "Marmot\nMagpie\n\x07\n"


def add():
    for n in range(1, 31):
        QuestionFactory(text=f"Largest planet ({n})?", category__name="Astronomy", **BANK)
    lists = {"Animal": ["Mouse", "Mole", "Moose"], "Country": ["Mali", "Malta", "Mexico"]}
    for name, answers in lists.items():
        listed = [words.Answer([answer]) for answer in answers]
        words.add(words.category_named(name), listed, as_listed=True)
    hangman_words.add([HangmanWord(text=WORD, category="Wildlife")])
    add_product("1.00", name="Tea", description="Fresh.")  # The first product is never dealt.
    for name, price in (("Coffee", PRICE), ("Butter", "2.85")):
        fields = {"description": "Fresh, 454 g.", "price": Decimal(price), "drawing": name.lower()}
        products.save(Product(name=name, **fields))
    for name in (HOST, COLLEAGUE, PLAYER):
        UserFactory(username=name, email=f"{name[-2:]}@example.com")
    UserFactory(username=ADMIN, is_staff=True, is_superuser=True)


def quiz_of(owner, questions):
    quiz = Quiz.objects.create(owner=owner, title=QUIZ)
    for position, fields in enumerate(questions, start=1):
        QuizQuestion.objects.create(quiz=quiz, position=position, **fields)
    return quiz


def with_picture():
    """The editor's fields for a question with a picture and a clip."""
    return {
        "text": "Whose shade?",
        "choice1": "Teal",
        "choice2": "Crimson",
        "right": 1,
        "picture": picture(),
        "picture_alt": "Swatch",
        "clip": SimpleUploadedFile("tune.wav", wav(3)),
        "clip_description": "Silence.",
    }


def upload(text, name="trivia.csv"):
    return SimpleUploadedFile(name, text.encode())
