"""What all the screens of a live room share at one moment.

A screen is made of HTML parts, by name. A page loads with its parts, and the stream and polling
send the same ones. What a whole room sees alike is rendered once.
"""

from datetime import datetime
from functools import cached_property
from typing import Any

from django.conf import settings
from django.core import signing
from django.template.loader import render_to_string

from trivia.live import charts
from trivia.live.reveals import Reveal
from trivia.models import Team
from trivia.rules.clocks import Clock
from trivia.rules.kinds.base import Bar
from trivia.rules.questions import DEFAULT_VALUE, Card
from trivia.rules.rooms import Phase
from trivia.rules.stop.together import SECONDS_AFTER_CALL
from trivia.services.rooms.teams import scoring
from trivia.services.rooms.watching import State
from trivia.services.sittings import questions

Parts = dict[str, str]

_host_signer = signing.Signer(salt="trivia.rooms.host", sep=".")
_remote_signer = signing.Signer(salt="trivia.rooms.remote", sep=".")


def host_pass(key: str) -> str:
    """A signature that proves a viewer is the host, because the stream reads no session."""
    return _host_signer.signature(key)


def remote_pass(key: str) -> str:
    """The remote shows the answers, so the big screen's pass does not open it."""
    return _remote_signer.signature(key)


class Screens:
    def __init__(self, state: State, now: datetime) -> None:
        self.snapshot, self.seated, self.answered, self.revision = state
        self.room, self.now = self.snapshot.room, now
        self.phase = Phase(self.room.phase)
        self._rendered: dict[object, str] = {}

    def message(self, parts: Parts | None) -> dict[str, Any]:
        """What the page's script receives. `parts` is None if the viewer has lost their seat."""
        return {
            "version": self.room.version,
            "revision": self.revision,
            "phase": self.room.phase,
            "step": self.room.step,
            "seated": self.seated,
            "remote": self.room.has_remote,
            "parts": parts,
        }

    @property
    def stage(self) -> str:
        """The name of this phase's templates."""
        if self.phase == Phase.INTERVAL:
            return "slide"
        return "question" if self.phase.is_asking else self.phase

    @cached_property
    def card(self) -> Card | None:
        return self.snapshot.question.card if self.snapshot.question else None

    @cached_property
    def teams(self) -> dict[int | None, Any]:
        """The teams as they are now, by id, in the order of their names."""
        if not self.room.has_teams:
            return {}
        present: Any = Team.objects.present().filter(sitting=self.room.pk).order_by("name_key")
        fields = ("id", "name", "code", "joker", "revision", "is_added_by_host")
        rows = present.values_list(*fields, named=True)
        return {team.id: team for team in rows}

    @cached_property
    def rounds_to_mark(self) -> list[int]:
        """The typed questions that have been asked: the present one, or those of a pub section."""
        room = self.room
        if not room.is_pub_quiz:
            # A party's host plays too, so they must not see the answers early.
            phases = {Phase.REVEAL} if room.party else {Phase.QUESTION, Phase.REVEAL}
            rounds = [room.round] if self.phase in phases else []
        else:
            in_section = questions.answered_rounds(room, questions.current_section(room))
            rounds = [each for each in in_section if each <= min(room.last_asked, room.rounds)]
        return [each for each in rounds if questions.card_of(room.key, each).kind.is_typed]

    @cached_property
    def clock(self) -> str:
        window = self.room.timer
        if window is None:
            return ""
        elapsed, length = window.elapsed(self.now.timestamp()), window.length
        clock = None
        if self.phase == Phase.READING:
            clock = Clock(self.room.reading, max(-elapsed, 0))
        elif length:
            total = SECONDS_AFTER_CALL if window.called_by else length
            clock = Clock(total, min(max(length - elapsed, 0), total))
        callers = (each for each in self.snapshot.players if each.seat_id == window.called_by)
        return self.render(
            "parts/clock", clock=clock, caller=window.called_by and next(callers, None)
        )

    @cached_property
    def context(self) -> dict[str, Any]:
        room, card, question = self.room, self.card, self.snapshot.question
        most_points = None
        if card and room.counts_values and card.kind.is_scored and card.value != DEFAULT_VALUE:
            most_points = room.points_for(card)
        context = {
            "room": room,
            "members_only": settings.TRIVIA_ACCESS == "members",
            "seated": self.seated,
            "card": card,
            "most_points": most_points,
            "heading_text": question.section if question else "",
            "is_void": room.round in room.void_rounds,
            "bars": self._bars,
            "reveal": Reveal(self.snapshot, card) if card else None,
        }
        if room.is_pub_quiz:
            section = questions.current_section(room)
            context |= {
                "section": section,
                "sections": questions.sections(room),
                "later_sections": questions.sections(room)[section.number :],
                "heading_text": section.title,
                "number": questions.number_in_section(room, room.round),
                "section_length": len(questions.answered_rounds(room, section)),
                "offers_jokers": scoring.offers_jokers(room),
            }
        return context

    def _bars(self) -> list[Bar]:
        """The chart of the answers. A template calls this only if it draws the chart."""
        return charts.bars(self.snapshot, self.card) if self.card else []

    def render_once(self, template: str, **context: object) -> str:
        key = repr((template, context))
        if key not in self._rendered:
            self._rendered[key] = self.render(template, **context)
        return self._rendered[key]

    def render(self, template: str, **context: object) -> str:
        return render_to_string(f"rooms/{template}.html", self.context | context)
