"""The site's own address, for links that are used outside it."""

from contextlib import suppress
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.db import Error as DatabaseError

from trivia.models import SiteValue
from trivia.services.site import quick_writes

ADDRESS = "address"
PHONE_SEEN = "phone_seen"
PHONE_NOTED_EVERY = timedelta(minutes=1)

_phone_noted_at: datetime | None = None


def save_address(url: str) -> None:
    SiteValue.objects.write(ADDRESS, url.rstrip("/"))


def absolute_url(path: str) -> str:
    """Return a link for use outside the site. It ignores the Host header, which can be forged."""
    address = settings.TRIVIA_SITE_URL or SiteValue.objects.read(ADDRESS) or "http://127.0.0.1:8000"
    return address + path


def is_loopback(url: str) -> bool:
    """Return whether the URL can be opened only on this machine."""
    host = urlsplit(url).hostname or ""
    return host in {"localhost", "::1", "0.0.0.0"} or host.startswith("127.")  # noqa: S104


def is_out_of_reach(link: str) -> bool:
    """Return whether other devices are unable to open a link to this site."""
    if settings.TRIVIA_SITE_URL and not settings.TRIVIA_PROXY_COUNT:
        # A public URL does not help while the server listens only on a loopback address.
        return is_loopback(link) or is_loopback(SiteValue.objects.read(ADDRESS))
    return is_loopback(link)


def note_phone(host: str, now: datetime) -> None:
    """Record that a phone has opened the site. Nothing about the phone itself is stored."""
    global _phone_noted_at  # noqa: PLW0603
    is_noted = _phone_noted_at is not None and abs(now - _phone_noted_at) < PHONE_NOTED_EVERY
    if is_noted or is_loopback(f"//{host}"):
        return
    _phone_noted_at = now
    with suppress(DatabaseError):  # A page that only reads still works on a full disk.
        quick_writes.write_unless_busy(PHONE_SEEN, f"{now.isoformat()} {absolute_url('/')}")


def phone_last_seen() -> datetime | None:
    """Return when a phone last got through, unless the site's address has changed since."""
    when, _, address = SiteValue.objects.read(PHONE_SEEN).partition(" ")
    return datetime.fromisoformat(when) if address == absolute_url("/") else None
