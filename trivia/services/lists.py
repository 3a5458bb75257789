"""Making fixed lists of questions."""

from collections.abc import Iterable
from dataclasses import replace

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from trivia.models import ListedQuestion, QuestionList, Quiz
from trivia.rules.errors import BadInput
from trivia.rules.questions import Card
from trivia.services.chance import rng


def fill(question_list: QuestionList, questions: Iterable[tuple[int | None, Card]]) -> None:
    ListedQuestion.objects.bulk_create(
        ListedQuestion(
            question_list=question_list, round=round, question_id=question_id, shown=card.to_json()
        )
        for round, (question_id, card) in enumerate(questions, start=1)
    )


def of_quiz(quiz: Quiz, *, for_room: bool, with_clues: bool = True) -> tuple[QuestionList, int]:
    """A copy of the quiz as it is now, and its length. Only a room gets rounds that take moves."""
    question_list, heading = QuestionList.objects.create(), quiz.title
    listed: list[ListedQuestion] = []
    questions = list(quiz.questions.all())
    for question in questions:
        heading = question.section or heading
        card = question.deal(rng, heading)
        if for_room or not card.kind.takes_moves:
            listed.append(
                ListedQuestion(
                    question_list=question_list,
                    round=len(listed) + 1,
                    shown=(card if with_clues else replace(card, clues=())).to_json(),
                    seconds=question.seconds,
                    section=question.section,
                )
            )
    if not questions:
        raise BadInput(gettext_noop("This quiz has no questions yet."))
    if not listed:
        raise BadInput(gettext_noop("This quiz has only rounds that need a live room."))
    return question_list, len(ListedQuestion.objects.bulk_create(listed))


def unused() -> QuerySet[QuestionList]:
    """The lists whose players and owners have all gone."""
    nothing = dict.fromkeys(["day", "original", "attempts", "games", "sitting"])
    return QuestionList.objects.filter(**nothing)
