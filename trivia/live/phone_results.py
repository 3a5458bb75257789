"""A phone's verdict, points and place.

The figures differ from phone to phone, and a template for each would be slow.
"""

from functools import cached_property
from html import escape
from itertools import pairwise

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, npgettext

from trivia.live.screens import Screens
from trivia.question_html import given
from trivia.rules.kinds.stop import Stop
from trivia.rules.questions import outcome
from trivia.rules.rooms import Phase
from trivia.rules.rooms.teams import JOKER_FACTOR
from trivia.services.rooms.watching import Scored
from trivia.services.sittings.team_totals import TeamTotal
from trivia.services.sittings.totals import Total

Figure = tuple[object, str]


class PhoneResults:
    def __init__(self, screens: Screens) -> None:
        self.screens, self.room, self.card = screens, screens.room, screens.card
        self._teams: dict[int | None, TeamTotal] = {t.team.pk: t for t in screens.snapshot.teams}
        self._is_reveal = screens.phase == Phase.REVEAL
        # A pub quiz keeps the standings for the end of the section.
        self._shows_place = not (self._is_reveal and self.room.is_pub_quiz)
        self._ahead_lines: dict[int, str] = {}
        self._point_labels: dict[int, str] = {}

    def of(self, player: Total) -> str:
        answer, team = self.screens.snapshot.answer_of(player), self._teams.get(player.team_id)
        figures, ahead = self._points(answer, team), ""
        if self._shows_place and team:
            figures += [(team.points, self._labels["team"]), (team.place, self._labels["place"])]
            ahead = self._ahead(team.place, team.points)
        elif not self.room.has_teams:
            figures += [
                (player.points, self._labels["total"]),
                (player.place, self._labels["place"]),
            ]
            ahead = self._ahead(player.place, player.points)
        items = "".join(f"<li><b>{figure}</b> {label}</li>" for figure, label in figures)
        ladder = f'<ul class="ladder">{items}</ul>' if items else ""
        return SafeString(f"{self._verdict(player, answer)}{ladder}{ahead}{self._given(answer)}")

    def _verdict(self, player: Total, answer: Scored) -> str:
        if self.screens.phase == Phase.STANDINGS:
            return ""
        tied = self.room.tied_teams
        return self.screens.render_once(
            "phone/verdict",
            has_answered=answer.response is not None,
            outcome=self.card and outcome(self.card, answer.response, answer.credit),
            joined_later=player.first_round > self.room.round,
            is_watching=bool(tied) and player.team_id not in tied,
        )

    def _points(self, answer: Scored, team: TeamTotal | None) -> list[Figure]:
        context = self.screens.context
        if not (self._is_reveal and self.card and self.card.kind.is_scored) or self.room.tied_teams:
            return []
        points = 0 if context["is_void"] else answer.points
        if self.room.is_pub_quiz and team and team.team.joker == context["section"].number:
            return [(f"+{points * JOKER_FACTOR}", self._labels["joker"])]
        if points not in self._point_labels:
            label = npgettext("below a number", "point", "points", points)
            self._point_labels[points] = escape(label)
        return [(f"+{points}", self._point_labels[points])]

    def _given(self, answer: Scored) -> str:
        card = self.card
        if answer.response is None or card is None:
            return ""
        if self.room.is_pub_quiz:
            is_shown = self._is_reveal
        else:
            is_shown = (
                card.kind.is_typed or outcome(card, answer.response, answer.credit) == "partly"
            )
        if not is_shown or (self.room.runs_itself and not self._is_reveal):
            return ""
        if isinstance(card.kind, Stop):
            return self.screens.render("phone/words", picked=answer.response)
        own = '<p class="given mb-3">{} <b dir="auto">{}</b></p>'
        return format_html(own, self._labels["given"], given(card, answer.response))

    def _ahead(self, place: int, points: int) -> str:
        if place not in self._ahead_lines:
            line = ""
            if rival := self._just_ahead.get(place):
                name, gap = format_html("<bdi>{}</bdi>", rival[0]), rival[1] - points
                text = _("{name} is ahead of you on the tie-break.")
                if gap:
                    text = ngettext(
                        "{name} is ahead of you by {gap} point.",
                        "{name} is ahead of you by {gap} points.",
                        gap,
                    )
                line = f'<p class="just-ahead">{format_html(text, name=name, gap=gap)}</p>'
            self._ahead_lines[place] = line
        return self._ahead_lines[place]

    @cached_property
    def _just_ahead(self) -> dict[int, tuple[str, int]]:
        """For each place, the name and points of whoever is next above it."""
        snapshot = self.screens.snapshot
        if self.room.has_teams:
            rows = [(each.place, each.team.name, each.points) for each in snapshot.teams]
        else:
            rows = [(each.place, each.nickname, each.points) for each in snapshot.players]
        return {below[0]: above[1:] for above, below in pairwise(rows) if above[0] != below[0]}

    @cached_property
    def _labels(self) -> dict[str, str]:
        rivals = len(self._teams) if self.room.has_teams else self.screens.seated
        labels = {
            "joker": _("points, with the joker"),
            "total": _("in total"),
            "team": _("for the team"),
            # Translators: This stands below the player's place, such as a big "3".
            "place": _("place, of %d") % rivals,
            "given": _("Your team answered:") if self.room.is_pub_quiz else _("You answered:"),
        }
        return {name: SafeString(escape(label)) for name, label in labels.items()}
