"""Finding, making and deleting groups, and adding their members."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.models import Group, Member, User
from trivia.rules import groups as rules
from trivia.rules import nicknames
from trivia.rules.errors import NotAllowed, NotFound
from trivia.rules.text import name_key
from trivia.services import erasing, games
from trivia.services.site import idempotency


def find(user: User, key: str) -> Group:
    try:
        return Group.objects.run_by(user).get(key=key)
    except Group.DoesNotExist:
        raise NotFound(gettext_noop("There is no such group.")) from None


def lock(group: Group) -> Group:
    """Lock the group until the transaction ends, and return a fresh copy of it."""
    rows = Group.objects.select_for_update(no_key=True)
    if locked := rows.filter(pk=group.pk, owner__isnull=False).first():
        return locked
    raise NotFound(gettext_noop("There is no such group."))


@transaction.atomic
def create(owner: User, *, title: str, names: Sequence[str], idempotency_key: str = "") -> Group:
    games.lock_player(owner)
    key = idempotency.row_key(owner, idempotency_key, "group", title, *names)
    if sent_before := owner.own_groups.filter(key=key).first():
        return sent_before
    if owner.own_groups.count() >= rules.MAX_GROUPS:
        raise NotAllowed(
            gettext_noop("You can keep %(limit)d groups. Delete one to make room."),
            limit=rules.MAX_GROUPS,
        )
    group = owner.own_groups.create(key=key, title=title)
    add_members(group, names)
    return group


@transaction.atomic
def add_members(group: Group, names: Sequence[str]) -> list[str]:
    """Return the names that were skipped, because the group has them already."""
    lock(group)
    # Members' names become nicknames in reports, so they must differ as nicknames do.
    taken = set(map(nicknames.key, group.members.values_list("name", flat=True)))
    new = [name for name in names if nicknames.key(name) not in taken]
    if (count := group.members.count() + len(new)) > rules.MAX_MEMBERS:
        raise rules.too_many_members(count)
    members = [Member(group=group, name=name, name_key=name_key(name)) for name in new]
    Member.objects.bulk_create(members, batch_size=100)
    return [name for name in names if nicknames.key(name) in taken]


def delete(group: Group) -> None:
    """Delete the group, with its members, assignments and rooms."""
    erasing.withdraw_groups(Group.objects.filter(pk=group.pk))
    erasing.finish()
