"""A group with its members, their homework and their league."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone

from tests.releases.sample_site import solo_games
from tests.support import playing
from tests.support.playing import get, post
from tests.tour import content
from tests.tour.answering import answer
from tests.tour.touring import go, press, submit
from tests.views.sittings.kinds import mark

MEMBERS = ("Member 1", "Member 2", "عضو 3", "Member 4")


def add(host, colleague):
    home = submit(get(host, "/groups/"), title="Group 1", names="\n".join(MEMBERS))
    submit(go(home, "co-owners/"), name=colleague.user.username)
    return host.user.own_groups.get()


def own_page(group, name, browser=None):
    return post(browser or Client(), "/join/", pin=group.members.get(name=name).code)


def set_homework(host, group, quiz, account):
    """One member has two attempts, one an extension, one an account, and one never starts."""
    times = {"opens_at": _in_days(-1), "closes_at": _in_days(1), "time_zone": "Europe/Paris"}
    manage = _assign(host, group, quiz, **times, minutes=30, attempts=2, counts_last="on")
    extended = group.members.get(name=MEMBERS[1])
    form = get(host, manage.url.replace("manage/", f"members/{extended.pk}/"))
    submit(form, closes_at=_in_days(2), extra_minutes=5)

    result = _answer_all(_start(group, MEMBERS[0], manage), skill=1)
    _answer_all(press(result, "attempt"), skill=0)
    _answer_all(_start(group, MEMBERS[1], manage), skill=2)
    answer(press(_start(group, MEMBERS[2], manage), "clue"))
    press(own_page(group, MEMBERS[1], account), "member")

    typed = quiz.questions.get(kind="typed").position
    marking = get(host, f"/results/{manage.url.split('/')[2]}/mark/{typed}/")
    mark(marking, "Accept", content.TYPED[2])


def begin_homework(host, group, quiz):
    """One member has handed in. Returns the code of another, who is halfway through."""
    options = {"is_shuffled": "on", "drawn": 2, "no_clues": "on", "holds_answers_back": "yes"}
    manage = _assign(host, group, quiz, **options, closes_at=_in_days(7))
    solo_games.finish(_start(group, MEMBERS[0], manage))
    playing.answer(_start(group, MEMBERS[2], manage))
    return group.members.get(name=MEMBERS[2]).code


def publish_league(host, group):
    league = submit(get(host, f"{group.get_absolute_url()}league/"), best_nights=2)
    post(host, f"{league.url}publish/")


def _in_days(days):
    """At noon, an hour that no change of the clocks skips or repeats."""
    return f"{timezone.now() + timedelta(days=days):%Y-%m-%d}T12:00"


def _assign(host, group, quiz, **options):
    return submit(get(host, f"{quiz.get_absolute_url()}assign/"), groups=group.key, **options)


def _start(group, name, manage):
    return submit(get(own_page(group, name).client, manage.url.removesuffix("manage/")))


def _answer_all(page, skill):
    while "round" in page.fields:
        page = answer(page, skill)
    return page
