"""The bank's categories, submitting a question, and practice."""

from typing import Literal

from django.http import HttpRequest
from ninja import Query, Router, Status
from pydantic import BaseModel

from trivia.api import errors
from trivia.api.access import TOKEN_OPTIONAL, caller, optional_caller, token
from trivia.api.base import Difficulty, Listed, Message, Text, Window, replies
from trivia.api.sources import Source, source_of
from trivia.arrival import arrival_time
from trivia.forms.games import CategoryForm
from trivia.forms.questions import SubmitQuestionForm
from trivia.rules import clues
from trivia.services import bank
from trivia.services.bank import practice, questions
from trivia.services.site import rate_limits

router = Router(tags=["Clue trivia: questions"])


class Category(BaseModel):
    name: str
    questions: int


class NewQuestion(BaseModel):
    question: Text
    correct: Text
    wrong1: Text
    wrong2: Text
    wrong3: Text
    clue1: Text
    clue2: Text
    category: Text | None = None
    difficulty: Difficulty | None = None


class CreatedQuestion(NewQuestion):
    urlsafe_key: str
    status: Literal["approved", "pending"]


class PracticeQuestion(BaseModel):
    urlsafe_key: str
    question: str
    choices: list[str]
    source: Source | None


class PracticeAnswer(BaseModel):
    answer: Text


class Verdict(Message):
    is_correct: bool
    source: Source | None


@router.get("categories", response=replies(Listed[Category]))
def get_categories(request: HttpRequest, window: Query[Window]) -> object:
    index = bank.index()
    counts = [(each.name, index.count(each, pictures=False)) for each in index.listed()]
    playable = [(name, count) for name, count in counts if count]
    return window.of(playable, lambda each: Category(name=each[0], questions=each[1]))


@router.post("question", auth=token, response=replies(CreatedQuestion, 401, 403, 429, status=201))
def create_question(request: HttpRequest, body: NewQuestion) -> Status:
    """A question from staff goes live at once. Anyone else's question waits for approval."""
    form = SubmitQuestionForm(data=body.model_dump())
    typed = errors.cleaned(form)
    if not caller(request).is_staff:
        network = rate_limits.network_of(request.META.get("REMOTE_ADDR", ""))
        rate_limits.CONTRIBUTIONS.consume(network, arrival_time(request))
    question = questions.submit(caller(request), form.question_as_typed())
    stored = {
        "category": question.category.name,
        "difficulty": question.difficulty,
        "urlsafe_key": practice.key_for(question.pk),
        "status": question.status,
    }
    return Status(201, typed | stored)


@router.get("question", response=replies(PracticeQuestion, 401, 404), openapi_extra=TOKEN_OPTIONAL)
def get_question(request: HttpRequest, category: str = "") -> object:
    """Returns a practice question. With a token, it is never from that user's unfinished games."""
    options = errors.cleaned(CategoryForm({"category": category}))
    exercise = practice.draw(optional_caller(request), pictures=False, **options)
    card = exercise.card
    return {
        "urlsafe_key": exercise.key,
        "question": card.text,
        "choices": card.choices,
        "source": source_of(card, is_revealed=False),
    }


@router.post(
    "question/{key}/answer", response=replies(Verdict, 401, 404), openapi_extra=TOKEN_OPTIONAL
)
def answer_question(request: HttpRequest, key: str, body: PracticeAnswer) -> Verdict:
    """Checks a practice answer, which earns no points. A question's key lasts an hour."""
    card = practice.find(optional_caller(request), key).card
    with errors.about("answer"):
        is_correct = clues.judge(card, 0, body.answer).is_correct
    message = f"{'Correct!' if is_correct else 'Wrong.'} The answer: {card.correct}."
    return Verdict(
        message=f"{message} {card.explanation}".strip(),
        is_correct=is_correct,
        source=source_of(card, is_revealed=True),
    )
