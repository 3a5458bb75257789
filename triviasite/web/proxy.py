"""Finds the player's address behind TRIVIA_PROXY_COUNT reverse proxies."""

import ipaddress
from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from trivia.middleware import Handler


def forwarded_client(get_response: Handler) -> Handler:
    """Middleware that sets REMOTE_ADDR from X-Forwarded-For."""
    proxies = settings.TRIVIA_PROXY_COUNT

    def middleware(request: HttpRequest) -> HttpResponse:
        # Each proxy appends the address it heard from. Entries further left can be forged by the
        # client.
        hops = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
        with suppress(IndexError, ValueError):
            request.META["REMOTE_ADDR"] = str(ipaddress.ip_address(hops[-proxies].strip()))
        return get_response(request)

    return middleware


def client_address(request: HttpRequest) -> str | None:
    """Give django-axes the client's address, so that it never consults django-ipware."""
    address: str | None = request.META.get("REMOTE_ADDR")
    return address
