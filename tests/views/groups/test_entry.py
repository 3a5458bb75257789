"""Typing a code, Done, and linking a member to an account."""

import pytest
from django.test import Client

from tests.support.playing import get, is_signed_in, post, start
from tests.views.groups.making import browser_of, make_group
from tests.views.rooms.playing import Hosted, join
from trivia.rules.groups import new_code
from trivia.services.groups import entry

WRONG = "BBBB-BBBB-BBBB"


@pytest.fixture
def group(owner):
    return make_group(owner.user, "Ann Lee", "Bo Fox")


def code(group, name="Ann Lee"):
    return group.members.get(name=name).written_code


def who(client):
    page = get(client, "/me/")
    return [name for name in ("Ann Lee", "Bo Fox", "Cy Orr") if name in page]


def link(client, typed):
    return join(typed, "", client).press("Link to my account")


def test_a_code_in_any_case_and_spacing_leads_to_the_members_page(group, visitor):
    assert "inputmode" not in get(visitor, "/join/").html + get(visitor, "/").html
    assert "My class or league" not in get(visitor, "/")
    assert join(f" {code(group).lower().replace('-', ' ')} ", "", visitor).url == "/me/"
    assert who(visitor) == ["Ann Lee"]
    assert get(visitor, "/").follow("My class or league").url == "/me/"


@pytest.mark.parametrize(("sent", "reached"), [("/daily/", "/daily/"), ("//other.test/", "/me/")])
def test_next_is_followed_only_if_it_is_local(group, questions, sent, reached):
    typed = get(Client(), f"/join/?next={sent}").press("Join", pin=code(group))
    linked = get(Client(), f"/join/?next={sent}&pin={code(group)}")
    for page in (typed, linked):
        assert (page.url, "Ann Lee" in page) == (reached, True)


def test_a_link_takes_no_press_and_never_leaves_its_code_in_the_address(group, visitor):
    wrong = get(visitor, f"/join/?pin={WRONG}")
    assert (wrong.url, wrong.fields["pin"]) == ("/join/", WRONG)
    assert "Nobody has that code" in wrong
    assert wrong.reload().fields["pin"] == ""
    for _scan in range(2):
        assert get(visitor, f"/join/?pin={code(group)}").url == "/me/"
    assert who(visitor) == ["Ann Lee"]


def test_a_link_asks_before_it_switches_members(group):
    browser = browser_of(group, "Ann Lee")
    asked = get(browser, f"/join/?pin={code(group, 'Bo Fox')}")
    assert (asked.url, asked.heading, who(browser)) == ("/join/", "Switch member?", ["Ann Lee"])
    assert "Bo Fox" not in asked.reload()
    asked.press("Switch")
    assert who(browser) == ["Bo Fox"]


@pytest.mark.parametrize("typed", ["é" * 500, 'a;b"c', "x%0Ay"])
def test_a_garbled_code_is_just_wrong(visitor, typed):
    assert "Nobody has that code" in get(visitor, f"/join/?pin={typed}")


def test_a_replaced_code_and_a_deleted_groups_are_wrong(group):
    old, other = code(group), code(group, "Bo Fox")
    group.members.filter(name="Ann Lee").update(code=new_code())
    assert "Nobody has that code" in join(old, "")
    group.owner = None
    group.save()
    assert "Nobody has that code" in join(other, "")


def test_wrong_codes_and_pins_share_one_limit_by_link_too(group, visitor, clock):
    for _ in range(4):
        get(visitor, f"/join/?pin={WRONG}")
        join(WRONG, "", visitor)
    join("000000", "", visitor), join("000000", "", visitor)
    for page in (join(code(group), "", visitor), get(visitor, f"/join/?pin={code(group)}")):
        assert (page.status, page.url) == (429, "/join/")
    assert who(visitor) == []
    clock.shift(61)
    assert join(code(group), "", visitor).url == "/me/"


@pytest.mark.parametrize("leaving", ["done", "closes the browser", "walks away"])
def test_the_next_member_at_a_computer_gets_nothing_of_the_last(owner, group, leaving):
    room, computer = Hosted(owner, group=group.key), browser_of(group, "Ann Lee")
    seat = join(room.pin, "", computer)
    if leaving == "done":
        page = get(computer, "/me/")
        page.press("Done")
        assert page.press("Done").url == "/join/"
        assert (who(computer), seat.reload().url) == ([], "/join/")
    elif leaving == "closes the browser":
        del computer.cookies["member"]
    join(code(group, "Bo Fox"), "", computer)
    assert (who(computer), seat.reload().url) == (["Bo Fox"], "/join/")
    assert "Bo Fox" in join(room.pin, "", computer)
    assert "2 players" in room.screen


def test_a_linked_account_needs_no_code_until_it_is_unlinked(owner, group, stranger):
    page = join(code(group), "", stranger)
    for _click in range(2):
        assert "Ann Lee is linked to your account" in page.press("Link to my account")
    assert not stranger.cookies["member"].value
    assert "My class or league" in get(stranger, "/")
    page = get(stranger, "/me/")
    for _click in range(2):
        page.press("Unlink from my account")
    assert who(stranger) == []


def test_done_signs_out_only_a_linked_account(owner, group, stranger):
    join(code(group), "", owner).press("Done")
    link(stranger, code(group)).press("Done")
    assert (is_signed_in(owner), is_signed_in(stranger), who(stranger)) == (True, False, [])


def test_a_member_has_one_account(owner, group, stranger):
    early = join(code(group), "", owner)
    link(stranger, code(group))
    assert "Sign in to that account" in early.press("Link to my account")
    assert "Link to my account" not in early.reload()
    post(owner, "/me/untie/", member=early.fields["member"])
    assert who(stranger) == ["Ann Lee"]


def test_an_account_has_one_member_in_each_of_a_few_groups(owner, group, stranger, monkeypatch):
    monkeypatch.setattr(entry, "MAX_MEMBERSHIPS", 2)
    link(stranger, code(group))
    assert "already linked to Ann Lee" in link(stranger, code(group, "Bo Fox"))
    link(stranger, code(make_group(owner.user, "Cy Orr"), "Cy Orr"))
    assert who(stranger) == ["Ann Lee", "Cy Orr"]
    assert "linked to 2 members" in link(stranger, code(make_group(owner.user, "Di"), "Di"))


def test_only_an_account_with_the_code_can_link(group, stranger, questions):
    ann, guest = group.members.get(name="Ann Lee"), browser_of(group, "Ann Lee")
    start(guest)
    assert "Link to my account" not in get(guest, "/me/")
    assert post(guest, "/me/tie/", member=ann.pk).url.startswith("/accounts/login/")
    assert "Nothing was linked" in post(stranger, "/me/tie/", member=ann.pk)
    assert not group.members.exclude(account=None).exists()


def test_an_account_unlinks_only_its_own_member(owner, group, stranger):
    unlink = link(stranger, code(group)).button("Unlink from my account")
    post(owner, unlink.action, **unlink.data)
    assert who(stranger) == ["Ann Lee"]
