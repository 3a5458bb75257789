"""Writing and editing each kind of question, as a browser without JavaScript does."""

from dataclasses import dataclass

import pytest

from tests.support.playing import get, post
from tests.views.quizzes.making import new_quiz, picture, texts, typed
from trivia.models import Question, Quiz, QuizQuestion
from trivia.rules.kinds import KINDS
from trivia.rules.kinds.hangman import Hangman
from trivia.rules.kinds.match import Match
from trivia.rules.kinds.number import Number
from trivia.rules.kinds.order import Order
from trivia.rules.kinds.poll import Poll
from trivia.rules.kinds.price import Price
from trivia.rules.kinds.several import Several
from trivia.rules.kinds.slide import Slide
from trivia.rules.kinds.stop import Stop
from trivia.rules.kinds.typed import Typed

PAIRS = {"item1": "cow", "match1": "calf", "item3": "dog", "match3": "puppy"}
TICKED = {"choice1": "Owl", "choice2": "Bat", "right2": "on", "choice5": "Cat", "right5": "on"}
# What is typed, what is stored, and what the quiz's row says.
EXAMPLES = [
    (TICKED, Several(("Owl", "Bat", "Cat"), (1, 2)), "Owl Bat (right answer) Cat (right answer)"),
    (
        {"correct": " Monet \r\n\r\nClaude Monet", "forgives_typos": "on"},
        Typed(("Monet", "Claude Monet"), forgives_typos=True),
        "Monet (right answer) Claude Monet (right answer)",
    ),
    ({}, Typed(()), "You mark the answers."),
    (
        {"correct": "1,000", "tolerance": "± 2%", "unit": "m", "closest_wins": "on"},
        Number("1000", "20", "m", closest_wins=True),
        "1000 ± 20 m (right answer)",
    ),
    ({"correct": "Egg\nMoth"}, Order(("Egg", "Moth")), "Egg (right answer) Moth"),
    (
        PAIRS | {"wrong": "foal"},
        Match(("cow", "dog"), ("calf", "puppy", "foal"), (0, 1)),
        "cow → calf (right answer) dog → puppy (right answer) foal",
    ),
    ({"correct": "Tea\nBoth 1 and 3\nMilk"}, Poll(("Tea", "Both 1 and 3", "Milk")), "Milk ↑"),
    ({}, Slide(), "↑"),
    ({"correct": "3,5", "unit": "€"}, Price("3.5", "0.35", "€"), "3.5 € (right answer)"),
    ({"correct": "Animal\nPet", "unit": "m"}, Stop(("Animal", "Pet"), "M"), "Animal Pet ↑"),
    ({"correct": " Guinea  pig"}, Hangman("Guinea pig"), "Guinea pig (right answer)"),
]


def answers(kind, fields):
    return {f"{kind}-{name}": value for name, value in fields.items()}


def change_kind(page, kind, **fields):
    return page.press("Change kind", **page.fields | fields | {"kind": kind})


def add(editor, kind, fields):
    return change_kind(editor, kind).press("Add question", text="Which?", **answers(kind, fields))


def stored():
    return QuizQuestion.objects.get().as_kind()


@pytest.mark.parametrize(("fields", "question", "row"), EXAMPLES)
def test_each_kind_is_added_once_and_outlasts_an_edit(owner, fields, question, row):
    editor = new_quiz(owner)
    for _ in range(2):
        page = add(editor, question.name, fields)
    assert stored() == question
    assert row in page.text.partition("Add a question")[0].partition("Which?")[2]
    assert f'<span class="chip">{question.title}</span>' in page.html
    assert "names other choices" not in page
    assert page.fields["kind"] == question.name
    page.follow("Edit").press("Save", text="Edited?")
    assert (texts(), stored()) == (["Edited?"], question)


@pytest.mark.parametrize(
    ("kind", "fields", "field", "reason"),
    [
        ("several", {"choice1": "a", "choice2": "b"}, "right1", "Tick at least one"),
        ("several", TICKED | {"right3": "on"}, "choice3", "marked as right, but is empty"),
        ("several", TICKED | {"choice6": "Owl"}, "choice6", "repeats"),
        ("typed", {"exact": "on", "forgives_typos": "on"}, "forgives_typos", "cannot both"),
        ("typed", {"correct": "x" * 301, "exact": "on"}, "correct", "over 300"),
        ("number", {"unit": "m"}, "correct", "Give the number"),
        ("number", {"correct": "5 or 6", "tolerance": "1"}, "correct", "is not a number"),
        ("number", {"correct": "5", "tolerance": "-1"}, "tolerance", "cannot be negative"),
        ("number", {"correct": "5", "tolerance": "a bit"}, "tolerance", "is not a number"),
        ("number", {"correct": "5", "unit": "m" * 31}, "unit", "at most 30"),
        ("order", {"correct": "a\nb\na"}, "correct", "“a” is there twice"),
        ("match", PAIRS | {"item2": "cat"}, "match2", "Give this item its match"),
        ("match", PAIRS | {"match2": "kid"}, "item2", "Give this match its item"),
        ("match", PAIRS | {"item3": "cow"}, "item3", "repeats"),
        ("match", PAIRS | {"item1": "a ->"}, "item1", "Write →"),
        ("match", PAIRS | {"wrong": "calf"}, "wrong", "“calf” is there twice"),
        ("poll", {"correct": "Tea"}, "correct", "fewer than two"),
    ],
)
def test_an_error_stands_at_its_field_and_loses_nothing(owner, kind, fields, field, reason):
    page, sent = add(new_quiz(owner), kind, fields), answers(kind, fields)
    assert reason in page.html.partition(f'id="id_{kind}-{field}_error"')[2][:300]
    assert sent.items() <= page.fields.items()
    script = {"Accept": "application/json"}
    reply = owner.post(page.url, sent | {"kind": kind, "text": "Which?"}, headers=script)
    assert (list(reply.json()["errors"]), texts()) == ([f"{kind}-{field}"], [])


