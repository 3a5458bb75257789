"""Rate limits. Limits per IP address are generous, because a whole school may share one."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256
from ipaddress import IPv6Address, IPv6Network
from math import ceil

from django.db import transaction
from django.utils.translation import gettext_noop

from trivia.models import Tally
from trivia.models.prepared import Param, Prepared
from trivia.rules.errors import TooOften

_named = Prepared(lambda: Tally.objects.filter(name=Param("name")))


@dataclass(frozen=True)
class RateLimit:
    """Allows each `who`, such as an account or a network, `max_count` uses in each `period`."""

    name: str
    max_count: int
    period: timedelta
    # This message may use `limit`, and the time left to wait in `seconds`, `minutes` or `hours`.
    refusal: str = gettext_noop("Too many tries. Try again in %(seconds)d seconds.")

    def check(self, who: str, now: datetime) -> None:
        """Raise `TooOften` if the limit has been reached, without counting a use."""
        tally = _named.first(name=self._name(who))
        if tally and tally.count >= self.max_count and tally.resets_at > now:
            seconds = ceil((tally.resets_at - now).total_seconds())
            wait = {"minutes": ceil(seconds / 60), "hours": ceil(seconds / 3600)}
            raise TooOften(self.refusal, limit=self.max_count, seconds=seconds, **wait)

    @transaction.atomic
    def count(self, who: str, now: datetime, amount: int = 1) -> None:
        tally = self._locked(who, now)
        if tally.resets_at <= now:
            tally.count, tally.resets_at = 0, now + self.period
        tally.count += amount
        tally.save()

    def consume(self, who: str, now: datetime, amount: int = 1) -> None:
        """Count a use, or raise `TooOften`. The last `amount` may go over the limit."""
        # Checking before the lock as well keeps a flood of refused requests from taking it.
        self.check(who, now)
        with transaction.atomic():
            self._locked(who, now)
            self.check(who, now)
            self.count(who, now, amount)

    def _locked(self, who: str, now: datetime) -> Tally:
        tallies = Tally.objects.select_for_update()
        return tallies.get_or_create(name=self._name(who), defaults={"resets_at": now})[0]

    def _name(self, who: str) -> str:
        return f"{self.name}/{_digest(who)}"


def forget(who: str) -> None:
    """Delete what every limit has counted for them."""
    Tally.objects.filter(name__endswith=_digest(who)).delete()


def _digest(who: str) -> str:
    return sha256(who.encode()).hexdigest()[:32]


NEW_USERS = RateLimit(
    "new-users",
    1000,
    timedelta(minutes=10),
    gettext_noop(
        "Too many sign-ups from your network: the limit is %(limit)d in ten minutes. "
        "Try again in %(seconds)d seconds."
    ),
)
SIGN_ONS = RateLimit(
    "sign-ons",
    6000,
    timedelta(minutes=10),
    gettext_noop(
        "Too many single sign-on requests from your network: the limit is %(limit)d in ten "
        "minutes. Try again in %(seconds)d seconds."
    ),
)
NEW_GUESTS = RateLimit(
    "new-guests",
    3000,
    timedelta(hours=1),
    gettext_noop(
        "Too many new guests from your network: the limit is %(limit)d an hour. "
        "Sign in, or try again in %(minutes)d min."
    ),
)
NEW_PARTIES = RateLimit(
    "new-parties",
    300,
    timedelta(hours=1),
    gettext_noop(
        "Too many new rooms from your network: the limit is %(limit)d an hour. "
        "Try again in %(minutes)d min."
    ),
)
CONTRIBUTIONS = RateLimit(
    "contributions",
    3000,
    timedelta(days=1),
    gettext_noop(
        "Too many questions, reports and words from your network: the limit is %(limit)d a day. "
        "Try again in %(hours)d h."
    ),
)
WRONG_PINS_OF_DEVICE = RateLimit("pins-of-device", 10, timedelta(minutes=1))
WRONG_PINS_OF_ADDRESS = RateLimit("pins-of-address", 200, timedelta(minutes=10))
PASSWORD_RESETS = RateLimit("password-resets", 5, timedelta(hours=1))
RESETS_OF_CLIENT = RateLimit("resets-of-client", 500, timedelta(hours=1))
RESETS_OF_FORM = RateLimit("resets-of-form", 1, timedelta(minutes=1))
ADDRESS_NOTICES = RateLimit("address-notices", 5, timedelta(hours=1))
NEW_CLIPS = RateLimit(
    "new-clips",
    200,
    timedelta(days=1),
    gettext_noop("You can upload %(limit)d clips a day. Add this one tomorrow."),
)
NEW_PICTURES = RateLimit(
    "new-pictures",
    2000,
    timedelta(days=1),
    gettext_noop("You can upload %(limit)d pictures a day. Add this one tomorrow."),
)
COPIED_KILOBYTES = RateLimit(
    "copied-kilobytes",
    25 * 1024,
    timedelta(days=1),
    gettext_noop(
        "Each room and assignment keeps a copy of its questions, and you can make 25 MB of those "
        "a day. Try again in %(hours)d h."
    ),
)
PREVIEWS = RateLimit("previews", 600, timedelta(minutes=10))


def network_of(address: str) -> str:
    """Return the address to count by. An IPv6 device can use its whole /64, so that is one."""
    with suppress(ValueError):
        parsed = IPv6Address(address)
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address


def check_wrong_pins(device: str, address: str, now: datetime) -> None:
    WRONG_PINS_OF_DEVICE.check(device, now)
    WRONG_PINS_OF_ADDRESS.check(address, now)


def count_wrong_pin(device: str, address: str, now: datetime) -> None:
    WRONG_PINS_OF_DEVICE.count(device, now)
    WRONG_PINS_OF_ADDRESS.count(address, now)
