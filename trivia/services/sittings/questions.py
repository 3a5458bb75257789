"""A room's questions, sections and language. Only tie-breaks change, so the rest is cached."""

from functools import lru_cache
from typing import Any, cast

from django.db.models import F
from django.utils.translation import gettext_noop

from trivia.models import ListedQuestion, Room
from trivia.models.prepared import Param, Prepared
from trivia.rules.errors import NotFound
from trivia.rules.questions import Card
from trivia.rules.rooms import pub_quiz
from trivia.rules.rooms.pub_quiz import Section

_listed: Prepared[Any] = Prepared(
    lambda: ListedQuestion.objects.filter(
        question_list__sitting__key=Param("key"), round=Param("round")
    ).annotate(last_quiz_round=F("question_list__sitting__rounds"))
)


def card_of(key: str, round: int) -> Card:
    return question_of(key, round).card


def question_of(key: str, round: int) -> ListedQuestion:
    cached = _read_once(key, round)
    # Restoring a backup can take a tie-break away, and the next one then has the same round.
    return cast(ListedQuestion, _read(key, round) if round > cached.last_quiz_round else cached)


def _read(key: str, round: int) -> Any:
    if question := _listed.first(key=key, round=round):
        return question
    raise NotFound(gettext_noop("There is no such room."))


_read_once = lru_cache(maxsize=1024)(_read)


@lru_cache(maxsize=1024)
def language_of(key: str) -> str:
    language = Room.objects.filter(key=key).values_list("language", flat=True).first()
    if language is None:
        raise NotFound(gettext_noop("There is no such room."))
    return language


def sections(room: Room) -> list[Section]:
    """Only a pub quiz is scored by sections. Any other room has one."""
    if not room.is_pub_quiz:
        return [Section(1, room.title, 1, room.rounds)]
    return _sections_and_scored_rounds(room.key, room.title, room.rounds)[0]


def section_of(room: Room, round: int) -> Section:
    return pub_quiz.section_at(sections(room), round)


def current_section(room: Room) -> Section:
    return section_of(room, room.round)


def scored_rounds(room: Room, last_round: int) -> list[int]:
    """The rounds up to that one in which an answer can be right."""
    scored = _sections_and_scored_rounds(room.key, room.title, room.rounds)[1]
    return [round for round in scored if round <= last_round and round not in room.void_rounds]


def answered_rounds(room: Room, section: Section) -> list[int]:
    """The section's questions, which a pub quiz numbers from 1. Its slides are left out."""
    return [
        round for round in section.rounds if round and card_of(room.key, round).kind.is_answered
    ]


def next_to_reveal(room: Room) -> int | None:
    """The first question of the present section whose answer is still hidden."""
    rounds = answered_rounds(room, current_section(room))
    return next((round for round in rounds if round > room.rounds_counted), None)


def number_in_section(room: Room, round: int) -> int:
    return sum(each <= round for each in answered_rounds(room, section_of(room, round)))


def most_points(room: Room, section: Section) -> int:
    cards = (card_of(room.key, round) for round in section.rounds if round not in room.void_rounds)
    return sum(card.value for card in cards if card.kind.is_scored)


@lru_cache(maxsize=256)
def _sections_and_scored_rounds(
    key: str, title: str, rounds: int
) -> tuple[list[Section], list[int]]:
    listed = ListedQuestion.objects.filter(question_list__sitting__key=key, round__lte=rounds)
    rows = [(each.round, each.section, each.card.kind) for each in listed.order_by("round")]
    headings = [(heading, kind.is_answered) for _round, heading, kind in rows]
    scored = [round for round, _heading, kind in rows if kind.is_scored]
    return pub_quiz.sections_of(title, headings), scored
