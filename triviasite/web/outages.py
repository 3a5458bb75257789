"""Answers 503, and says why, while the site is busy, the disk is full or the database is away.

Outages are found in Django's error handlers, as no middleware sees an error raised by another.
"""

import errno
import secrets
import shutil
import sqlite3
import sys
from contextlib import suppress
from enum import Enum
from functools import cache
from urllib.parse import parse_qsl

from django.conf import settings
from django.db import InternalError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from trivia import languages
from trivia.middleware import Handler
from trivia.views.site import errors
from trivia.views.site.context import appearance
from triviasite.web.server import SPOOL_ERROR

RETRY_SECONDS = 10
MAX_RESENT_BYTES = 2**14
MAX_RESENT_FIELDS = 100
NO_SPACE = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
NEARLY_FULL_BYTES = 2**20
POSTGRES_DISK_FULL = "53100"
POSTGRES_READ_ONLY = "25006"
# These SQLSTATEs mean a lost connection, a server stopping or starting, or too many connections.
POSTGRES_UNAVAILABLE = ("08", "57P01", "57P02", "57P03", "53300")
_OVERLOADED = _("The site is very busy")


class Outage(Enum):
    DISK = _("The server's disk is full")
    DATABASE = _("The database cannot be reached")
    READ_ONLY = _("The database cannot be written to")
    BUSY = _("The database is busy")


def server_error(request: HttpRequest) -> HttpResponse:
    return _unavailable(request, sys.exception()) or errors.page(request, 500)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Check for an outage first, because Django reports any failure to save a session as a 400."""
    return _unavailable(request, exception) or errors.bad_request(request, exception)


def raise_spool_error(get_response: Handler) -> Handler:
    """Middleware that fails a request whose body the server could not write to the disk."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if error := request.META.get(SPOOL_ERROR):
            raise error
        return get_response(request)

    return middleware


def overloaded(request: HttpRequest) -> HttpResponse:
    """Refuse a request that has not run. This runs on the event loop, so it must be quick."""
    # The wait varies, so that those who were refused together do not all return together.
    seconds = 2 + secrets.randbelow(4)
    if errors.is_from_program(request):
        reply = JsonResponse({"message": f"{_OVERLOADED}."}, status=503)
        return _with_headers(reply, request, seconds)
    fields = _fields_to_send_again(request)
    retry = "reload" if request.method == "GET" else "form" if fields else ""
    html = _busy_page(retry, seconds, languages.asked_for(request), *appearance(request).items())
    response = HttpResponse(html.replace("<!--fields-->", fields), status=503)
    response["X-Frame-Options"] = "DENY"
    if retry == "reload":
        response["Refresh"] = seconds
    return _with_headers(response, request, seconds)


@cache
def _busy_page(retry: str, seconds: int, language: str, *theme: tuple[str, object]) -> str:
    context = {"problem": _OVERLOADED, "retry": retry, "seconds": seconds}
    with languages.using(language):
        return render_to_string("busy.html", dict(theme) | context)


def _fields_to_send_again(request: HttpRequest) -> str:
    """Return hidden inputs that repeat a small form, but only if it came from this site."""
    origin = request.headers.get("Origin", "").partition("://")[2]
    if (
        origin == request.headers.get("Host")
        and request.content_type == "application/x-www-form-urlencoded"
        and int(request.META["CONTENT_LENGTH"]) <= MAX_RESENT_BYTES
    ):
        body = request.read().decode(errors="replace")
        with suppress(ValueError):
            fields = parse_qsl(body, keep_blank_values=True, max_num_fields=MAX_RESENT_FIELDS)
            return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields)
    return ""


def _unavailable(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if (outage := _find_outage(error)) is None:
        return None
    response: HttpResponse
    if errors.is_from_program(request):
        response = JsonResponse({"message": f"{outage.value}."}, status=503)
    else:
        # A browser would refresh a form's address with a GET, and lose what was typed.
        reloads = request.method == "GET"
        response = errors.page(request, 503, problem=outage.value, reloads=reloads)
        if reloads:
            response["Refresh"] = RETRY_SECONDS
    return _with_headers(response, request, RETRY_SECONDS)


def _with_headers(response: HttpResponse, request: HttpRequest, seconds: int) -> HttpResponse:
    if request.path_info.startswith("/game/"):
        response["Access-Control-Allow-Origin"] = "*"
    response["Retry-After"], response["Cache-Control"] = seconds, "no-store"
    return response


def _find_outage(error: BaseException | None) -> Outage | None:
    """Return the outage that caused this error or any error in its chain, if there is one."""
    while error is not None:
        if isinstance(error, OSError) and error.errno in NO_SPACE:
            return Outage.DISK
        if isinstance(error, (OperationalError, InternalError)) and error.__cause__:
            classify = _classify_sqlite if connection.vendor == "sqlite" else _classify_postgres
            if outage := classify(error.__cause__):
                return outage
        error = error.__cause__ or error.__context__
    return None


def _classify_sqlite(error: BaseException) -> Outage | None:
    code = getattr(error, "sqlite_errorcode", 0)
    # SQLite reports a quota, or a limit on a file's size, only as a write that failed.
    if code in {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}:
        return Outage.DISK
    if code & 0xFF in {sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR}:
        return Outage.DISK if _is_disk_full() else Outage.DATABASE
    if code & 0xFF == sqlite3.SQLITE_READONLY:
        return Outage.READ_ONLY
    # Something has held the write lock for a whole minute, as a huge restore may.
    return Outage.BUSY if code == sqlite3.SQLITE_BUSY else None


def _classify_postgres(error: BaseException) -> Outage | None:
    state = getattr(error, "sqlstate", "")
    if state == POSTGRES_DISK_FULL:
        return Outage.DISK
    if state == POSTGRES_READ_ONLY:
        return Outage.READ_ONLY
    # An error with no SQLSTATE means that the server never answered.
    return Outage.DATABASE if state is None or state.startswith(POSTGRES_UNAVAILABLE) else None


def _is_disk_full() -> bool:
    try:
        return shutil.disk_usage(settings.DATA_DIR).free < NEARLY_FULL_BYTES
    except OSError:
        return False
