"""What players' phones show. A thousand are drawn at once, so little is rendered for each."""

from collections.abc import Collection
from functools import cached_property
from html import escape
from typing import Any

from django.utils.safestring import SafeString

from trivia.avatar_html import avatar
from trivia.live import big_screen, host_buttons, lobby
from trivia.live.answer_sheets import AnswerSheets
from trivia.live.own_play import OwnPlay
from trivia.live.phone_results import PhoneResults
from trivia.live.screens import Parts, Screens
from trivia.rules.kinds.base import Posted
from trivia.rules.rooms import Phase
from trivia.services.rooms import watching

TEAMMATES_SHOWN = 12
# The lobby is rendered once, and each phone's avatar is put in this comment's place.
AVATAR = "<!--avatar-->"


class Phones:
    def __init__(
        self, screens: Screens, devices: Collection[str], draft: Posted | None = None
    ) -> None:
        """`draft` is a form that was refused, to fill it in with."""
        self.screens, self.room, self.draft = screens, screens.room, draft or {}
        self.players = watching.players_at(screens.snapshot, devices)
        self._results = PhoneResults(screens) if screens.phase.shows_points else None
        self._has_teams, self._is_pub_quiz = self.room.has_teams, self.room.is_pub_quiz
        self._in_lobby = screens.phase == Phase.LOBBY
        self._team_forms: dict[int, str] = {}

    def team_id(self, device: str) -> int | None:
        player = self.players[device]
        return player and player.team_id

    def parts(self, device: str) -> Parts | None:
        """None means that the device has no seat."""
        if (player := self.players[device]) is None:
            return None
        screens, look = self.screens, avatar(*player.avatar)
        team = self._teams.get(player.team_id) if self._has_teams else None
        name = f"{look}<bdi>{escape(player.nickname)}</bdi>"
        parts = {"name": SafeString(name), "clock": screens.clock, "result": "", "stage": ""}
        if player.is_host:
            parts["host"] = host_buttons.on_phone(screens)
        if self._has_teams:
            parts["team"] = SafeString(escape(team.name if team else self.room.title))
            if team is None and screens.phase != Phase.ENDED:
                return parts | {"clock": "", "forms": self._team_chooser}
        if self._in_lobby:
            forms = self._forms_of(team) if team else screens.render_once("phone/lobby")
            return parts | {"forms": SafeString(forms.replace(AVATAR, look))}
        if self._results:
            parts["result"] = self._results.of(player)
        if self._is_pub_quiz and team and not self._results and screens.phase != Phase.INTERVAL:
            return parts | {"forms": self._forms_of(team)}
        return parts | self._own_play.of(player.seat_id)

    def is_host(self, device: str) -> bool:
        player = self.players[device]
        return player is not None and player.is_host

    @cached_property
    def _own_play(self) -> OwnPlay:
        seat_ids = [player.seat_id for player in self.players.values() if player]
        return OwnPlay(self.screens, seat_ids, self.draft)

    @cached_property
    def _team_chooser(self) -> str:
        needs_code = self._is_pub_quiz and not self._in_lobby
        buttons = "" if needs_code else lobby.team_buttons(self.screens)
        context = {"team_buttons": buttons, "needs_code": needs_code, "draft": self.draft}
        return self.screens.render("phone/team_chooser", **context)

    def _forms_of(self, team: Any) -> str:
        """What all of a team's phones show alike."""
        if team.id not in self._team_forms:
            self._team_forms[team.id] = self._render_forms(team)
        return self._team_forms[team.id]

    def _render_forms(self, team: Any) -> str:
        screens = self.screens
        if self._in_lobby:
            mates = watching.nicknames_in(team.id)
            shown = {"teammates": mates[:TEAMMATES_SHOWN], "more": len(mates[TEAMMATES_SHOWN:])}
            return screens.render("phone/lobby", team=team, **shown)
        if screens.phase == Phase.SECTION:
            return screens.render("phone/joker", team=team)
        if self.room.tied_teams and team.id not in self.room.tied_teams:
            return screens.render_once("phone/tie_break", tied=big_screen.tied_names(screens))
        return self._sheets.of(team)

    @cached_property
    def _team_ids(self) -> set[int]:
        return {each.team_id for each in self.players.values() if each and each.team_id}

    @cached_property
    def _teams(self) -> dict[int | None, Any]:
        # A phone's own page needs only its own team, which is much quicker to read than all.
        if len(self._team_ids) > 1:
            return self.screens.teams
        return {pk: watching.team(pk) for pk in self._team_ids}

    @cached_property
    def _sheets(self) -> AnswerSheets:
        return AnswerSheets(self.screens, self._team_ids, self.draft)
