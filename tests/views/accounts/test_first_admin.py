import pytest
from django.test import Client

from tests.factories import PASSWORD, UserFactory
from tests.support.playing import get, post
from trivia.models import User
from trivia.services.accounts import first_admin


@pytest.fixture
def link(db):
    return first_admin.link_path()


def claim(client, link, name="Boss"):
    return post(client, link, username=name, password1=PASSWORD, password2=PASSWORD)


@pytest.mark.parametrize("signup", ["open", "closed"])
def test_the_link_makes_an_admin_and_opens_the_home_page(visitor, link, settings, signup):
    settings.TRIVIA_SIGNUP = signup
    page = claim(visitor, link)
    assert (page.url, page.status) == ("/", 200)
    assert User.objects.get().is_superuser
    assert first_admin.link_path() is None


def test_it_works_once_even_if_that_admin_is_gone(visitor, link):
    claim(visitor, link)
    assert claim(Client(), link, "Second").status == 404
    User.objects.all().delete()
    assert first_admin.link_path() != link
    assert claim(Client(), link, "Third").status == 404


def test_neither_a_look_nor_a_mistake_nor_a_restart_uses_it_up(visitor, link):
    assert get(visitor, link).status == 200
    assert "slash" in claim(visitor, link, "a/b")
    assert first_admin.link_path() == link


def test_it_dies_when_an_admin_is_made_another_way(visitor, link):
    UserFactory(is_staff=True, is_superuser=True)
    assert claim(visitor, link).status == 404


def test_a_wrong_token_is_404(visitor, link):
    assert claim(visitor, link[:-2] + "x/").status == 404
    assert not User.objects.exists()
