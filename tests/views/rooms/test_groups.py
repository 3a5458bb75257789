"""Rooms for a group: joining as a member, the host's links, and the grades that follow."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.support.playing import get, post
from tests.support.racing import press_at_once
from tests.views.groups.making import browser_of, make_group
from tests.views.rooms.playing import Hosted, join, pick, report, team_page, team_up, verdict, write
from tests.views.rooms.pub_quiz.playing import QUESTIONS, THROUGH_BIRDS
from tests.views.sittings import kinds
from trivia.models import Grade, Member, Room, Seat, Team

LONG = "Maximiliana Wolfeschlegelsteinhausen"


@pytest.fixture
def group(owner):
    return make_group(owner.user, "Ann Lee", "Bo Fox", "Cy Orr", LONG, f"{LONG} Junior")


@pytest.fixture
def room(owner, group):
    return Hosted(owner, group=group.key)


def arrive(room, group, *names):
    return [join(room.pin, "", browser_of(group, name)) for name in names]


def links_page(room, client=None):
    return get(client or room.lobby.client, f"{room.lobby.url}members/")


def seat(nickname):
    return f"seat_{Seat.objects.filter(nickname=nickname).latest('pk').pk}"


def team(name):
    return f"team_{Team.objects.filter(name=name).latest('pk').pk}"


def grades():
    latest = Grade.objects.filter(sitting=Room.objects.latest("pk"))
    return {each.member.name: (each.points, round(each.percent)) for each in latest}


def test_only_a_host_with_groups_is_offered_them(owner, stranger, group):
    assert get(owner, f"/host/?group={group.key}").fields["group"] == group.key
    page = get(stranger, f"/host/?group={group.key}")
    assert 'name="group"' not in page.html
    assert "is not yours" in page.press("Create room", group=group.key)


def test_a_members_seat_follows_them_even_into_a_locked_room(room, group):
    scanned = get(browser_of(group, "Ann Lee"), f"/join/?pin={room.pin}")
    assert "You join as Ann Lee" in scanned
    first = scanned.press("Join")
    room.press("Lock room", "Start")
    pick(first)
    second, late = arrive(room, group, "Ann Lee", "Bo Fox")
    assert verdict(second) == ("Correct!", 1000, 1000, 1)
    assert "no seat" in first.reload()
    assert "locked this room" in late
    assert room.leaders == [(1, "Ann Lee", 1000)]


def test_a_double_tap_takes_one_seat(transactional_db, room, group):
    browser = browser_of(group, "Ann Lee")
    replies = press_at_once(browser, get(browser, f"/join/?pin={room.pin}").button("Join"), 4)
    assert {reply.status_code for reply in replies} == {302}
    assert "1 player Ann Lee" in room.screen


def test_long_and_taken_names_are_fitted(room, group):
    room.seat("annlee")
    arrive(room, group, "Ann Lee", LONG, f"{LONG} Junior")
    names = Seat.objects.exclude(member=None).order_by("pk").values_list("nickname", flat=True)
    assert list(names) == ["Ann Lee 2", "Maximiliana Wolfeschleg…", "Maximiliana Wolfeschl… 2"]


def test_a_removed_member_stays_out_on_every_device(room, group):
    arrive(room, group, "Ann Lee")
    room.player("Ann Lee").press("Remove")
    assert "has removed you" in arrive(room, group, "Ann Lee")[0]


def test_a_member_of_another_group_needs_a_nickname(owner, room):
    browser = browser_of(make_group(owner.user, "Di"), "Di")
    assert "7B" not in get(browser, f"/join/?pin={room.pin}")
    assert "Type a nickname" in join(room.pin, "", browser)


def test_the_join_page_takes_the_code_and_a_seat_taken_earlier_is_kept(room, group):
    phone = Client()
    asked = get(phone, f"/join/?pin={room.pin}").follow("I have a class or league code")
    join(room.pin, "Annie", phone)
    asked.press("Join", pin=group.members.get(name="Ann Lee").code).press("Join")
    assert list(Seat.objects.values_list("nickname", "member__name")) == [("Annie", "Ann Lee")]


def test_a_seat_that_the_host_linked_to_another_is_left_for_them(room, group):
    (ann,) = arrive(room, group, "Ann Lee")
    links_page(room).press("Save", **{seat("Ann Lee"): "Bo Fox"})
    assert "Ann Lee 2" in join(room.pin, "", ann.client)
    assert "has that nickname" in join(room.pin, "Ann Lee")
    arrive(room, group, "Bo Fox")
    assert "2 players" in room.screen


def test_an_ordinary_join_reads_neither_members_nor_the_session(owner, group, stranger):
    room = Hosted(owner)
    stranger.cookies.update(browser_of(group, "Ann Lee").cookies)
    with CaptureQueriesContext(connection) as queries:
        assert stranger.post("/join/", {"pin": room.pin, "nickname": "A"}).status_code == 302
    sql = " ".join(each["sql"] for each in queries)
    assert not [name for name in ('"trivia_member"', '"trivia_group"', "session") if name in sql]


def test_generated_names_and_play_again_keep_the_links(room, group):
    room.press("Generate names")
    (ann,) = arrive(room, group, "Ann Lee")
    assert "Ann Lee" not in room.screen
    again = room.press("End").follow("Play again")
    assert again.fields["group"] == group.key
    room.lobby = again.press("Create room", quiz=group.owner.quizzes.get().key, reading=0)
    ann = ann.reload()
    room.press("Start")
    pick(ann)
    room.press("End")
    assert grades() == {"Ann Lee": (1000, 100)}


def test_play_again_for_another_group_drops_the_links(owner, room, group):
    arrive(room, group, "Ann Lee")
    other, quiz = make_group(owner.user, "Di"), owner.user.quizzes.get()
    room.press("End").follow("Play again").press("Create room", quiz=quiz.key, group=other.key)
    assert list(Room.objects.latest("pk").seats.values_list("member", flat=True)) == [None]


def test_a_past_room_goes_into_a_gradebook_and_out_again(owner, group):
    room = Hosted(owner)
    ann, *_ = room.seat("ann lee", "Bo", "xx")
    room.press("Start")
    pick(ann)
    room.press("Reveal", "End")
    asked = report(room).follow("Add to a gradebook")
    asked.press("Use this group", group=group.key)
    page = asked.press("Use this group", group=group.key)
    assert grades() == {}
    page.press("Link 2 matches", **{seat("xx"): "cy  orr"})
    assert grades() == {"Ann Lee": (1000, 100), "Bo Fox": (0, 0), "Cy Orr": (0, 0)}
    page.press("Save")  # An old tab undoes nothing.
    swapped = {seat("ann lee"): "Bo Fox", seat("Bo"): "Ann Lee", seat("xx"): ""}
    room.screen.follow("Link to members").press("Save", **swapped)
    assert grades() == {"Ann Lee": (0, 0), "Bo Fox": (1000, 100)}
    assert page.press("Take out of the group").heading == "Add to a gradebook"
    assert (grades(), Seat.objects.exclude(member=None).count()) == ({}, 0)


@pytest.mark.parametrize(
    ("typed", "reason"), [("Nobody", "no member of that name"), ("Ann Lee", "only one seat")]
)
def test_a_bad_link_saves_nothing_and_keeps_what_was_typed(room, group, typed, reason):
    arrive(room, group, "Ann Lee")
    room.seat("xx", "yy")
    page = links_page(room).press("Save", **{seat("xx"): typed, seat("yy"): "Bo Fox"})
    assert reason in page
    assert (page.fields[seat("xx")], page.fields[seat("yy")]) == (typed, "Bo Fox")
    assert Seat.objects.exclude(member=None).count() == 1
    page.press("Save", **{seat("xx"): ""})
    assert Seat.objects.exclude(member=None).count() == 2


def test_only_those_who_run_the_group_see_its_links(room, group, stranger, visitor):
    assert {links_page(room, each).status for each in (stranger, visitor)} == {404}
    group.co_owners.add(stranger.user)
    page = links_page(room, stranger)
    assert page.heading == "Link to members"
    assert post(stranger, page.url, leave=group.key).status == 404
    group.owner = stranger.user
    group.save()
    assert links_page(room).status == 404


def test_a_thousand_members_are_listed_once_for_each_page_of_seats(owner):
    group = make_group(owner.user)
    Member.objects.bulk_create(Member(group=group, name=f"M{n}", name_key=n) for n in range(1000))
    room, sitting = Hosted(owner, group=group.key), Room.objects.get()
    Seat.objects.bulk_create(
        Seat(sitting=sitting, nickname=f"m{n}", nickname_key=f"m{n}") for n in range(210)
    )
    with CaptureQueriesContext(connection) as queries:
        page = links_page(room)
        assert page.html.count("<option") == 1000
        page = page.press("Link 200 matches")
    assert len(queries) < 50
    page.follow("Next").press("Link 10 matches")
    assert not Seat.objects.filter(member=None).exists()


def test_classic_grades_follow_a_void_a_mark_and_a_removal_after_the_end(owner, group, clock):
    room = Hosted(owner, {}, {}, kinds.TYPED, group=group.key)
    ann, bo = arrive(room, group, "Ann Lee", "Bo Fox")
    room.press("Start")
    pick(ann)
    clock.shift(15)
    pick(bo)
    room.press("Next")
    pick(ann), pick(bo, right=False)
    room.press("Void question", "Next")
    kinds.type_in(ann.reload(), "Claude Monet"), kinds.type_in(bo.reload(), "That painter")
    assert grades() == {}
    room.press("Next")
    assert grades() == {"Ann Lee": (2000, 100), "Bo Fox": (750, 50)}
    report(room).press("Undo void of question 2")
    assert grades() == {"Ann Lee": (3000, 100), "Bo Fox": (750, 33)}
    marking = get(owner, reverse("results:mark", args=[Room.objects.get().key, 3]))
    kinds.mark(marking, "Accept", "That painter")
    assert grades()["Bo Fox"] == (1750, 67)
    room.player("Ann Lee").press("Remove")
    assert grades() == {"Bo Fox": (1750, 67)}
    room.player("Ann Lee").press("Undo removal")
    assert grades()["Ann Lee"] == (3000, 100)


def test_in_teams_a_seat_has_its_own_grade_and_a_team_its_average(owner, group):
    room = Hosted(owner, {}, {}, group=group.key, format="teams")
    ann, bo = arrive(room, group, "Ann Lee", "Bo Fox")
    ann.press("Make team", team_name="Owls")
    bo.reload().press("Owls")
    assert "only one seat or team" in links_page(room).press("Save", **{team("Owls"): "Ann Lee"})
    links_page(room).press("Save", **{team("Owls"): "Cy Orr"})
    room.press("Start")
    pick(ann), pick(bo)
    room.press("Next")
    pick(ann), pick(bo, right=False)
    room.press("Next")
    assert grades() == {"Ann Lee": (2000, 100), "Bo Fox": (1000, 50), "Cy Orr": (1500, 75)}


def test_a_pub_grade_has_the_joker_in_its_points_but_not_its_percentage(owner, group):
    """The questions are worth 2, 5 and 3."""
    room = Hosted(owner, *QUESTIONS, group=group.key, format="pub")
    (ann,) = arrive(room, group, "Ann Lee")
    ann.press("Make team", team_name="Owls")
    (bat,) = team_up(room, "Bats", "xx")
    room.screen.follow("Teams").press("Add team", name="Cy Orr")
    team_page(room, "Cy Orr").press("Save scores", section_1=4, section_2=3)
    room.press("Start")
    ann.reload().press("Play joker")
    room.press("Next", "Next")
    write(ann, 1, "Right 1"), write(bat, 2, "Claude Monet")
    room.press(*THROUGH_BIRDS, "Next", "Next")
    write(ann, 3, "Right 3")
    room.press("Close section", "Next", "Next", "End")
    page = links_page(room)
    assert page.fields[team("Owls")] == "Ann Lee"
    page.press("Link 1 match", **{team("Bats"): "Bo Fox"})
    team_page(room, "Bats").press("Adjust points", points=-1, reason="Phone")
    assert grades() == {"Ann Lee": (7, 50), "Bo Fox": (4, 50), "Cy Orr": (7, 70)}
    post(owner, team_page(room, "Owls").url, action="remove")
    assert set(grades()) == {"Bo Fox", "Cy Orr"}


def test_a_pub_member_goes_to_their_table_and_leaves_its_link_when_they_go(owner, group):
    room = Hosted(owner, *QUESTIONS, group=group.key, format="pub")
    team_up(room, "Owls", "xx")
    links_page(room).press("Save", **{team("Owls"): "Ann Lee"})
    (ann,) = arrive(room, group, "Ann Lee")
    assert Seat.objects.get(nickname="Ann Lee").team.name == "Owls"
    ann.press("Change team").press("Make team", team_name="Bats")
    assert dict(Team.objects.values_list("name", "member__name")) == {
        "Owls": None,
        "Bats": "Ann Lee",
    }


def test_dealing_again_ends_the_teams_links(owner, group):
    room = Hosted(owner, *QUESTIONS, group=group.key, format="pub")
    teams_url = f"{room.lobby.url}teams/"
    post(owner, teams_url, action="deal", team_count=2)
    links_page(room).press("Save", **{team(Team.objects.first().name): "Ann Lee"})
    assert Team.objects.filter(member__name="Ann Lee").exists()
    post(owner, teams_url, action="deal", team_count=2)
    assert list(Team.objects.values_list("member", flat=True)) == [None, None]
