"""Error pages."""

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from trivia.services.site import notices
from trivia.views.accounts import signing_in
from trivia.views.base import local_url
from trivia.views.site.context import appearance

_ADDRESSES_FOR_PROGRAMS = ("/api/", "/game/")


def is_from_program(request: HttpRequest) -> bool:
    return request.path_info.startswith(_ADDRESSES_FOR_PROGRAMS)


def page(request: HttpRequest, status: int, **context: object) -> HttpResponse:
    """Render an error page without the request's context, since the session may be what failed."""
    context |= appearance(request) | {"notices": notices.last_known()}
    return HttpResponse(render_to_string(f"{status}.html", context), status=status)


def refuse(request: HttpRequest, reason: str) -> HttpResponse:
    if is_from_program(request):
        return JsonResponse({"message": reason}, status=400)
    return page(request, 400, reason=reason)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return HttpResponse(render_to_string("unknown_host.html"), status=400)
    if isinstance(exception, RequestDataTooBig):
        reason = _("That is more than %d MB of text. Go back and upload it as a file.")
        return refuse(request, reason % (settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20))
    return page(request, 400)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    # Signing in renews the CSRF secret, so the second half of a double click may have the old one.
    if signing_in.is_already_done(request):
        return HttpResponseRedirect(local_url(request, request.GET.get("next")))
    came_from = local_url(request, request.headers.get("Referer"), default="")
    return render(request, "403_csrf.html", {"came_from": came_from}, status=403)
