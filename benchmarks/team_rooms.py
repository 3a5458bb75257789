"""Hosting a Teams room and a pub quiz, whose phones are dealt into teams as they join."""

import html
import re
from collections import defaultdict
from contextlib import ExitStack

from benchmarks.harness.client import Browser
from benchmarks.harness.results import Failure
from benchmarks.harness.screens import Screen
from benchmarks.hosting import Room, is_in_report
from trivia.rules.rooms.teams import MAX_TEAMS

TEAM_SIZE = 10
GIVEN = re.compile(r'<p class="given">[^<]*<b dir="auto">(.*?)</b></p>')
NEXT_IS_DISABLED = re.compile(r'id="next"[^>]* disabled')


def team_count(players: int) -> int:
    return min(max(players // TEAM_SIZE, 2), MAX_TEAMS)


class TeamsRoom(Room):
    TOTAL = "for the team"
    FORMAT = "teams"

    def __init__(self, host: Screen, streams: ExitStack) -> None:
        super().__init__(host, streams)
        # This maps each team's name to its players' nicknames.
        self.teams: dict[str, list[str]] = defaultdict(list)

    @classmethod
    def options(cls, players: int) -> dict[str, str | int]:
        return {"format": cls.FORMAT, "team_count": team_count(players)}

    async def fill(self, phones: list[Browser]) -> float:
        seconds = await super().fill(phones)
        for nickname, phone in self.phones.items():
            self.teams[html.unescape(phone.parts["team"])].append(nickname)
        sizes = sorted(map(len, self.teams.values()))
        if len(sizes) != min(team_count(len(phones)), len(phones)) or sizes[-1] > sizes[0] + 1:
            raise Failure(f"The phones were dealt into teams of {sizes}.")
        return seconds


class PubQuiz(TeamsRoom):
    FORMAT = "pub"

    def __init__(self, host: Screen, streams: ExitStack) -> None:
        super().__init__(host, streams)
        # This maps each team's name to the answer that stood after each question's burst.
        self._stood: dict[str, list[str]] = defaultdict(list)
        self._revealed = 0

    @property
    def answers_due(self) -> int:
        return self.round * len(self.teams)

    async def ask(self) -> list[float]:
        """Whatever comes between two sections is played first, and is not timed."""
        await self._finish_question()
        if self._revealed == self.round:
            await self._press("next", f"{self.round + 1}-section")
            await self._expect_everywhere("heading-screen", "forms")
        return await super().ask()

    async def answer(self) -> float:
        # Teammates give different answers, so that they contend for their team's one.
        places = {name: at for names in self.teams.values() for at, name in enumerate(names)}
        forms = (_form(parts["forms"], self.round) for parts in self._asked)
        seconds = await self._burst(zip(forms, map(places.__getitem__, self.phones), strict=True))
        for team, (nickname, *_others) in self.teams.items():
            phone = self.phones[nickname]
            page = await phone.browser.get(phone.page.path)
            self._stood[team].append(_given(page.text, self.round))
        await self._expect_stored_answers()
        return seconds

    async def end(self) -> int:
        await self._finish_question()
        return await super().end()

    async def _finish_question(self) -> None:
        """After a section's last question, close the section and go on to its standings."""
        if not self.round:
            return
        # A phone could have matched in passing, and then been sent an older answer.
        await self._expect_stored_answers()
        await self.host.reaches(self._step)
        if not NEXT_IS_DISABLED.search(self.host.parts["controls"]):
            return
        await self._press("close", f"{self.round}-marking")
        await self._expect_everywhere("Pens down!", "forms")
        while self._revealed < self.round:
            self._revealed += 1
            await self._press("next", f"{self._revealed}-reveal")
            await self._expect_everywhere("points")
        await self._press("next", f"{self.round}-standings")
        await self._expect_everywhere(self.TOTAL)

    async def _expect_stored_answers(self) -> None:
        for team, nicknames in self.teams.items():
            for nickname in nicknames:
                await self._expect_on_sheet(self.phones[nickname], self._stood[team][-1])

    async def _expect_on_sheet(self, phone: Screen, text: str) -> None:
        await phone.until(
            lambda: _given(phone.parts["forms"], self.round) == text,
            f"show its team's answer to question {self.round}, {text!r},",
        )

    def _kept(self, rows: dict[str, list[str]]) -> int:
        kept = 0
        for team, nicknames in self.teams.items():
            for at, cell in enumerate(rows.get(team, [])[: self.round]):
                if not any(is_in_report(self.sent[name][at], cell) for name in nicknames):
                    continue
                if not is_in_report(shown := self._stood[team][at], cell):
                    raise Failure(f"{team} was shown {shown!r}, but the report has {cell!r}.")
                kept += 1
        return kept


def _form(sheet: str, round: int) -> str:
    """That question's part of an answer sheet."""
    return sheet.partition(f'id="question-{round}"')[2].partition("</form>")[0]


def _given(sheet: str, round: int) -> str:
    found = GIVEN.search(_form(sheet, round))
    return html.unescape(found[1]) if found else ""
