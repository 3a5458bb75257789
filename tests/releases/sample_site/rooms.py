"""Rooms of every format: some played to the end, and some left open."""

import re

from django.test import Client

from tests.releases.sample_site import groups, quizzes
from tests.support.playing import get, post
from tests.tour import content
from tests.tour.answering import answer
from tests.tour.touring import go, press, submit
from tests.views.rooms.party.playing import ballot, vote, write_words
from tests.views.rooms.playing import pick
from trivia.models import Room


class Night:
    """A room, its host's screen and its phones."""

    def __init__(self, screen):
        self.screen, self.phones = screen, []

    @classmethod
    def of(cls, host, quiz, **options):
        options = {"quiz": quiz.key, "seconds": 30, "reading": 0} | options
        return cls(submit(get(host, "/host/"), **options))

    @property
    def room(self):
        return Room.objects.get(key=self.screen.url.split("/")[2])

    def seat(self, *nicknames):
        pin = self.room.pin
        self.phones += [post(Client(), "/join/", pin=pin, nickname=each) for each in nicknames]

    def seat_members(self, group, names):
        for name in names:
            browser = groups.own_page(group, name).client
            self.phones.append(post(browser, "/join/", pin=self.room.pin))

    def press(self, *buttons):
        for button in buttons:
            address = f"/host/{self.room.key}/"
            post(self.screen.client, address, button=button, step=self.room.step)

    def answer(self, clock):
        """The first phone tries to be right, and the others are more and more wrong."""
        for skill, phone in enumerate(self.phones):
            clock.shift(1)
            answer(phone.reload(), skill, self.room.round)

    def next_until(self, phase):
        while self.room.phase != phase:
            self.press("next")
            yield self.room


def play_every_kind(host, group, quiz, clock):
    night = Night.of(host, quiz, group=group.key, sells_clues="on", counts_values="on")
    night.seat_members(group, groups.MEMBERS[:2])
    night.seat("Visitor 1")
    night.press("enlarge-pictures")
    for room in night.next_until("ended"):
        if room.phase == "question":
            if room.round == 1:
                press(night.phones[0].reload(), "clue")
            night.answer(clock)
            night.press("reveal")


def play_in_teams(host, group, clock):
    """Its host reads French, and so its screens are in French."""
    quiz = quizzes.add(host, "Quiz 3", [content.ARABIC, content.NUMBER])
    night = Night.of(host, quiz, format="teams", team_count=2, group=group.key)
    night.seat_members(group, groups.MEMBERS[:3])
    go(night.screen, "remote/")
    for room in night.next_until("ended"):
        if room.phase == "question":
            night.answer(clock)


def play_pub_quiz(host, group, clock):
    """Two teams play their jokers and tie for first place. A third plays on paper."""
    night = Night.of(host, quizzes.add(host, "Quiz 4", content.PUB), format="pub", group=group.key)
    night.seat("Seat 1", "Seat 2")
    for phone, name in zip(night.phones, ("Team 1", "Team 2"), strict=True):
        post(phone.client, f"{phone.url}seat/", team_name=name)
    _add_paper_team(night, "Team 3")
    for room in night.next_until("ended"):
        if (room.phase, room.round) == ("section", 1):
            for phone in night.phones:
                press(phone.reload(), "joker")
        if room.phase == "question":
            for phone in night.phones:
                answer(phone.reload(), 0, room.round)
        if room.is_section_open and room.round in {3, room.rounds}:
            night.press("close")
        if (room.phase, room.round) == ("standings", room.rounds):
            break
    submit(go(night.screen, "tie-break/"), question="Tie-break?", answer="10")
    night.answer(clock)
    night.press("close", "next", "next", "end")
    teams = night.room.teams.order_by("pk")
    ties = {f"team_{team.pk}": name for team, name in zip(teams, groups.MEMBERS, strict=False)}
    submit(go(night.screen, "members/"), **ties)


def play_to_last_reveal(host, quiz):
    """It has a tie, a voided question and a removed player. Returns the page on each screen."""
    night = Night.of(host, quiz)
    names = [f"Phone {n}" for n in range(1, 6)]
    night.seat(*names)
    for picks, button in (("RRWWR", "reveal"), ("WRR-R", "void"), ("RR-WR", "reveal")):
        night.press("next")
        for phone, picked in zip(night.phones, picks, strict=True):
            if picked != "-":
                pick(phone, right=picked == "R")
        night.press(button)
    removed = night.room.seats.get(nickname=names.pop())
    press(go(night.screen, f"players/{removed.pk}/"), "remove")
    return {"Host 1": night.screen, **dict(zip(names, night.phones, strict=False))}


def open_party(host, clock):
    """A party that plays again, left at the vote on a round of Stop! Returns a voter's phone."""
    first = Night(press(get(host, "/party/"), "game", "price"))
    first.seat("Seat 1", "Seat 2", "Seat 3")
    first.press("next")
    clock.shift(4)
    first.answer(clock)
    first.press("reveal", "end")
    night = Night(press(get(host, "/party/"), "game", "stop", after=first.room.key))
    writer, voter = (get(phone.client, f"/rooms/{night.room.key}/") for phone in first.phones[:2])
    night.press("next")
    clock.shift(4)
    letter = re.search(r"<b>(\w)</b>", writer.reload().html)[1]
    write_words(writer, f"{letter}zzz", f"{letter}yyy")
    night.press("reveal")
    vote(voter, min(ballot(voter)), "yes")
    return voter


def open_pub_quiz(host, quiz):
    """Left at its first question, which a team has answered. Returns that team's phone."""
    night = Night.of(host, quiz, format="pub", no_jokers="on")
    night.seat("Seat 3")
    (phone,) = night.phones
    post(phone.client, f"{phone.url}seat/", team_name="Team 1")
    _add_paper_team(night, "Team 2")
    night.press("next", "next")
    pick(phone)
    return phone


def open_room(host, quiz):
    """Left at its first question, which one of two has answered."""
    night = Night.of(host, quiz)
    night.seat("Seat 1", "Seat 2")
    night.press("next")
    pick(night.phones[0])


def _add_paper_team(night, name):
    submit(go(night.screen, "teams/"), action="add", name=name)
    page = go(night.screen, f"teams/{night.room.teams.get(name=name).pk}/")
    page = press(page, "action", "paper", section_1=1)
    press(page, "action", "adjust", points=2, reason="Best name")
