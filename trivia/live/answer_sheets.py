"""A pub team's answer sheet: the questions of the section so far, with the team's answers.

Its pieces have keys, so that a page can redraw one without disturbing what is typed in another.
"""

from collections.abc import Collection
from html import escape
from typing import Any

from django.utils.safestring import SafeString

from trivia.live.screens import Screens
from trivia.rules.kinds.base import Posted, Response
from trivia.services.rooms import watching
from trivia.services.sittings import questions

# The frame is rendered once, and each team's own pieces are put in these comments' places.
QUESTIONS, FIELDS, GIVEN, CODE = "<!--questions-->", "<!--fields-->", "<!--given-->", "<!--code-->"


class AnswerSheets:
    def __init__(self, screens: Screens, team_ids: Collection[int], draft: Posted) -> None:
        self.screens, self.draft = screens, draft
        room, self._section = screens.room, screens.context["section"]
        self._rounds = range(self._section.first, room.last_asked + 1)
        self._responses = watching.team_responses(room, team_ids)
        self._pieces: dict[tuple[str, int, str], str] = {}

    def of(self, team: Any) -> str:
        rows = [self._question(r, self._responses.get((team.id, r))) for r in self._rounds]
        is_doubled = team.joker == self._section.number
        frame = self.screens.render_once("answer_sheet/frame", is_doubled=is_doubled)
        return SafeString(frame.replace(CODE, escape(team.code)).replace(QUESTIONS, "".join(rows)))

    def _question(self, round: int, response: Response) -> str:
        kind = questions.card_of(self.screens.room.key, round).kind
        response = kind.unscored(response)
        # A pressed choice and the moves so far are drawn. Any other kind's fields stay as they are.
        picked = response if kind.is_answered_by_one_press or kind.takes_moves else None
        fields = self._piece("answer_sheet/fields", round, picked)
        frame = self._piece("answer_sheet/question", round, None).replace(FIELDS, fields)
        return frame.replace(GIVEN, self._piece("answer_sheet/given", round, response))

    def _piece(self, template: str, round: int, response: Response) -> str:
        key = (template, round, repr(response))
        if key not in self._pieces:
            self._pieces[key] = self.screens.render(
                template,
                card=questions.card_of(self.screens.room.key, round),
                round=round,
                number=questions.number_in_section(self.screens.room, round),
                ids=f"-{round}",
                picked=response,
                is_locked=False,
                draft=self.draft if self.draft.get("round") == [str(round)] else {},
            )
        return self._pieces[key]
