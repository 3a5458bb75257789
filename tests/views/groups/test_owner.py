import re

import pytest

from tests.support.playing import get, post, run_tasks
from tests.views.groups.making import browser_of, make_group
from tests.views.groups.owning import co_owner_of, homework, names_in, page_of
from trivia.models import Game, Grade, Group, Member, SeatAnswer, Sitting, User
from trivia.rules import groups as rules
from trivia.services import erasing


def test_a_pasted_class_becomes_one_group_even_if_sent_twice(owner):
    form = get(owner, "/groups/")
    for _press in range(2):
        page = form.press("New group", title="7B", names="\tName\r\n1\t<b>Bo\r\n2\tÄnn")
    assert page.heading == "7B"
    assert "Left out: line 1 (“Name”); column 1 (“1”)." in page
    assert "<b>Bo Änn" in page
    assert names_in(Group.objects.get()) == ["<b>Bo", "Änn"]
    assert "7B 2 members" in form.reload()


def test_a_refused_list_is_kept_and_makes_nothing(owner):
    page = get(owner, "/groups/").press("New group", title="7B", names="Ann\nBo\nann")
    assert "“ann” on lines 1 and 3" in page
    assert page.fields["names"] == "Ann\nBo\nann"
    assert not Group.objects.exists()


def test_adding_skips_and_names_those_who_are_there(owner):
    group = make_group(owner.user, "Ann")
    page = page_of(owner, group).press("Add", names="ann\nBo")
    assert "Added 1 member." in page
    assert "Already in the group: ann." in page
    assert "Added" not in page.press("Add", names="ann\nBo")
    assert "required" in page.press("Add", names=" \n")
    assert names_in(group) == ["Ann", "Bo"]


def test_the_limits_are_stated(owner, monkeypatch):
    monkeypatch.setattr(rules, "MAX_GROUPS", 1)
    names = "\n".join(f"Pupil {n}" for n in range(1000))
    page = get(owner, "/groups/").press("New group", title="All", names=names)
    assert "1000 members" in page
    assert "that would make 1001" in page.press("Add", names="One more")
    assert "You can keep 1 groups" in get(owner, "/groups/").press("New group", title="More")


def test_a_rename_does_not_undo_another_tabs(owner):
    form = page_of(owner, make_group(owner.user)).follow("Rename")
    assert form.press("Save", title="8B").heading == "8B"
    refused = form.press("Save", title="9B")
    assert "renamed it to “8B”" in refused
    assert refused.press("Save").heading == "9B"


def test_everyone_else_gets_404(owner, stranger, staff, visitor):
    group = make_group(owner.user, "Ann")
    colleague, code = co_owner_of(group), group.members.get().code
    member = f"members/{group.members.get().pk}/"
    endings = ["", "rename/", "delete/", "co-owners/", "cards/", "codes.csv", "replace-codes/"]
    endings += [member + each for each in ("", "move/", "remove/", "card/", "replace-code/")]
    strangers_own = make_group(stranger.user).get_absolute_url()
    for ending in endings:
        url = group.get_absolute_url() + ending
        response = owner.get(url)
        assert (response.status_code, response["Cache-Control"]) == (200, "no-store"), url
        assert colleague.get(url).status_code == (403 if ending == "delete/" else 200), url
        for client in (stranger, staff, visitor, browser_of(group, "Ann")):
            assert client.get(url).status_code == client.post(url).status_code == 404, url
        if ending.startswith(member):
            assert stranger.post(strangers_own + ending).status_code == 404
    assert colleague.post(group.get_absolute_url() + "delete/").status_code == 403
    assert group.members.get().code == code


def test_only_hosts_have_groups_and_their_links(owner, staff, visitor, settings):
    def header(client):
        html = re.search(r"<header.*</header>", get(client, "/").html, re.DOTALL)[0]
        return re.findall(r">(My quizzes|Groups|Host)<", html)

    assert header(owner) == ["My quizzes", "Groups", "Host"]
    assert header(visitor) == []
    assert get(visitor, "/groups/").url.startswith("/accounts/login/")
    settings.TRIVIA_HOSTING = "staff"
    assert (header(owner), len(header(staff))) == ([], 3)
    assert get(owner, "/groups/").status == 403


def test_deleting_erases_all_that_was_the_groups(owner):
    group, other = make_group(owner.user, "Ann", "Bo"), make_group(owner.user, "Cy", title="8A")
    homework(co_owner_of(group), group, {"Ann": "RRR", "Bo": "R"})
    kept = homework(owner, other, {"Cy": "R"})
    form = page_of(owner, group).follow("Delete")
    for _press in range(2):
        assert "The group is deleted." in form.press("Delete group")
    assert [Group.objects.get(), Sitting.objects.get().pk] == [other, kept.pk]
    for model in (Member, Game, Grade, SeatAnswer):
        assert model.objects.count() == 1
    assert User.objects.get(is_guest=True).holds_for.name == "Cy"


@pytest.mark.django_db(transaction=True)
def test_a_large_group_is_out_of_reach_at_once_and_erased_later(owner, visitor, monkeypatch):
    group = make_group(owner.user, "Ann")
    assignment, ann = homework(owner, group, {"Ann": "R"}), browser_of(group, "Ann")
    monkeypatch.setattr(erasing, "REQUEST_SECONDS", 0)
    post(owner, group.get_absolute_url() + "delete/")
    assert Member.objects.exists()
    assert get(visitor, f"/assignments/{assignment.key}/").status == 404
    assert "Ann" not in get(ann, "/me/")
    assert "7B" not in get(owner, "/groups/")
    run_tasks()
    assert not erasing.is_unfinished()
    assert not Member.objects.exists()
    assert User.objects.get() == owner.user
