import pytest
from django.test import Client

from tests.admin.pages import act, staff_with
from tests.admin.people.asking import PEOPLE, erase, listed, rows, search, tables_with, ticks
from tests.factories import UserFactory
from tests.support.playing import get, post
from tests.views.groups.making import browser_of, make_group
from tests.views.rooms.playing import Hosted, join
from trivia.models import User
from trivia.services.people import finding


def test_only_a_superuser_can_look_or_erase(staff, owner):
    ticked = ticks(search(staff, "Owner"))
    assert get(staff, "/admin/").link("Find a person") == PEOPLE
    for client in (staff_with("delete_user", "view_user"), owner, Client()):
        assert "owner@example.com" not in search(client, "Owner")
        assert client.post(PEOPLE, {"record": ticked, "post": "yes"}).status_code in {302, 403}
    assert User.objects.filter(username="Owner").exists()


def test_case_accents_and_the_order_of_words_do_not_matter(staff, owner):
    make_group(owner.user, "Zoe\u0308 O’Brien", "Zoe Brown", "李小龙")
    for typed in ("ZOË O'BRIEN", "O’Brien, Zoe", "obrien zoe"):
        assert listed(search(staff, typed)) == [("Zoe\u0308 O’Brien", "member")]
    assert listed(search(staff, "小龙")) == [("李小龙", "member")]
    assert "Nothing matches “Zoe <b>Green”" in search(staff, "Zoe <b>Green")


def test_an_account_is_found_by_its_address_and_brings_its_members(staff, owner):
    account = UserFactory(username="dragon77", email="Ann.Smith@example.com")
    make_group(owner.user, "Annie S").members.update(account=account)
    for typed in ("ann.smith@EXAMPLE.com", "Smith, Ann"):
        page = search(staff, typed)
        assert listed(page) == [("dragon77", "account"), ("Annie S", "member")]
    assert "Listed because it is linked to dragon77" in page
    assert not listed(search(staff, "example"))


def test_rows_say_enough_to_tell_namesakes_apart(staff, owner):
    group = make_group(owner.user, "Ann Smith")
    make_group(owner.user, "Ann Smith", title="9C")
    room = Hosted(owner, group=group.key)
    join(room.pin, "", browser_of(group, "Ann Smith"))
    group.members.get().seats.update(nickname="Red Fox")
    Hosted(owner).seat("ann smith")

    other, member, seat = rows(search(staff, "Ann Smith")).values()
    assert "In Owner’s group “9C”" in other
    assert "Includes" not in other
    assert "Includes 1 result in a report Red Fox : Room “Quiz night”" in member
    assert "Result in a report Room “Quiz night”, hosted by Owner on" in seat


def test_the_closest_come_first_and_the_rest_on_further_pages(staff, owner, monkeypatch):
    monkeypatch.setattr(finding, "PAGE_SIZE", 2)
    make_group(owner.user, "Ann", "Ann Lee", "Hannah")
    page = search(staff, "ann")
    assert "3 matches Only matches 1 to 2 are shown" in page
    assert [name for name, _kind in listed(page)] == ["Ann", "Ann Lee"]
    assert listed(page.follow("Next matches")) == [("Hannah", "member")]


def test_an_account_that_was_deleted_earlier_is_found_in_the_log(staff):
    gone = UserFactory(username="Quillfeather")
    act(staff, "/admin/trivia/user/", "delete_selected", [gone], post="yes")
    assert tables_with("Quillfeather") == {"django_admin_log"}
    assert "Erased: 1 name in the log." in erase(staff, "Quillfeather")
    assert not tables_with("Quillfeather")


@pytest.mark.parametrize(
    ("query", "error"),
    [
        ("q=a%00", "NUL character"),
        ("q=" + "a" * 300, "at most 254"),
        ("q=staff&page=x", "no such page"),
        ("q=staff&page=" + "9" * 30, "no such page"),
    ],
)
def test_a_bad_search_says_why(staff, query, error):
    assert error in get(staff, f"{PEOPLE}?{query}")


def test_bad_ticks_say_why(staff):
    assert "Tick the rows that are" in search(staff, "Staff").press("Export")
    for token in ("account", "quiz-1-00000000", f"seat-{'9' * 30}-00000000"):
        assert "cannot be read" in post(staff, PEOPLE, record=token, post="yes")
