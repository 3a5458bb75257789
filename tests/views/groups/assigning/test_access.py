"""Who can assign a quiz to a group, take it and manage it."""

import re

from django.test import Client
from django.utils import timezone

from tests.support.playing import get, post
from tests.views.groups.assigning.results import grades
from tests.views.groups.making import assign, browser_of, do, make_group, open_it
from tests.views.quizzes.making import link_of
from tests.views.rooms.playing import Hosted, join, make_quiz
from trivia.models import Assignment, Game, Grade, SeatAnswer, Standing
from trivia.rules.groups import new_code
from trivia.services.groups import roster


def test_each_group_gets_its_own_once_and_the_list_counts_who_handed_in(owner, group, ann):
    other = make_group(owner.user, "Di", title="8C")
    form = get(owner, assign(owner).client.user.quizzes.get().get_absolute_url()).follow("Assign")
    for _click in range(2):
        listed = form.press("Assign", groups=[group.key, other.key])
    assert Assignment.objects.count() == 3

    assert do(open_it(ann), "R R W").heading == "Handed in"
    do(open_it(browser_of(group, "Bo")), "R")
    assert re.search(r"\(7B\) [^(]* Open until you close it 1 of 3 handed in", listed.reload().text)
    assert "0 of 1 handed in" in listed.reload()
    assert grades()["Ann"] == (10, 67, False)
    assert Grade.objects.get(member__name="Bo").is_under_way
    assert not Standing.objects.exists()


def test_only_its_members_can_take_it(owner, group, stranger):
    link = link_of(assign(owner, group))
    outsider = browser_of(make_group(owner.user, "Di", title="8C"), "Di")
    for client in (Client(), stranger, owner, outsider):
        for page in (get(client, link), post(client, link, nickname="xx")):
            assert "Quiz night" not in page
            assert page.url.startswith("/join/")
    assert not Game.objects.exists()


def test_nobody_can_assign_to_anothers_group(stranger, group):
    assert "Select a valid choice" in assign(stranger, group)


def test_an_attempt_follows_its_member_and_nobody_else(owner, group, ann, bo):
    assign(owner, group)
    page = do(open_it(ann), "R")
    assert "Question 2 of 3" in open_it(browser_of(group, "Ann"))

    choice = page.choices[0]
    assert get(bo, page.url).status == post(bo, choice.action, **choice.data).status == 404
    assert get(ann, page.url.replace("/assignments/attempt/", "/trivia/")).status == 404
    assert "Ann" not in get(bo, "/me/")

    group.members.filter(name="Ann").update(code=new_code())
    assert page.press(choice.label).url.startswith("/join/")
    assert SeatAnswer.objects.count() == 1


def test_a_moved_member_keeps_results_but_cannot_play_on(owner, group, ann):
    assign(owner, group), assign(owner, group)
    first, second = (f"/assignments/{each.key}/" for each in Assignment.objects.order_by("pk"))
    done, begun = do(get(ann, first).press("Start"), "RRR"), get(ann, second).press("Start")
    other, second_manage = make_group(owner.user, title="8C"), get(owner, f"{second}manage/")
    roster.move(group.members.get(name="Ann"), timezone.now(), target=other)
    second_manage.follow("Change times").press("Save")
    assert (done.reload().heading, begun.reload().heading) == ("Handed in", "Time is up")
    assert "Nothing is due." in get(ann, "/me/")
    assert "100%" in get(ann, "/me/")
    assert "100%" not in get(owner, f"{group.get_absolute_url()}gradebook/")


def test_names_on_one_line_are_not_taken_for_one_member(owner):
    page = get(owner, "/groups/").press("New group", title="7B", names="Ann Lee, Bo Chen, Cy Diaz")
    assert "Put each name on its own line." in page


def test_a_quizs_co_owner_assigns_it_as_their_own(owner, stranger):
    quiz = make_quiz(owner.user)
    quiz.co_owners.add(stranger.user)
    get(stranger, quiz.get_absolute_url()).follow("Assign").press("Assign")
    assert Assignment.objects.get().owner == stranger.user


def test_a_co_owner_can_manage_it_and_a_stranger_gets_404(owner, group, ann, stranger):
    link = link_of(assign(owner, group))
    open_it(ann)
    seat = Assignment.objects.get().seats.get()
    paths = [
        link + end
        for end in ("manage/", "times/", f"members/{seat.member_id}/", f"rows/{seat.pk}/")
    ]
    for client in (stranger, ann):
        assert {
            method(path).status_code for path in paths for method in (client.get, client.post)
        } == {404}
    group.co_owners.add(stranger.user)
    assert {stranger.get(path).status_code for path in paths} == {200}


def test_a_replaced_code_loses_its_seat_in_an_open_room_to_the_new_code(owner, group, ann):
    room = Hosted(owner, group=group.key)
    seat = get(ann, "/me/").press("Join")
    room.press("Start")
    do(seat.reload(), "R")
    old = roster.fingerprint(group.members.get(name="Ann"))
    roster.replace_codes(group, [old], timezone.now())

    assert "no seat in that room" in seat.reload()
    assert "Pick another" in join(room.pin, "Ann")
    assert "1000" in get(browser_of(group, "Ann"), "/me/").press("Join")
