"""A group, and a browser that has a member's code."""

from django.http import HttpResponse
from django.test import Client

from trivia.models import Group
from trivia.rules.text import name_key
from trivia.views.groups import access


def make_group(owner, *names, title="7B"):
    group = Group.objects.create(owner=owner, title=title)
    for name in names:
        group.members.create(name=name, name_key=name_key(name))
    return group


def browser_of(group, name):
    client, response = Client(), HttpResponse()
    access.remember(response, group.members.get(name=name))
    client.cookies.update(response.cookies)
    return client
