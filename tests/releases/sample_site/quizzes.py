"""A plain quiz, and a shared one with every kind of question."""

from tests.support.playing import get
from tests.tour import content
from tests.tour.touring import go, press, submit
from tests.views.quizzes.making import picture
from tests.views.sittings.kinds import question
from trivia.models import Quiz, QuizQuestion
from trivia.rules.kinds import KINDS
from trivia.services.media import pictures

CLOSEST = question("number", "10", switches=("closest wins",), text="Closest?", value=10)


def add(owner, title, questions):
    quiz = Quiz.objects.create(owner=owner.user, title=title)
    for position, fields in enumerate(questions, start=1):
        QuizQuestion.objects.create(quiz=quiz, position=position, **fields)
    return quiz


def add_plain(host):
    shown = {"picture": pictures.store(picture().read()), "picture_alt": "Picture 1"}
    questions = (
        {"text": f"Question {n}?", "correct": "Right", "wrong1": "Wrong", **extra}
        for n, extra in enumerate([shown, {}, {"clue1": "Clue 1"}], start=1)
    )
    return add(host, "Quiz 1", questions)


def add_full(host, colleague):
    """It also has formatted text, a picture, a clip, a folder, a link and a co-owner."""
    quiz = add(host, "Quiz 2", [*content.EVERY_KIND, CLOSEST])
    editor = get(host, quiz.get_absolute_url())
    submit(editor, **content.with_picture(), clip_start="1", clip_end="2", seconds=60)
    submit(go(editor, "folder/"), folder="Folder 1")
    press(go(editor, "share/"), "link", "on")
    submit(go(editor, "co-owners/"), name=colleague.user.username)
    assert {each.kind for each in quiz.questions.all()} == set(KINDS)
    assert quiz.questions.exclude(clip="").exists()
    return quiz
