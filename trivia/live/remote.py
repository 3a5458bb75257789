"""The host's second device, which shows what the audience must not see."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef

from trivia.live import big_screen, host_buttons, pub_warnings
from trivia.live.screens import Parts, Screens
from trivia.models import SeatAnswer
from trivia.rules.questions import Card
from trivia.rules.rooms import Phase
from trivia.services.rooms import watching
from trivia.services.sittings import distinct_answers, questions
from trivia.services.sittings.distinct_answers import DistinctAnswer

NAMES_SHOWN = 40
ANSWERS_SHOWN = 12


class ToMark(NamedTuple):
    round: int
    number: int
    card: Card
    # Each answer that is not right by itself, and whether it is a near miss.
    answers: list[tuple[DistinctAnswer, bool]]
    more: int


def parts(screens: Screens) -> Parts:
    warning = screens.room.is_pub_quiz and pub_warnings.before_next(screens)
    return {
        "clock": screens.clock,
        "tally": big_screen.tally(screens),
        "stage": screens.render("remote/stage", warning=warning, **big_screen.on_stage(screens)),
        "waiting": screens.render("remote/waiting", **_waiting(screens)),
        "marking": screens.render("remote/marking", to_mark=_to_mark(screens)),
        "next": screens.render("remote/next", **_coming(screens)),
        "controls": host_buttons.of(screens),
    }


def _waiting(screens: Screens) -> dict[str, object]:
    """Who has not answered. Each pub team comes with the numbers of the questions that it lacks."""
    room = screens.room
    if room.is_section_open:
        missing = _teams_missing(screens)
        return {"waiting": missing[:NAMES_SHOWN], "more": len(missing[NAMES_SHOWN:])}
    if screens.phase != Phase.QUESTION:
        return {}
    answered = SeatAnswer.objects.filter(seat=OuterRef("pk"), round=room.round, is_unfinished=False)
    silent = room.seats.present().filter(~Exists(answered)).order_by("nickname_key")
    names = [(name, ()) for name in silent.values_list("nickname", flat=True)[:NAMES_SHOWN]]
    more = screens.seated - screens.answered - NAMES_SHOWN
    return {"waiting": names, "more": max(more, 0)}


def _teams_missing(screens: Screens) -> list[tuple[str, list[int]]]:
    room = screens.room
    rounds = questions.answered_rounds(room, screens.context["section"])
    asked = [(number, r) for number, r in enumerate(rounds, start=1) if r <= room.last_asked]
    team_ids = big_screen.teams_on_phones(screens)
    given = watching.team_responses(room, team_ids)
    missing = {pk: [number for number, r in asked if (pk, r) not in given] for pk in team_ids}
    return [(screens.teams[pk].name, numbers) for pk, numbers in missing.items() if numbers]


def _to_mark(screens: Screens) -> list[ToMark]:
    """Only closed questions are listed, because new answers would move the buttons."""
    room, found = screens.room, []
    if screens.phase not in {Phase.MARKING, Phase.REVEAL}:
        return []
    for round in screens.rounds_to_mark:
        if screens.phase == Phase.MARKING or round == room.round:
            question = questions.question_of(room.key, round)
            answers = distinct_answers.to_mark(room, question)
            doubtful = [each for each in answers if not each[0].own_credit][:ANSWERS_SHOWN]
            more = len(answers) - len(doubtful)
            number = questions.number_in_section(room, round) if room.is_pub_quiz else round
            found.append(ToMark(round, number, question.card, doubtful, more))
    return found


def _coming(screens: Screens) -> dict[str, object]:
    room = screens.room
    round = room.round + (screens.phase != Phase.SECTION)
    if room.is_pub_quiz and screens.phase in {Phase.MARKING, Phase.REVEAL}:
        round = questions.next_to_reveal(room) or screens.context["section"].last + 1
    if round > room.rounds or screens.phase == Phase.ENDED:
        return {"card": None}
    question = questions.question_of(room.key, round)
    return {"card": question.card, "heading_text": question.section if round > room.round else ""}
