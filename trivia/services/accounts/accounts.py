"""Creating, changing and deleting accounts."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_noop

from trivia import languages
from trivia.games import every_hook
from trivia.models import Game, Member, Sitting, User
from trivia.rules.errors import Taken
from trivia.services import erasing, games, standings
from trivia.services.accounts import co_owners, mail, tokens
from trivia.services.bank import met, reviews

GUEST_LIFETIME = timedelta(days=30)


@contextmanager
def _refuse_if_taken() -> Iterator[None]:
    """Refuse a name or email address that someone else took after the form had checked it."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError:
        raise Taken(gettext_noop("That name or email address has just been taken.")) from None


@contextmanager
def _announce_new_address(user: User) -> Iterator[None]:
    """Tell the old email address if the enclosed save replaces it."""
    old_address = games.lock_player(user).email if user.pk else ""
    yield
    mail.tell_old_address(user, old_address)


def save(user: User) -> None:
    """Store a new or changed account, and keep the leaderboards in step with it."""
    is_new = user.pk is None
    with _refuse_if_taken(), _announce_new_address(user):
        user.save()
        if not is_new:  # A new account has no games to count.
            standings.rebuild(user)


@transaction.atomic
def sign_up(user: User) -> None:
    """Store a new account, which may be a guest's own row."""
    if user.pk and not games.lock_player(user).is_guest:
        raise Taken(gettext_noop("You have just signed up in another tab."))
    save(user)


@transaction.atomic
def save_with_token(user: User) -> str:
    """Create an account with an API token, because an API user may have no password."""
    save(user)
    return tokens.create(user, "API sign-up")


def create_guest(browser_secret: str = "", idempotency_key: str = "") -> User:
    """Create a guest. A form that is sent twice gets the same one, since a reply can be lost."""
    if not (browser_secret and idempotency_key):
        return User.objects.create_guest()
    key = salted_hmac("trivia.guest", repr((browser_secret, idempotency_key))).hexdigest()
    return User.objects.create_guest(key)


def change(user: User, **fields: object) -> None:
    """Save the given fields. Use `save` for a field that affects the leaderboards."""
    for name, value in fields.items():
        setattr(user, name, value)
    with _refuse_if_taken(), _announce_new_address(user) if "email" in fields else nullcontext():
        user.save(update_fields=fields)


@transaction.atomic
def merge_guest(guest: User, user: User) -> bool:
    """Move a guest's games, rooms, questions and reports to the account, and delete the guest.

    Returns False if a game was dropped because the account had already used its one attempt.
    """
    erasing.lock_sittings(guest.sittings.all())
    # A move locks the game before the player, so using the same order here avoids a deadlock.
    Game.objects.filter(user=guest).update(user=user)
    guest.turns.update(user=user)
    game_count = user.games.count()
    for hand_over in every_hook("hand_over"):
        hand_over(guest, user)
    met.forget_saved(user)
    reviews.hand_over(guest, user)
    if not guest.wants_pictures:
        switch_pictures(user, is_on=False)
    guest.sittings.update(owner=user)
    guest.questions.update(author=user)
    reported = user.reports.filter(is_resolved=False).values("question")
    guest.reports.exclude(question__in=reported).update(user=user)
    guest.delete()
    standings.rebuild(user)
    return user.games.count() == game_count


def switch_pictures(user: User, *, is_on: bool) -> None:
    """Set whether the player is asked questions that have a picture."""
    User.objects.filter(pk=user.pk).update(wants_pictures=is_on)


def record_visit(user: User, now: datetime) -> None:
    User.objects.filter(pk=user.pk, is_active=True).update(last_seen=now)


def record_language(user: User, language: str) -> None:
    if language != languages.usable(user.language):
        User.objects.filter(pk=user.pk).update(language=language)


def withdraw_idle_guests(now: datetime, limit: int) -> int:
    """Withdraw up to `limit` guests who have not visited for a month, and return how many."""
    idle = existing().filter(is_guest=True, last_seen__lt=now - GUEST_LIFETIME)
    # The guest that holds a member's games never visits, and lasts as long as the member.
    idle = idle.exclude(Exists(Member.objects.filter(player=OuterRef("pk"))))
    ids = list(idle.values_list("pk", flat=True)[:limit])
    return erasing.withdraw_players(idle.filter(pk__in=ids))


def delete(user: User) -> None:
    """Remove the player and their games. What they gave to others or shared with them stays."""
    withdraw(user)
    erasing.finish()


@transaction.atomic
def withdraw(user: User) -> None:
    """Make the player disappear from the site at once. `erasing.finish` deletes the rows later."""
    if not lock_for_deletion(user):
        return
    for part_with in every_hook("part_with"):
        part_with(user)
    co_owners.pass_on(user)
    user.memberships.update(account=None)
    erasing.withdraw_groups(user.own_groups.all())
    erasing.withdraw_players(existing().filter(pk=user.pk))


def lock_for_deletion(user: User) -> bool:
    """Lock the player and what they run. Return False if another request has deleted them."""
    erasing.lock_sittings(Sitting.objects.run_by(user))
    games.lock_all(user.games.unfinished())
    return existing().filter(pk=user.pk).select_for_update(no_key=True).first() is not None


def existing() -> QuerySet[User]:
    """Every player who has not been deleted."""
    return User.objects.exclude(last_seen=erasing.NEVER)
