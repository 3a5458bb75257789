"""Opening a room: its questions and its PIN."""

import secrets
from collections.abc import Sequence
from datetime import datetime
from math import ceil
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from trivia.models import Category, ListedQuestion, QuestionList, Quiz, Room, User
from trivia.rules.errors import BadInput
from trivia.rules.pub_quiz import DRAWN_SECTION_LENGTH, even_shares
from trivia.rules.quizzes import MAX_TITLE
from trivia.rules.rooms import PIN_DIGITS, Format
from trivia.services import bank, games, lists
from trivia.services.chance import rng
from trivia.services.rooms import teams
from trivia.services.site import idempotency
from trivia.services.sittings import quotas


@transaction.atomic
def create(
    host: User,
    now: datetime,
    *,
    quiz: Quiz | None,
    categories: Sequence[Category],
    difficulty: str,
    rounds: int,
    team_count: int | None = None,
    idempotency_key: str = "",
    **options: Any,
) -> Room:
    """Open a room with the questions of `quiz`, or with random bank questions if it is None."""
    games.lock_player(host)
    key = idempotency.row_key(
        host,
        idempotency_key,
        "room",
        quiz,
        list(categories),
        difficulty,
        rounds,
        team_count,
        options,
    )
    if sent_before := Room.objects.filter(key=key).first():
        return sent_before
    quotas.check_can_open(host, now)
    if quiz:
        question_list, rounds = lists.of_quiz(quiz)
    else:
        is_pub_quiz = options.get("format") == Format.PUB
        question_list, rounds = _draw(host, categories, difficulty, rounds, is_pub_quiz)
    title = quiz.title if quiz else ", ".join(map(str, categories)) or _("General knowledge")
    room = Room(
        key=key, kind="rooms", owner=host, title=title[:MAX_TITLE], touched_at=now, **options
    )
    room.question_list, room.rounds = question_list, rounds
    listed = question_list.questions.all() if quiz else ()
    room.contest_rounds = [each.round for each in listed if each.card.kind.is_contest]
    room.save()
    _assign_pin(room)
    quotas.count_copy(room, now)
    if team_count:
        teams.deal(room, team_count, now)
    return room


def _draw(
    host: User, categories: Sequence[Category], difficulty: str, rounds: int, in_sections: bool
) -> tuple[QuestionList, int]:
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
    dealt = [(each, card) for each in ids if (card := bank.deal(each))]
    if not dealt:
        raise BadInput(gettext_noop("There are no questions to play with those options."))
    question_list = QuestionList.objects.create()
    lists.fill(question_list, dealt)
    if in_sections:
        _give_headings(question_list, [card.category for _id, card in dealt])
    return question_list, len(dealt)


def _draw_sections(
    chosen: Sequence[Category], difficulty: str, rounds: int, avoid: list[int]
) -> list[list[int]]:
    """A section for each chosen category, or else random ones of about five questions."""
    index = bank.index()
    categories = [each for each in chosen or index.categories if index.count(each, difficulty)]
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


def _assign_pin(room: Room) -> None:
    lowest = 10 ** (PIN_DIGITS - 1)
    while True:
        room.pin = str(lowest + secrets.randbelow(9 * lowest))
        try:
            with transaction.atomic():
                room.save(update_fields=["pin"])
        except IntegrityError:
            continue
        return
