"""Groups, assignments of every kind of question, reports, the gradebook and the league."""

import re

from tests.support.playing import get, post
from tests.tour import content
from tests.tour.answering import answer
from tests.tour.touring import follow, go, link, press, submit
from trivia.models import Group

DEADLINE = "2027-09-30T18:00"


def visit(tour):
    host = tour.visitor(content.HOST)
    page = get(host, "/groups/")
    submit(page, title=content.OTHER_GROUP)
    home = submit(page.reload(), title=content.GROUP, names="\n".join(content.NAMES))
    group = Group.objects.filter(title=content.GROUP).latest("pk")
    tour.see("list", page.reload())
    for ending in ("rename", "delete", "co-owners", "cards", "replace-codes"):
        tour.see(ending, go(home, f"{ending}/"))
    tour.see("cards-paper", go(home, "cards/"), paper=True)
    member = tour.see("member", follow(home, r"/members/\d"))
    for ending in ("move", "remove", "replace-code"):
        tour.see(f"member-{ending}", go(member, f"{ending}/"))
    go(member, "card/")
    _homework(tour, host, group)
    _by_link(tour, host)
    tour.see("group", home.reload())
    tour.see("results", get(host, "/results/"))
    _gradebook(tour, home)


def _assign(host, questions):
    return get(host, f"{content.quiz_of(host.user, questions).get_absolute_url()}assign/")


def _homework(tour, host, group):
    form = tour.see("assign", _assign(host, content.EVERY_KIND))
    options = {"closes_at": DEADLINE, "minutes": 30, "attempts": 2, "holds_answers_back": ""}
    manage = submit(form, groups=group.key, **options)
    first, second, third, _absent = group.members.all()
    pupil = tour.visitor(content.PLAYER)
    own = tour.see("own-page-due", post(pupil, "/join/", pin=first.code))
    page = submit(tour.see("assignment-start", follow(own, "/assignments/")))
    press(page, "clue")
    while "round" in page.fields:
        page = answer(tour.see(f"assignment-{page.fields['round']}", page))
    tour.see("assignment-result", page)
    tour.see("own-page", press(own.reload(), "member"))
    press(own.reload(), "member")
    for member, rounds in ((second, 11), (third, 2)):
        other = tour.visitor()
        page = submit(follow(post(other, "/join/", pin=member.code), "/assignments/"))
        for _round in range(rounds):
            page = answer(page, 1)
    tour.see("switch-member", get(other, f"/join/?pin={second.code}"))
    post(other, "/me/done/")
    tour.see("type-code", get(other, "/me/"))
    manage = tour.see("manage", manage.reload())
    tour.see("extension", follow(manage, "/members/"))
    tour.see("times", follow(manage, "/times/"))
    tour.see("close", go(manage, "?close"))
    report = tour.see("report", follow(manage, "/results/"))
    tour.see("marking", follow(report, "/mark/"))
    tour.see("reset-or-drop", follow(report, "/rows/"))
    tour.see("delete-report", go(report, "delete/"))
    host.get(link(report, "report.csv"))
    post(host, f"{report.url}practise/", **report.fields)
    submit(go(manage, "?close"))


def _by_link(tour, host):
    manage = submit(_assign(host, [content.CHOICE]), closes_at=DEADLINE, holds_answers_back="yes")
    tour.see("manage-by-link", manage)
    page = tour.see("link-start", get(tour.visitor(), manage.url.removesuffix("manage/")))
    page = tour.see("handed-in", answer(submit(page, nickname=content.NAMES[2])))
    result = re.search(r'/assignments/result/[^"]+', page.html)[0]
    tour.see("result-awaited", get(tour.visitor(), result))
    submit(go(manage, "?close"))
    tour.see("linked-result", get(tour.visitor(), result))


def _gradebook(tour, home):
    book = tour.see("gradebook", go(home, "gradebook/"))
    tour.see("gradebook-member", follow(book, r"/gradebook/\d"))
    tour.see("league-private", go(home, "league/"))
    league = tour.see("league", post(home.client, f"{home.url}league/publish/"))
    tour.see("league-public", get(tour.visitor(), link(league, "^/league/")))
    for ending in ("league/unpublish/", "practise/"):
        post(home.client, home.url + ending, **book.fields)
    for ending in ("gradebook.csv", "codes.csv"):
        home.client.get(home.url + ending)
