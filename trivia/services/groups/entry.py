"""A member's ways in: their code, or an account that it is linked to."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.models import Member, User
from trivia.rules import groups as rules
from trivia.rules.errors import BadInput, NotAllowed
from trivia.services import games
from trivia.services.site import rate_limits

MAX_MEMBERSHIPS = 50


def find_by_code(typed: str, device: str, address: str, now: datetime) -> Member:
    """Wrong codes count as wrong PINs."""
    rate_limits.check_wrong_pins(device, address, now)
    members = Member.objects.filter(group__owner__isnull=False).select_related("group")
    if member := members.filter(code=rules.parse_code(typed)).first():
        return member
    rate_limits.count_wrong_pin(device, address, now)
    raise BadInput(
        gettext_noop("Nobody has that code. Check its %(length)d letters, or ask for a new one."),
        length=rules.CODE_LENGTH,
    )


@transaction.atomic
def link_to_account(member: Member, account: User) -> None:
    games.lock_player(account)
    others = account.memberships.filter(group__owner__isnull=False).exclude(pk=member.pk)
    if other := others.filter(group=member.group_id).first():
        raise NotAllowed(
            gettext_noop("Your account is already linked to %(name)s in this group."),
            name=other.name,
        )
    if others.count() >= MAX_MEMBERSHIPS:
        message = gettext_noop("An account can be linked to %(limit)d members. Unlink one first.")
        raise NotAllowed(message, limit=MAX_MEMBERSHIPS)
    same = Member.objects.filter(pk=member.pk, code=member.code)
    same.filter(account=None).update(account=account)
    if not same.filter(account=account).exists():
        raise NotAllowed(
            gettext_noop(
                "%(name)s is linked to another account, and a member can be linked to only one. "
                "Sign in to that account and unlink it first."
            ),
            name=member.name,
        )


def unlink_from_account(member_id: int, account: User) -> None:
    account.memberships.filter(pk=member_id).update(account=None)
