"""A phone's question or reveal, with what its own player has done: an answer, moves or votes."""

from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from trivia import question_html
from trivia.live import standings
from trivia.live.screens import Parts, Screens
from trivia.models import Ballot
from trivia.rules import clues
from trivia.rules.kinds.base import Posted
from trivia.rules.questions import Card
from trivia.rules.rooms import Phase
from trivia.services.rooms import watching
from trivia.services.rooms.watching import Progress
from trivia.services.sittings import questions


class Asked(NamedTuple):
    """A ballot without its seat, so that phones with the same words share one rendering."""

    digest: str
    category: str
    word: str
    is_accepted: bool | None


class OwnPlay:
    def __init__(self, screens: Screens, seat_ids: Collection[int], draft: Posted) -> None:
        self.screens, self.room, self.seat_ids, self.draft = screens, screens.room, seat_ids, draft

    def of(self, seat_id: int) -> Parts:
        if self.screens.phase == Phase.VOTING:
            own_ballots = self._ballots.get(seat_id, ())
            ballots = [Asked(b.digest, b.category, b.word, b.is_accepted) for b in own_ballots]
            return {"stage": "", "forms": self.screens.render_once("phone/ballot", ballots=ballots)}
        own = self._progress.get(seat_id)
        return self._question(own) if own else self._untouched

    def _question(self, own: Progress) -> Parts:
        screens, card = self.screens, self._card
        if card.kind.takes_moves:
            return {"stage": "", "forms": screens.render_once("phone/moves", picked=own.response)}
        stage = screens.render_once(
            "phone/question",
            picked=own.response,
            is_locked=own.response is not None or self.room.is_paused,
            struck=clues.struck_out(card, own.clues_used),
            draft=self.draft,
        )
        has_clues = self.room.sells_clues and card.clues and own.response is None
        return {"stage": stage, "forms": self._clue_forms[own.clues_used] if has_clues else ""}

    @cached_property
    def _untouched(self) -> Parts:
        screens = self.screens
        if screens.phase == Phase.QUESTION:
            return self._question(Progress())
        context = {}
        lists_teams = self.room.has_teams and screens.phase in {Phase.STANDINGS, Phase.ENDED}
        # A room that runs itself may have no big screen to show the standings.
        if lists_teams or (self.room.runs_itself and screens.phase.shows_points):
            context = standings.of(screens.snapshot, shows_everyone=False)._asdict()
        return {"stage": screens.render(f"phone/{screens.stage}", **context), "forms": ""}

    @cached_property
    def _clue_forms(self) -> list[str]:
        """The form of a player who has bought no clue, one clue, and so on."""
        card = self._card
        return [
            self.screens.render(
                "phone/clues",
                clues=question_html.clues(card, used),
                next_clue=used + 1 if used < len(card.clues) else None,
                worth=clues.points_in_race(self.room.points_for(card), used),
                worth_after=clues.points_in_race(self.room.points_for(card), used + 1),
            )
            for used in range(len(card.clues) + 1)
        ]

    @cached_property
    def _card(self) -> Card:
        return questions.card_of(self.room.key, self.room.round)

    @cached_property
    def _progress(self) -> dict[int, Progress]:
        if self.screens.phase != Phase.QUESTION:
            return {}
        # Unfinished answers are not counted, so only a plain question can be known to have none.
        if not (self.screens.answered or self.room.sells_clues or self._card.kind.takes_moves):
            return {}
        return watching.progress(self.screens.snapshot, self.seat_ids)

    @cached_property
    def _ballots(self) -> dict[int, list[Ballot]]:
        return watching.ballots(self.room, self.seat_ids)
