"""A quiz of every kind that fills several printed pages."""

from tests.views.quizzes.making import picture
from tests.views.sittings import kinds
from trivia.models import Quiz, QuizQuestion
from trivia.services.media import pictures

TABLE = (
    "Which grew most?\n\n| Town | 1990 | 2020 |\n|---|--:|--:|\n| Ayr | 10 | 12 |\n| Rye | 4 | 9 |"
)
CODE = (
    "What is printed?\n\n```\nfor n in range(2):\n    print(n)  # " + "a long remark " * 9 + "\n```"
)
LONG = "A train leaves the coast at noon and climbs steadily towards the pass. " * 9 + "When?"


def choice(text, right, *wrong, **fields):
    wrongs = {f"wrong{n}": each for n, each in enumerate(wrong, start=1)}
    return {"text": text, "correct": right, **wrongs, **fields}


def paper_quiz(user):
    flag = {"picture": pictures.store(picture().read()), "picture_alt": "A flag"}
    clip = {"clip": "0" * 32 + ".mp3", "clip_description": "A low, slow tune."}
    formatted = {"is_formatted": True}
    integral = r"Work out $$\int_0^1 \frac{x^2}{2}\,dx$$"
    questions = [
        choice(integral, r"\(\frac{1}{6}\)", r"\(\frac{1}{3}\)", r"\(\sqrt{2}\)", **formatted)
        | {"section": "Sums", "explanation": r"It is \(\frac{x^3}{6}\) at 1."},
        choice(TABLE, "Rye", "Ayr", **formatted),
        choice(CODE, "`0` and `1`", "`1` and `2`", "Nothing", **formatted),
        choice(LONG, "At three", "At four", "At five", "None of the above", value=10),
        kinds.NUMBER | {"text": "How fast does a stone speed up?"},
        kinds.question("price", "3.50", unit="$", text="What does a loaf cost?"),
        kinds.SLIDE | {"section": "Nature", "explanation": "Read each one twice."},
        kinds.SEVERAL | {"text": "Which are mammals?"},
        kinds.ORDER | {"text": "How does a moth grow?"},
        kinds.MATCH | {"text": "Whose young?"},
        choice("Whose flag is <this>?", "Teal Island", "Redland", "Bluemark", **flag),
        choice("Which instrument?", "Cello", "Flute", clue1="Strings", **clip),
        kinds.question("typed", "Claude Monet", "Oscar", text="Who painted lilies?", **flag)
        | {"section": "Words"},
        kinds.OPEN | {"text": "Why is the sky blue?"},
        kinds.POLL | {"text": "What shall we drink?"},
        kinds.question("stop", "Town", "Animal", "Food", text="Quick words"),
        kinds.question("hangman", "ice-cream van", text="It plays a tune"),
    ]
    quiz = Quiz.objects.create(owner=user, title="End of term")
    QuizQuestion.objects.bulk_create(
        QuizQuestion(quiz=quiz, position=at, **fields) for at, fields in enumerate(questions)
    )
    return quiz
