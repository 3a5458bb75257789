"""Deleting a group, with its members, assignments and rooms."""

from trivia.models import Group
from trivia.services import erasing


def delete(group: Group) -> None:
    erasing.withdraw_groups(Group.objects.filter(pk=group.pk))
    erasing.finish()
