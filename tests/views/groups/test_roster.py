from datetime import timedelta

import pytest
from django.utils import timezone

from tests.support.playing import get
from tests.views.groups.making import browser_of, make_group
from tests.views.groups.owning import co_owner_of, homework, names_in, page_of
from tests.views.quizzes.making import csv_table
from tests.views.rooms.playing import Hosted, pick
from trivia import tasks
from trivia.models import Game, Grade, Room, Seat, SeatAnswer, Standing, User
from trivia.views.groups import cards


@pytest.fixture
def group(owner):
    return make_group(owner.user, "Ann", "Bo")


def nicknames(sitting):
    return sorted(sitting.seats.values_list("nickname", flat=True))


def room_with_ann(owner, group, *others):
    hosted = Hosted(owner)
    phones = hosted.seat("Annie", *others)
    room = Room.objects.latest("pk")
    room.group = group
    room.save()
    room.seats.filter(nickname="Annie").update(member=group.members.get(name="Ann"))
    return hosted, room, phones


def test_a_rename_reaches_the_reports_where_the_name_is_free(owner, group):
    assignment = homework(owner, group, {"Ann": "RRR", "Bo": "R"})
    _hosted, room, _phones = room_with_ann(owner, group, "ann lee")
    form = page_of(owner, group, "Ann")
    assert "already has a member named “bo”" in form.press("Rename", name="bo")
    assert "Type a name" in form.press("Rename", name="\u200b")
    form.press("Rename", name="Ann Lee")
    assert names_in(group) == nicknames(assignment) == ["Ann Lee", "Bo"]
    assert nicknames(room) == ["Annie", "ann lee"]


def test_a_moved_member_keeps_their_code_and_results(owner, group):
    other, before = make_group(owner.user, title="8A"), group.members.get(name="Ann")
    assignment = homework(owner, group, {"Ann": "R"})
    form = page_of(owner, group, "Ann").follow("Move")
    for _press in range(2):
        assert "The member is moved." in form.press("Move", target=other.key)
    moved = other.members.get()
    assert (moved.code, names_in(group)) == (before.code, ["Bo"])
    assert moved.joined_at > before.joined_at
    assert moved.grades.get().sitting_id == assignment.pk
    assert Game.objects.get().game_over


def test_a_move_needs_a_group_of_ones_own_without_that_name(owner, stranger, group):
    other = make_group(owner.user, "ANN", title="8A")
    form = page_of(owner, group, "Ann").follow("Move")
    assert "8A already has a member named “Ann”" in form.press("Move", target=other.key)
    assert "valid choice" in form.press("Move", target=make_group(stranger.user).key)
    assert names_in(group) == ["Ann", "Bo"]


@pytest.mark.parametrize(("erases", "rows", "answers"), [("", ["Ann", "Bo"], 3), ("on", ["Bo"], 1)])
def test_removing_keeps_or_erases_the_answers(owner, group, erases, rows, answers):
    assignment, ann = homework(owner, group, {"Ann": "RW", "Bo": "R"}), browser_of(group, "Ann")
    form = page_of(co_owner_of(group), group, "Ann").follow("Remove")
    for _press in range(2):
        assert "The member is removed." in form.press("Remove member", erases_answers=erases)
    assert (nicknames(assignment), SeatAnswer.objects.count()) == (rows, answers)
    bo = group.members.get()
    assert Grade.objects.get().member == bo
    assert Game.objects.get().user == User.objects.get(is_guest=True) == bo.player
    assert "Ann" not in get(ann, "/me/")


def test_erasing_waits_for_an_open_room_to_end(owner, group):
    hosted, room, (ann, _cy) = room_with_ann(owner, group, "Cy")
    hosted.press("Start")
    pick(ann)
    form = page_of(owner, group, "Ann").follow("Remove")
    assert "End that room first" in form.press("Remove member", erases_answers="on")
    assert names_in(group) == ["Ann", "Bo"]
    Room.objects.update(phase="ended", pin=None)
    form.press("Remove member", erases_answers="on")
    assert (nicknames(room), SeatAnswer.objects.count()) == (["Cy"], 0)


def test_erasing_spares_the_reports_of_a_group_that_one_does_not_run(owner, group):
    other = make_group(owner.user, title="8A")
    homework(owner, group, {"Ann": "RRR"})
    page_of(owner, group, "Ann").follow("Move").press("Move", target=other.key)
    form = page_of(co_owner_of(other), other, "Ann").follow("Remove")
    form.press("Remove member", erases_answers="on")
    assert (names_in(other), Seat.objects.get().nickname) == ([], "Ann")


def test_a_members_games_outlast_idle_guests_and_stay_private(owner, group, mailoutbox):
    homework(owner, group, {"Ann": "RRR", "Bo": "R"})
    long_ago = timezone.now() - timedelta(days=400)
    User.objects.filter(is_guest=True).update(last_seen=long_ago)
    Game.objects.update(moved_at=long_ago)
    tasks.send_reminders()
    tasks.clean_up()
    assert Game.objects.count() == 2
    assert not mailoutbox
    assert not Standing.objects.exists()


def test_the_download_has_each_name_and_code(owner):
    group = make_group(owner.user, "Zed", "=1+1")
    response = owner.get(page_of(owner, group).link("Download codes"))
    codes = {each.name: each.written_code for each in group.members.all()}
    assert csv_table(response.getvalue()) == [
        ["name", "code"],
        ["'=1+1", codes["=1+1"]],
        ["Zed", codes["Zed"]],
    ]


def test_cards_come_a_page_at_a_time(owner, group, monkeypatch, settings):
    settings.TRIVIA_SITE_URL = "https://quiz.example.org"
    monkeypatch.setattr(cards, "CARDS_PER_PAGE", 1)
    ann, bo = group.members.order_by("name")
    page = page_of(owner, group).follow("Print cards")
    assert (
        f"Ann 7B Scan this, or type your code at quiz.example.org/join {ann.written_code}" in page
    )
    assert page.html.count('class="qr"') == 1
    assert bo.written_code not in page
    assert bo.written_code in page.follow("Next")


@pytest.mark.parametrize(("whose", "label"), [("Ann", "Replace code"), ("", "Replace all codes")])
def test_a_code_is_replaced_once_and_the_old_one_is_dead(owner, stranger, group, whose, label):
    group.members.update(account=stranger.user)
    old_ann, old_bo = browser_of(group, "Ann"), group.members.get(name="Bo")
    form = page_of(owner, group, whose).follow(label)
    first, second = form.press(label), form.press(label)
    ann, bo = group.members.order_by("name")
    assert ann.written_code in first
    assert ann.written_code in second
    assert "Ann" not in get(old_ann, "/me/")
    assert ann.account is None
    assert (bo.code == old_bo.code) == (bo.account is not None) == bool(whose)
