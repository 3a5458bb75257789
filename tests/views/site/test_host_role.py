"""TRIVIA_HOSTING=hosts."""

import pytest

from tests.support.playing import get, post
from tests.views.quizzes.making import new_quiz
from trivia.models import User

pytestmark = pytest.mark.django_db

HOSTS_PAGES = ("/quizzes/", "/groups/", "/host/", "/party/")


def act(staff, action, user):
    return post(staff, "/admin/trivia/user/", action=action, _selected_action=user.pk)


def test_only_those_with_the_role_host_and_they_are_not_staff(settings, staff, owner, visitor):
    settings.TRIVIA_HOSTING = "hosts"
    assert all("only hosts" in get(owner, url) for url in HOSTS_PAGES)
    assert "only hosts" in get(visitor, "/party/")
    assert "Host a live room" not in get(owner, "/")

    assert "1 player has the host role." in act(staff, "make_hosts", owner.user)
    assert [get(owner, url).status for url in HOSTS_PAGES] == [200] * 4
    assert "Host a live room" in get(owner, "/")
    assert new_quiz(owner).status == 200
    assert get(owner, "/admin/").heading == "Sign in"

    act(staff, "unmake_hosts", owner.user)
    assert [get(owner, url).status for url in HOSTS_PAGES] == [403] * 4
    assert [get(staff, url).status for url in HOSTS_PAGES] == [200] * 4


def test_the_role_does_not_count_where_only_staff_host(settings, owner):
    settings.TRIVIA_HOSTING = "staff"
    User.objects.update(is_host=True)
    assert all("only staff" in get(owner, url) for url in HOSTS_PAGES)
