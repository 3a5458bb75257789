"""A host with a quiz, and phones that join it."""

import re

from django.test import Client

from tests.support.playing import answer, get, post
from tests.views.quizzes.making import csv_table
from trivia.models import Quiz, QuizQuestion


def make_quiz(owner, *extras):
    """One question for each dict of fields. Three plain ones, if there are none."""
    quiz = Quiz.objects.create(owner=owner, title="Quiz night")
    for n, extra in enumerate(extras or [{}] * 3, start=1):
        fields = {
            "text": f"What is fact {n}?",
            "correct": f"Right {n}",
            "wrong1": f"Wrong {n}",
            "explanation": f"That is why {n}.",
        }
        QuizQuestion.objects.create(quiz=quiz, position=n, **fields | extra)
    return quiz


def add_host(site, *extras):
    """Give a served site the account "Host", with a quiz."""
    code = (
        f"from tests.factories import UserFactory; from {__name__} import make_quiz;"
        f"make_quiz(UserFactory(username='Host'), *{extras!r})"
    )
    done = site.manage("shell", "--command", code)
    assert done.returncode == 0, done.stderr


def pin_in(text):
    return re.search(r"PIN (?:<b>)?(\d{6})", text)[1]


def join(pin, nickname, phone=None):
    return get(phone or Client(), "/join/").press("Join", pin=pin, nickname=nickname)


class Hosted:
    """A room as its host sees it. Each button is pressed on a freshly loaded page."""

    def __init__(self, host, *extras, **options):
        quiz = make_quiz(host.user, *extras)
        options = {"quiz": quiz.key, "seconds": 30, "reading": 0} | options
        self.lobby = get(host, "/host/").press("Create room", **options)
        self.pin = pin_in(self.lobby.text)

    @property
    def screen(self):
        return self.lobby.reload()

    @property
    def leaders(self):
        """Each is (place, nickname, points)."""
        rows = re.findall(r'">(\d+)</span> <bdi>(.*?)</bdi> <b>(\d+)</b>', self.screen.html)
        return [(int(place), name, int(points)) for place, name, points in rows]

    def press(self, *labels):
        return [self.screen.press(label) for label in labels][-1]

    def seat(self, *nicknames):
        return [join(self.pin, nickname) for nickname in nicknames]

    def player(self, nickname):
        return self.screen.follow("Players").follow(nickname)


def pick(phone, right=True):
    return answer(phone.reload(), right)


def verdict(phone):
    """Its heading and figures: the question's points (but at the end), the total and the place."""
    page = phone.reload()
    return page.heading, *map(int, re.findall(r"<li><b>\+?(\d+)</b>", page.html))


def team_up(room, name, *nicknames):
    """The first player makes the team, and the others pick it."""
    first, *others = room.seat(*nicknames)
    made = first.reload().press("Make team", team_name=name)
    return [made, *(phone.reload().press(name) for phone in others)]


def team_page(room, name):
    return room.screen.follow("Teams").follow(name)


def write(phone, round, answer):
    """Answer one question on a pub team's sheet: press that choice, or else type it."""
    buttons = [each for each in phone.reload().buttons if each.data.get("round") == str(round)]
    button = next((each for each in buttons if each.label == answer), None)
    data = button.data if button else buttons[0].data | {"text": answer}
    return post(phone.client, buttons[0].action, **data)


def report(room):
    return get(room.lobby.client, room.lobby.url.replace("/host/", "/results/"))


def download(room):
    return csv_table(room.lobby.client.get(report(room).url + "report.csv").getvalue())
