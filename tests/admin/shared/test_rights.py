import re
from importlib import import_module

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db.migrations.loader import MigrationLoader

from tests.admin.bank.test_import import send
from tests.admin.pages import QUESTIONS, act, play_game, save, staff_with
from tests.conftest import signed_in
from tests.factories import PASSWORD, CategoryFactory, QuestionFactory, UserFactory
from tests.support.playing import get, post
from tests.support.question_files import numbered
from tests.support.words import add_answers, play_round
from trivia.models import Category, Question, Report, Round, Turn, User, WordCategory
from trivia.services.accounts import accounts

pytestmark = pytest.mark.django_db

QUESTION_RIGHTS = [f"{action}_question" for action in ("add", "change", "delete", "view")]
PLAYERS = "/admin/trivia/user/"
MIGRATION = "0014_keep_staff_rights"


def open_lists(client):
    lists = {
        model._meta.model_name: f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        for model in admin.site._registry
    }
    return {name for name, url in lists.items() if client.get(url).status_code != 403}


def test_staff_with_particular_rights_have_those_alone():
    editor = staff_with(*QUESTION_RIGHTS)
    assert open_lists(editor) == {"question"}
    for path in ("product/add", "user/add", "validanswer/import", "question/opentdb"):
        assert editor.post(f"/admin/trivia/{path}/").status_code == 403
    Report.objects.create(question=QuestionFactory(status="pending"), reason="Hm")
    home = get(editor, "/admin/")
    assert ("Questions (1)" in home, "Reports" in home) == (True, False)
    assert "Open Trivia DB" not in get(editor, QUESTIONS)


@pytest.mark.parametrize(
    ("name", "other"),
    [("category", "question"), ("report", "question"), ("wordcategory", "validanswer")],
)
def test_a_list_links_only_to_pages_that_open(name, other):
    Report.objects.create(question=QuestionFactory(), reason="Hm")
    WordCategory.objects.create(name="Car")
    for rights, is_linked in (([], False), ([f"view_{other}"], True)):
        reply = staff_with(f"view_{name}", *rights).get(f"/admin/trivia/{name}/")
        assert (f'href="/admin/trivia/{other}/' in reply.content.decode()) == is_linked


def test_a_read_only_field_links_only_to_a_page_that_opens(owner):
    question = QuestionFactory(author=owner.user)
    game = play_game(owner.user)
    add_answers(Animal=["Cat"])
    play_round(owner, Animal="Cat")
    report = Report.objects.create(question=question, reason="Hm")
    for row, shown in (
        (question, question.category),
        (report, question),
        (game, owner.user),
        (Turn.objects.get(), owner.user),
        (Round.objects.get(), "Animal"),
    ):
        name = row._meta.model_name
        client = staff_with(f"view_{name}", "view_submission")
        page = get(client, f"/admin/trivia/{name}/{row.pk}/change/")
        assert str(shown) in page
        assert set(re.findall(r'href="/admin/trivia/(\w+)/\d', page.html)) <= {name, "submission"}
    page = get(staff_with(), f"{QUESTIONS}{question.pk}/change/")
    assert f'href="{PLAYERS}{owner.user.pk}/change/"' in page.html


@pytest.mark.parametrize("rights", [(), ("change_question",)])
def test_only_those_who_may_move_questions_are_led_to_them(rights):
    url = f"/admin/trivia/category/{QuestionFactory().category_id}/delete/"
    page = post(staff_with("view_category", "delete_category", *rights), url, post="yes")
    assert "was kept" in page
    assert ("Move them" in page, "must move them" in page) == (bool(rights), not rights)


def test_staff_with_none_look_after_all_content_and_an_empty_group_gives_nothing():
    client = staff_with()
    assert {"question", "product", "validanswer", "user"} <= open_lists(client)
    assert not {"group", "schedule"} & open_lists(client)
    client.user.groups.add(Group.objects.create(name="None yet"))
    assert open_lists(client) == set()


