"""Making fixed lists of questions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from trivia.models import Category, ListedQuestion, QuestionList, Quiz, User
from trivia.rules.errors import BadInput
from trivia.rules.questions import Card
from trivia.rules.rooms.pub_quiz import DRAWN_SECTION_LENGTH, even_shares
from trivia.services import bank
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


def from_bank(
    host: User, categories: Sequence[Category], difficulty: str, rounds: int, *, in_sections: bool
) -> tuple[QuestionList, int]:
    """Random questions for a room, and how many there are."""
    # The host's recent questions are avoided, so that regular players do not get them again.
    hosted = ListedQuestion.objects.filter(
        question_list__sitting__owner=host, question__isnull=False
    )
    recent = list(
        hosted.order_by("-pk").values_list("question_id", flat=True)[: bank.RECENT_QUESTIONS]
    )
    if in_sections:
        sections = _draw_sections(categories, difficulty, rounds, recent)
        ids = [each for section in sections for each in section]
    else:
        ids = bank.draw(None, rounds, categories, difficulty, avoid=recent)
    dealt = bank.deal_all(ids)
    if not dealt:
        raise BadInput(gettext_noop("There are no questions to play with those options."))
    question_list = QuestionList.objects.create()
    fill(question_list, dealt)
    if in_sections:
        _give_headings(question_list, [card.category for _id, card in dealt])
    return question_list, len(dealt)


def _draw_sections(
    chosen: Sequence[Category], difficulty: str, rounds: int, avoid: list[int]
) -> list[list[int]]:
    """A section for each chosen category, or else random ones of about five questions."""
    index = bank.index()
    drawn_from = {each.category_id for each in index.for_game(chosen, difficulty, rounds)}
    categories = [each for each in chosen or index.categories if each.pk in drawn_from]
    rng.shuffle(categories)
    if not chosen:
        # Small categories come last, because they would leave their sections short.
        categories.sort(key=lambda each: index.count(each, difficulty) < DRAWN_SECTION_LENGTH)
        categories = categories[: ceil(rounds / DRAWN_SECTION_LENGTH)]
    shares = zip(categories, even_shares(rounds, len(categories)), strict=True)
    return [
        bank.draw(None, count, each, difficulty, avoid=avoid) for each, count in shares if count
    ]


def _give_headings(question_list: QuestionList, categories: list[str]) -> None:
    for round, category in enumerate(categories, start=1):
        if round == 1 or category != categories[round - 2]:
            question_list.questions.filter(round=round).update(section=category)


def unused() -> QuerySet[QuestionList]:
    """The lists whose players and owners have all gone."""
    nothing = dict.fromkeys(["day", "original", "attempts", "games", "sitting"])
    return QuestionList.objects.filter(**nothing)
