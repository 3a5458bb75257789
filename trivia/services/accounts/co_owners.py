"""The colleagues with whom an owner shares a quiz or a group."""

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.translation import gettext_noop

from trivia.models import Group, Quiz, Sitting, User
from trivia.rules.errors import NotAllowed, NotFound
from trivia.rules.groups import MAX_CO_OWNERS
from trivia.rules.text import name_key
from trivia.services import erasing
from trivia.services.accounts import hosts

Shared = Quiz | Group

# One account can be a co-owner of this many quizzes, and of as many groups.
MAX_CO_OWNED = 200


def of(thing: Shared) -> list[User]:
    """The co-owners, in the order in which they were added."""
    links = thing.co_owners.through._default_manager.filter(**{str(thing._meta.model_name): thing})
    users = thing.co_owners.in_bulk()
    return [users[pk] for pk in links.order_by("pk").values_list("user", flat=True) if pk in users]


@transaction.atomic
def add(user: User, thing: Shared, *, name: str) -> User:
    _check_is_owner(user, _lock(thing))
    colleague = User.objects.filter(name_key=name_key(name), is_active=True).first()
    if colleague is None:
        raise NotAllowed(gettext_noop("There is no account named “%(name)s”."), name=name)
    if colleague == user:
        raise NotAllowed(gettext_noop("You are the owner already."))
    if not hosts.may_host(colleague):
        raise NotAllowed(gettext_noop("“%(name)s” may not host on this site."), name=str(colleague))
    if thing.co_owners.exclude(pk=colleague.pk).count() >= MAX_CO_OWNERS:
        raise NotAllowed(
            gettext_noop("There can be %(limit)d co-owners. Remove one to make room."),
            limit=MAX_CO_OWNERS,
        )
    _check_has_room(colleague, thing)
    thing.co_owners.add(colleague)
    return colleague


@transaction.atomic
def remove(user: User, thing: Shared, co_owner_id: int) -> None:
    """Remove a co-owner. The owner can remove anyone, and a co-owner only themselves."""
    made = Sitting.objects.none()
    if isinstance(thing, Group):
        made = thing.sittings.filter(owner=co_owner_id)
        erasing.lock_sittings(made)
    locked = _lock(thing)
    if user.pk != co_owner_id:
        _check_is_owner(user, locked)
    thing.co_owners.remove(co_owner_id)
    _give_to_group_owners(made)


def pass_on(user: User) -> None:
    """Give each quiz and group of an account that is being deleted to its first co-owner.

    Those without a co-owner stay with the account. The caller must have locked its sittings.
    """
    shared: list[Shared] = [
        *user.quizzes.filter(co_owners__isnull=False).distinct().order_by("pk"),
        *user.own_groups.filter(co_owners__isnull=False).distinct().order_by("pk"),
    ]
    for thing in shared:
        if heirs := of(_lock(thing)):
            thing.owner = heirs[0]
            thing.save(update_fields=["owner"])
            thing.co_owners.remove(heirs[0])
    _give_to_group_owners(user.sittings.filter(group__owner__isnull=False))
    user.shared_quizzes.clear()
    user.shared_groups.clear()


def _give_to_group_owners(sittings: QuerySet[Sitting]) -> None:
    sittings.update(owner=Subquery(Group.objects.filter(pk=OuterRef("group")).values("owner")))


def _lock(thing: Shared) -> Shared:
    rows = type(thing)._default_manager.select_for_update(no_key=True)
    if locked := rows.filter(pk=thing.pk, owner__isnull=False).first():
        return locked
    raise NotFound(gettext_noop("Its owner has just deleted this."))


def _check_has_room(colleague: User, thing: Shared) -> None:
    """Limit what one account co-owns. Nobody is asked first, so others could flood its lists."""
    shared = colleague.shared_groups if isinstance(thing, Group) else colleague.shared_quizzes
    if shared.exclude(pk=thing.pk).count() >= MAX_CO_OWNED:
        raise NotAllowed(
            gettext_noop(
                "“%(name)s” is a co-owner of %(limit)d of these already, which is the limit. "
                "Ask them to leave one."
            ),
            name=str(colleague),
            limit=MAX_CO_OWNED,
        )


def _check_is_owner(user: User, thing: Shared) -> None:
    if thing.owner_id != user.pk:
        raise NotAllowed(gettext_noop("Only the owner can add and remove co-owners."))