@pytest.mark.parametrize("rights", [(), ("add_user",)])
def test_staff_who_are_offered_add_player_can_add_one_without_rights(rights):
    client = staff_with(*rights)
    page = get(client, f"{PLAYERS}add/")
    done = save(page, username="Ann", password1=PASSWORD, password2=PASSWORD, is_staff="on")
    assert (done.status, "was added successfully" in done) == (200, True)
    ann = User.objects.get(username="Ann", is_staff=False)
    assert client.post(f"{PLAYERS}{ann.pk}/password/").status_code == 403


def test_an_import_creates_a_category_only_for_those_who_may():
    CategoryFactory(name="Maps")
    page = send(staff_with(*QUESTION_RIGHTS), numbered(2)).press("Import")
    assert "You may not add categories, and “Pub quiz” is new." in page
    assert "Imported 2," in page.press("Import", category="maps")
    assert Category.objects.count() == 1

    words = staff_with("add_validanswer")
    page = post(words, "/admin/trivia/validanswer/import/", category="Car", text="Audi")
    assert ("You may not add categories." in page, page.fields["text"]) == (True, "Audi")
    WordCategory.objects.create(name="Car")
    assert "Imported 1," in save(page)


@pytest.mark.parametrize(("rights", "status"), [((), "approved"), (("view_product",), "pending")])
def test_a_submitted_question_goes_live_only_for_those_who_may_add_one(rights, status):
    names = ("question", "correct", "wrong1", "wrong2", "wrong3", "clue1", "clue2")
    client = staff_with(*rights)
    assert ("Staff look at each" in get(client, "/questions/new/")) == (status == "pending")
    client.post("/questions/new/", {name: name for name in names})
    assert Question.objects.get().status == status


@pytest.mark.parametrize(("rights", "statuses"), [((), [200, 201]), (QUESTION_RIGHTS, [403, 403])])
def test_a_staff_token_follows_its_owners_rights(owner, visitor, settings, rights, statuses):
    settings.TRIVIA_SIGNUP = "closed"
    client = staff_with(*rights)
    assert ("act for any player" in get(client, "/accounts/tokens/")) == (not rights)
    headers = {"Authorization": f"Bearer {accounts.save_with_token(client.user)}"}
    new = {"user_name": "Ann", "email": "ann@example.com"}
    replies = [
        visitor.get("/api/trivia/v1/user/Owner/games", headers=headers),
        visitor.post("/api/trivia/v1/user", new, "application/json", headers=headers),
    ]
    assert [reply.status_code for reply in replies] == statuses


def test_losing_the_last_right_gives_nobody_everything_unnoticed(staff):
    member, group = staff_with("delete_group"), Group.objects.create(name="Editors")
    member.user.groups.add(group)
    url = f"/admin/auth/group/{group.pk}/delete/"
    assert member.post(url, {"post": "yes"}).status_code == 403
    member.user.user_permissions.clear()
    assert "who has no other rights" in post(staff, url, post="yes")
    act(staff, "/admin/auth/group/", "delete_selected", [group], post="yes")
    assert Group.objects.get() == group

    page = save(get(staff, f"{PLAYERS}{member.user.pk}/change/"), groups=[])
    assert (page.url, "can edit all content" in page) == (PLAYERS, True)
    post(staff, url, post="yes")
    assert not Group.objects.exists()


def test_the_upgrade_keeps_what_staff_had():
    namesake = Group.objects.create(name="All content")
    plain, given, member = staff_with().user, staff_with("change_user").user, staff_with().user
    player = UserFactory()
    namesake.user_set.add(member, player)
    ContentType.objects.filter(model="product").delete()  # As if it were not created yet.

    apps = MigrationLoader(None).project_state(("trivia", MIGRATION)).apps
    import_module(f"trivia.migrations.{MIGRATION}").keep_rights(apps, None)

    assert open_lists(signed_in(given)) == open_lists(signed_in(member))
    assert open_lists(signed_in(member)) == open_lists(signed_in(plain))
    assert [user.has_perm("trivia.change_user") for user in (given, member)] == [True, False]
    assert member.has_perm("trivia.change_product")
    assert (player.get_all_permissions(), plain.groups.count()) == (set(), 0)
    assert Permission.objects.get(codename="add_product").name == "Can add product"
