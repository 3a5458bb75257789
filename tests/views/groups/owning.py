"""Colleagues, and members' results, for the tests of an owner's pages."""

from tests.conftest import signed_in
from tests.factories import UserFactory
from tests.support.playing import get
from tests.views.groups.making import assign, browser_of, do
from trivia.models import Assignment


def co_owner_of(thing, name="Colleague"):
    colleague = signed_in(UserFactory(username=name))
    thing.co_owners.add(colleague.user)
    return colleague


def page_of(client, group, name=""):
    page = get(client, group.get_absolute_url())
    return page.follow(name) if name else page


def names_in(group):
    return sorted(group.members.values_list("name", flat=True))


def homework(client, group, moves_by_name, **options):
    """An assignment of three questions that those members have sat."""
    link = assign(client, group, **options).url.removesuffix("manage/")
    for name, moves in moves_by_name.items():
        do(get(browser_of(group, name), link).press("Start"), moves)
    return Assignment.objects.latest("pk")
