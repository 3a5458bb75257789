"""Colleagues, and members' results, for the tests of an owner's pages."""

from django.test import Client
from django.utils import timezone

from tests.conftest import signed_in
from tests.factories import UserFactory
from tests.playing import get
from tests.views.quizzes.making import sit
from tests.views.rooms.playing import make_quiz
from trivia.models import Assignment, Seat, Sitting
from trivia.services.groups import grades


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
    """An assignment of three questions that those members have sat, made as an open link."""
    assign = get(client, f"/quizzes/{make_quiz(client.user).key}/assign/")
    manage = assign.press("Assign", **options)
    assignment = Assignment.objects.latest("pk")
    for name, moves in moves_by_name.items():
        member, browser = group.members.get(name=name), Client()
        if member.player:
            browser.force_login(member.player, backend="trivia.backends.NameBackend")
        sit(manage, name, moves, browser)
        seat = Seat.objects.latest("pk")
        seat.member, seat.possible_points = member, 15
        seat.handed_in_at = timezone.now() if seat.game.game_over else None
        seat.save()
        member.player = seat.game.user
        member.save()
    Sitting.objects.filter(pk=assignment.pk).update(group=group)
    assignment.refresh_from_db()
    grades.refresh(assignment)
    return assignment
