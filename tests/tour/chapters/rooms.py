"""Rooms of each format through all their phases, on the projector, the remote and a phone."""

from tests.support.playing import get, post
from tests.tour import content
from tests.tour.answering import answer
from tests.tour.touring import follow, go, press, submit
from tests.views.groups.making import make_group
from trivia.models import Room


class Night:
    """A room and its screens. The first phone's player tries to be right."""

    def __init__(self, tour, name, screen):
        self.tour, self.name, self.screen, self.phones = tour, name, screen, []

    @property
    def room(self):
        return Room.objects.get(key=self.screen.url.split("/")[2])

    def seat(self, names):
        for name in names:
            self.phones.append(
                post(self.tour.visitor(), "/join/", pin=self.room.pin, nickname=name)
            )

    def see(self, moment, *, remote=False):
        name = f"{self.name}-{moment}"
        self.tour.see(f"{name}-projector", self.screen.reload(), projector=True)
        self.tour.see(f"{name}-phone", self.phones[0].reload())
        if remote:
            self.tour.see(f"{name}-remote", go(self.screen, "remote/"))
            if moment == "lobby":
                self.tour.see(f"{name}-no-controls", self.screen.reload(), projector=True)
            self.press("show-controls")

    def press(self, button):
        return post(self.screen.client, self.screen.url, button=button, step=self.room.step)

    def answer(self, phones=None):
        self.tour.clock.shift(2.5)
        for skill, phone in enumerate(phones or self.phones):
            answer(phone.reload(), skill, self.room.round)


def visit(tour):
    host = tour.visitor(content.HOST)
    tour.see("join", get(tour.visitor(), "/join/"))
    tour.see("join-refused", post(tour.visitor(), "/join/", pin="000000", nickname="Bo"))
    for each in (_classic, _teams, _pub):
        each(tour, host)


def _open(tour, host, quiz, **options):
    options = {"format": "classic", "quiz": quiz.key, "seconds": 30, "reading": 0} | options
    return Night(tour, options["format"], submit(get(host, "/host/"), **options))


def _classic(tour, host):
    quiz = content.quiz_of(host.user, content.EVERY_KIND)
    submit(get(host, quiz.get_absolute_url()), **content.with_picture())
    night = _open(tour, host, quiz, sells_clues="on")
    tour.see("create", get(host, "/host/"))
    tour.see("empty-lobby", night.screen, projector=True)
    night.seat(content.NAMES)
    night.see("lobby", remote=True)
    tour.see("player", follow(tour.see("players", go(night.screen, "players/")), r"/players/\d"))
    while night.press("next") and (room := night.room).phase != "ended":
        if room.phase == "section":
            night.see(f"{room.round}-section")
            continue
        kind = quiz.questions.all()[room.round - 1].kind
        if room.round == 1:
            press(night.phones[0].reload(), "clue")
            night.press("pause")
            night.see("paused")
            night.press("resume")
        night.see(f"{room.round}-{kind}", remote=room.round == 1)
        if room.round == room.rounds:
            night.press("enlarge-pictures")
            tour.see("fill-screen", night.screen.reload(), projector=True)
        if kind == "slide":
            continue
        night.answer(night.phones[:-1])
        if room.round == 1:
            tour.see("answer-sent", night.phones[0].reload())
        night.press("reveal")
        night.see(f"{room.round}-{kind}-reveal", remote=kind == "typed")
        if kind in {"several", "typed"}:
            tour.see(f"{kind}-not-right", night.phones[1].reload())
    night.see("podium", remote=True)
    tour.see("report", get(host, night.screen.url.replace("host", "results")))
    tour.see("pick-group", go(night.screen, "members/"))


def _teams(tour, host):
    group = make_group(host.user, *content.NAMES, title=content.GROUP)
    quiz = content.quiz_of(host.user, [content.ARABIC])
    night = _open(tour, host, quiz, format="teams", team_count=2, reading=5, group=group.key)
    member = tour.visitor()
    tour.see("own-page", post(member, "/join/", pin=group.members.first().code))
    tour.see("join-as", get(member, f"/join/?pin={night.room.pin}"))
    night.seat(content.NAMES)
    night.see("lobby")
    night.press("next")
    night.see("reading")
    tour.clock.shift(5)
    night.screen.reload()
    night.answer()
    night.press("reveal")
    night.see("reveal")
    night.press("void")
    night.see("voided")
    press(night.screen.reload(), "unvoid")
    night.press("next")
    night.see("podium")
    tour.see("link-to-members", go(night.screen, "members/"))


def _pub(tour, host):
    night = _open(tour, host, content.quiz_of(host.user, content.PUB), format="pub")
    night.seat(content.NAMES[:3])
    for phone, name in zip(night.phones, content.TEAMS[:2], strict=False):
        post(phone.client, f"{phone.url}seat/", team_name=name)
    idle = tour.see("pick-team", night.phones.pop().reload())
    post(idle.client, f"{idle.url}seat/", team_name=content.TEAMS[2])
    submit(go(night.screen, "teams/"), action="add", name=content.TEAMS[3])
    teams = tour.see("teams", go(night.screen, "teams/"))
    night.see("lobby", remote=True)
    seen = set()
    while night.press("next") and (room := night.room).phase != "ended":
        if room.phase == "question" and room.round != 3:
            for phone in night.phones:  # Both teams do as well, so that they tie.
                night.answer([phone])
        if room.phase == "section" and not seen:
            tour.see("joker", night.phones[0].reload())
            for phone in night.phones:
                press(phone.reload(), "joker")
        night.see(f"{room.round}-{room.phase}", remote=room.phase not in seen)
        seen.add(room.phase)
        if room.is_section_open and room.round in {3, 5}:
            night.press("close")
            night.see(f"{room.round}-pens-down", remote=True)
        if room.phase == "standings" and room.round == room.rounds:
            break
    submit(tour.see("tie-break", go(night.screen, "tie-break/")), **content.TIE_BREAK)
    night.see("tie-break", remote=True)
    tour.see("tie-break-watched", idle.reload())
    night.answer()
    night.press("close")
    night.press("next")
    night.see("tie-break-reveal")
    team = [follow(teams, rf"/teams/{each.pk}/") for each in night.room.teams.all()][-1]
    tour.see("team", press(team, "action", "adjust", points="-2", reason=content.REASON))
    night.press("next")
    night.see("final-standings")
    night.press("end")
    night.see("podium")
    tour.see("pub-report", get(host, night.screen.url.replace("host", "results")))
