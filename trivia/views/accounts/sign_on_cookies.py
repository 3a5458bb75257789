"""What a browser keeps about single sign-on. A visitor who only starts one gets no session."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from trivia.services.accounts.provider import Challenge

ATTEMPTS, RETURNED = "sign_on", "signed_on"
SALT = "trivia.sign_on"
ATTEMPT_LIFETIME = timedelta(minutes=30)
RETURNED_LIFETIME = timedelta(days=365)
# Each tab has its own attempt, and together they must fit in a cookie.
MAX_ATTEMPTS = 3
MAX_DESTINATION = 600


class Attempt(NamedTuple):
    challenge: Challenge
    started: float
    destination: str
    guest_id: int | None = None  # The guest whose games are to be kept.
    account_id: int | None = None  # The account that is to be linked.


def find(request: HttpRequest, state: str, now: datetime) -> Attempt | None:
    earliest = (now - ATTEMPT_LIFETIME).timestamp()
    fresh = (attempt for attempt in _attempts(request) if attempt.started > earliest)
    return next((attempt for attempt in fresh if attempt.challenge.state == state), None)


def add(request: HttpRequest, response: HttpResponse, attempt: Attempt) -> None:
    _keep(response, [*_attempts(request), attempt][-MAX_ATTEMPTS:])


def finish(request: HttpRequest, response: HttpResponse, attempt: Attempt) -> None:
    _keep(response, [other for other in _attempts(request) if other != attempt])
    _set(response, RETURNED, "1", RETURNED_LIFETIME)


def has_returned_before(request: HttpRequest) -> bool:
    """If so, the provider may still have a session for whoever used this browser last."""
    return RETURNED in request.COOKIES


def _attempts(request: HttpRequest) -> list[Attempt]:
    try:
        rows = signing.loads(request.COOKIES.get(ATTEMPTS, ""), salt=SALT)
    except signing.BadSignature:
        return []
    return [Attempt(Challenge(*challenge), *rest) for challenge, *rest in rows]


def _keep(response: HttpResponse, attempts: list[Attempt]) -> None:
    lifetime = ATTEMPT_LIFETIME if attempts else timedelta(0)
    _set(response, ATTEMPTS, signing.dumps(attempts, salt=SALT), lifetime)


def _set(response: HttpResponse, name: str, value: str, lifetime: timedelta) -> None:
    response.set_cookie(
        name,
        value,
        max_age=lifetime,
        path=reverse("sign-on"),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
