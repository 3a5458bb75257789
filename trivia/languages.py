"""Which language a request, a room or a mail is in."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation

MAX_CODE = 15


def asked_for(request: HttpRequest) -> str:
    """Return the language chosen with the site's switch, or else the browser's own."""
    return settings.TRIVIA_LANGUAGE or translation.get_language_from_request(request)


def has_preference(request: HttpRequest) -> bool:
    """Whether the request names any language."""
    cookie = settings.LANGUAGE_COOKIE_NAME
    return "HTTP_ACCEPT_LANGUAGE" in request.META or cookie in request.COOKIES


def current() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def usable(stored: str) -> str:
    """Return a stored language, or the default if it is empty or no longer offered."""
    is_offered = any(stored == code for code, _name in settings.LANGUAGES)
    return settings.TRIVIA_LANGUAGE or (stored if is_offered else settings.LANGUAGE_CODE)


def using(stored: str) -> AbstractContextManager[None]:
    """Translate into a stored language within the block, as for someone else's mail."""
    return translation.override(usable(stored))
