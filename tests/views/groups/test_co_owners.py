import pytest

from tests.factories import PASSWORD
from tests.support.playing import get, my_data, post
from tests.views.groups.making import make_group
from tests.views.groups.owning import co_owner_of, homework, page_of
from tests.views.rooms.playing import make_quiz
from trivia.models import Group, Member, Quiz, Sitting, User
from trivia.services import erasing
from trivia.services.accounts import co_owners


@pytest.fixture(params=[make_group, make_quiz])
def thing(request, owner):
    return request.param(owner.user)


def co_owners_page(client, thing):
    return get(client, thing.get_absolute_url() + "co-owners/")


def delete_account(client):
    assert "are deleted" in post(client, "/accounts/delete/", password=PASSWORD)


def test_the_owner_adds_and_removes_a_colleague(owner, stranger, thing):
    assert co_owners_page(stranger, thing).status == 404
    form = co_owners_page(owner, thing)
    for _press in range(2):
        page = form.press("Add co-owner", name=" stranger")
        assert "Stranger is a co-owner." in page
    assert co_owners_page(stranger, thing).status == 200
    for _press in range(2):
        assert "Stranger" not in page.press("Remove")
    assert co_owners_page(stranger, thing).status == 404


def test_a_refusal_names_its_cause(staff, stranger, owner, settings, monkeypatch):
    form = co_owners_page(staff, make_group(staff.user))
    assert "no account named “Nobody”" in form.press("Add co-owner", name="Nobody")
    assert "owner already" in form.press("Add co-owner", name="Staff")
    monkeypatch.setattr(co_owners, "MAX_CO_OWNERS", 1)
    form.press("Add co-owner", name="Owner")
    assert "can be 1 co-owners" in form.press("Add co-owner", name="Stranger")
    settings.TRIVIA_HOSTING = "staff"
    assert "may not host" in form.press("Add co-owner", name="Stranger")


@pytest.mark.parametrize("make", [make_group, make_quiz])
def test_an_account_can_co_own_only_so_many(owner, staff, stranger, make, monkeypatch):
    monkeypatch.setattr(co_owners, "MAX_CO_OWNED", 1)
    first, second = co_owners_page(owner, make(owner.user)), co_owners_page(staff, make(staff.user))
    for _press in range(2):
        assert "Stranger is a co-owner." in first.press("Add co-owner", name="Stranger")
    assert "co-owner of 1 of these already" in second.press("Add co-owner", name="Stranger")
    assert stranger.user.shared_groups.count() + stranger.user.shared_quizzes.count() == 1


def test_a_co_owner_can_leave_but_not_choose_the_others(stranger, thing):
    colleague, other = co_owner_of(thing), co_owner_of(thing, "Other")
    page = co_owners_page(colleague, thing)
    for sent in ({"name": "Stranger"}, {"remove": other.user.pk}):
        assert "Only the owner" in post(colleague, page.url, **sent)
    for _press in range(2):
        assert "You are no longer a co-owner." in page.press("Leave")
    assert thing.co_owners.get() == other.user


@pytest.mark.parametrize("way", ["Leave", "Remove", "delete the account"])
def test_a_departing_co_owners_sittings_pass_to_the_owner(owner, way):
    group = make_group(owner.user, "Ann")
    colleague = co_owner_of(group)
    assert "Shared by Owner" in get(colleague, "/groups/")
    homework(colleague, group, {"Ann": "RRR"})
    if way == "delete the account":
        delete_account(colleague)
    else:
        co_owners_page(colleague if way == "Leave" else owner, group).press(way)
    assert Sitting.objects.get().owner == owner.user
    assert "Ann" in page_of(owner, group).follow("Report")


def test_a_deleted_accounts_things_pass_to_the_first_co_owner(owner, stranger):
    shared, own = make_group(owner.user, "Ann"), make_group(owner.user, "Bo", title="8A")
    kept = homework(owner, shared, {"Ann": "RRR"})
    homework(owner, own, {"Bo": "R"})
    quiz, heir = Quiz.objects.earliest("pk"), co_owner_of(shared)
    shared.co_owners.add(stranger.user)
    quiz.co_owners.add(stranger.user)
    delete_account(owner)
    assert (Group.objects.get().owner, shared.co_owners.get()) == (heir.user, stranger.user)
    assert (Quiz.objects.get().owner, quiz.co_owners.count()) == (stranger.user, 0)
    assert list(Sitting.objects.values_list("pk", "owner")) == [(kept.pk, heir.user.pk)]
    assert User.objects.get(is_guest=True) == Member.objects.get(name="Ann").player
    assert Member.objects.get().grades.count() == 1


def test_a_member_outlives_their_account(owner, stranger):
    group = make_group(owner.user, "Ann")
    group.members.update(account=stranger.user)
    delete_account(stranger)
    assert group.members.get().account is None


def test_my_data_has_groups_without_codes_and_grades_that_are_not_held_back(owner, stranger):
    group = make_group(owner.user, "Ann", "Bo")
    group.members.filter(name="Ann").update(account=stranger.user)
    shown = homework(owner, group, {"Ann": "RRR", "Bo": "R"})
    homework(owner, group, {"Ann": "RRR"}, holds_answers_back="yes")
    assert my_data(co_owner_of(group))["co_owned_groups"] == ["7B"]

    (owned,) = my_data(owner)["groups"]
    assert [member["name"] for member in owned["members"]] == ["Ann", "Bo"]
    assert {*owned["members"][0]} == {"name", "joined_at"}
    assert owned["co_owners"] == ["Colleague"]

    (membership,) = my_data(stranger)["memberships"]
    first, second = membership["grades"]
    assert first["points"] == shown.grades.get(member__name="Ann").points > 0
    assert {*second} == {"title", "date", "held_back"}


def test_a_deleted_report_is_out_of_everyones_reach_before_it_is_erased(owner, monkeypatch):
    group = make_group(owner.user, "Ann")
    colleague, assignment = co_owner_of(group), homework(owner, group, {"Ann": "R"})
    assert assignment.title in get(colleague, "/results/")
    monkeypatch.setattr(erasing, "REQUEST_SECONDS", 0)
    post(owner, f"/results/{assignment.key}/delete/")
    key = Sitting.objects.get().key
    for client in (owner, colleague):
        assert assignment.title not in get(client, "/results/")
        for url in (f"/results/{key}/", f"/assignments/{key}/manage/"):
            assert get(client, url).status == 404
