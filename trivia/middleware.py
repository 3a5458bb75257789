"""The site's own middleware. The settings give its order."""

import logging
from collections.abc import Callable

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone, translation
from django.utils.cache import patch_vary_headers
from django.utils.translation import gettext as _

from trivia import languages
from trivia.services.accounts import accounts
from trivia.services.site import addresses, background
from trivia.services.site.status import health
from trivia.views.site import errors

logger = logging.getLogger(__name__)

Handler = Callable[[HttpRequest], HttpResponse]

VISIT_SECONDS = 3600


def health_check(get_response: Handler) -> Handler:
    """Answer /healthz before the host check and HTTPS redirect, which would fail a probe."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path != "/healthz":
            return get_response(request)
        failures, age = health.recent_write_errors(), None
        states = {name: "unwritable" if why else "ok" for name, why in failures._asdict().items()}
        try:
            if last_run := background.last_task_run():
                age = round((timezone.now() - last_run).total_seconds())
        except DatabaseError as error:
            logger.warning("The database does not answer: %s", error)
            states["database"] = "down"
        return JsonResponse(
            {**states, "tasks_last_ran_seconds_ago": age},
            status=200 if set(states.values()) == {"ok"} else 503,
            headers={"Cache-Control": "no-store"},
        )

    return middleware


def language(get_response: Handler) -> Handler:
    """Activate the browser's language. Programs always get English, since they read the words."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if errors.is_from_program(request) or request.path.startswith(settings.STATIC_URL):
            return get_response(request)
        request.LANGUAGE_CODE = languages.asked_for(request)
        translation.activate(request.LANGUAGE_CODE)
        try:
            response = get_response(request)
            if response.get("Content-Type", "").startswith("text/html"):
                response["Content-Language"] = languages.current()
                patch_vary_headers(response, ["Accept-Language"])
            return response
        finally:
            translation.deactivate()  # The thread's next request may be a program's.

    return middleware


def refuse_nul(get_response: Handler) -> Handler:
    """Refuse a URL that contains a NUL, because PostgreSQL rejects any query with one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return errors.refuse(request, _("The address contains a NUL character."))
        return get_response(request)

    return middleware


def refuse_other_account(get_response: Handler) -> Handler:
    """Refuse a form from a page that was made for another account. See `static/js/forms.js`."""

    def middleware(request: HttpRequest) -> HttpResponse:
        account = not errors.is_from_program(request) and request.POST.get("page_account")
        if account and request.user.is_authenticated and account != str(request.user.pk):
            return errors.expired_form(request)
        return get_response(request)

    return middleware


def visits(get_response: Handler) -> Handler:
    """Record what a request shows about its visitor, once it has been answered.

    It extends the session and a guest's life at most once an hour, stores an account's language,
    and tells the status page that a phone got through.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.session.accessed and response.status_code < 500:
            _note_visit(request)
            _note_language(request)
        if "Mobi" in request.META.get("HTTP_USER_AGENT", "") and response.status_code < 400:
            addresses.note_phone(request.get_host(), timezone.now())
        return response

    return middleware


def _note_visit(request: HttpRequest) -> None:
    now = timezone.now()
    is_due = now.timestamp() - request.session.get("visited", 0) > VISIT_SECONDS
    if is_due and request.user.is_authenticated:
        request.session["visited"] = int(now.timestamp())
        accounts.record_visit(request.user, now)


def _note_language(request: HttpRequest) -> None:
    """Store the language in which the account reads the site, for its mail."""
    user, language = request.user, getattr(request, "LANGUAGE_CODE", "")
    if not (language and languages.has_preference(request)):
        return
    if user.is_authenticated and not user.is_guest:
        accounts.record_language(user, language)