def test_a_form_without_a_kind_is_a_choice_and_an_unknown_kind_is_refused(owner):
    url = new_quiz(owner).url
    assert "essay is not one of" in post(owner, url, **typed(kind="essay"))
    post(owner, url, **typed())
    assert stored().name == "choice"


def test_an_old_form_with_other_answers_is_not_taken_for_a_repeat(owner):
    form = change_kind(new_quiz(owner), "typed")
    for answer in ("a", "a", "b"):
        form.press("Add question", text="Which?", **answers("typed", {"correct": answer}))
    assert len(texts()) == 2


def test_numbers_follow_the_pages_language(owner, settings):
    editor = change_kind(new_quiz(owner), "number")
    settings.TRIVIA_LANGUAGE = "de"
    typed_in = answers("number", {"correct": "1,234", "tolerance": "1.000"})
    editor.press("Add question", text="Which?", **typed_in)
    form = get(
        owner, f"{Quiz.objects.get().get_absolute_url()}questions/{QuizQuestion.objects.get().pk}/"
    )
    assert (stored(), form.fields["number-correct"]) == (Number("1.234", "1000"), "1,234")


def test_changing_the_kind_takes_the_answers_along_and_saves_nothing(owner):
    form = new_quiz(owner).press("Add question", **typed()).follow("Edit")
    several = form.press("Save", kind="several")
    assert "Not saved yet" in several
    assert stored().name == "choice"
    assert change_kind(several, "choice").fields["right"] == "2"
    several.press("Save", **{"several-choice1": "Corrected"})
    assert stored() == Several(("Corrected", "Right one"), (1,))


def test_answers_that_a_kind_leaves_out_go_only_when_the_author_says_so(owner):
    form = new_quiz(owner).press("Add question", **typed()).follow("Edit")
    told = change_kind(form, "typed").press("Save")
    assert "leaves them out: “Wrong one”." in told
    told.press("Save")
    assert stored().name == "choice"
    assert change_kind(told, "choice").fields["choice1"] == "Wrong one"
    told.press("Save", leaves_out="on")
    assert stored() == Typed(("Right one",))


def test_a_slide_has_no_value_or_clues(owner):
    form = change_kind(new_quiz(owner), "slide")
    sent = {"text": "Next", "value": "x", "clue1": "Hint"}
    assert "leaves them out: “Hint”." in form.press("Add question", **sent)
    form.press("Add question", **sent, leaves_out="on")
    assert list(QuizQuestion.objects.values_list("value", "clue1")) == [(5, "")]


def test_changing_the_kind_asks_for_the_picture_again(owner):
    assert "Choose the picture again" in change_kind(new_quiz(owner), "poll", picture=picture())


def test_a_tab_is_told_when_another_changed_only_the_answers(owner):
    form = add(new_quiz(owner), "typed", {"correct": "a"}).follow("Edit")
    for _ in range(2):
        assert "Another tab" not in form.press("Save", **{"typed-correct": "b\nc"})
    assert "changed this question to “Which?” (Typed answer: b / c)" in form.press("Save")
    assert stored() == Typed(("b", "c"))


def test_answers_sent_after_the_session_ended_are_shown_again(owner):
    form = change_kind(new_quiz(owner), "match")
    owner.logout()
    page = form.press("Add question", **answers("match", PAIRS))
    assert "Item 1: cow Match 1: calf Item 3: dog" in page


def test_only_a_choice_is_offered_to_the_bank(owner):
    url = add(new_quiz(owner), "typed", {"correct": "a"}).follow("Edit").link("Offer")
    for page in (get(owner, url), post(owner, url, difficulty="normal")):
        assert "The bank takes only questions with one right choice" in page
    assert not Question.objects.exists()


def test_a_bank_question_that_changed_its_kind_is_not_copied_again(owner, questions):
    bank = new_quiz(owner).follow("From the bank")
    form = bank.press("Add selected", question=questions[0].pk).follow("Edit")
    change_kind(form, "typed").press("Save", leaves_out="on")
    assert "in the quiz already" in bank.press("Add selected", question=questions[0].pk)
    assert stored().name == "typed"


@dataclass(frozen=True)
class Riddle(Typed):
    name = "riddle"
    title = "Riddle"


def test_a_new_kind_needs_no_form_or_template(owner, monkeypatch):
    monkeypatch.setitem(KINDS, Riddle.name, Riddle)
    editor = new_quiz(owner)
    refused = add(editor, "riddle", {"correct": "A map", "wrong": "A cat"})
    assert 'id="id_riddle-wrong_error"' in refused.html
    add(editor, "riddle", {"correct": "A map", "exact": "on"}).follow("Edit").press("Save")
    assert stored() == Riddle(("A map",), is_exact=True)
