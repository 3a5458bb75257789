"""Error pages that are rendered without the request, whose session may be what is broken."""

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from trivia.views.context import appearance

_ADDRESSES_FOR_PROGRAMS = ("/api/", "/game/")


def is_from_program(request: HttpRequest) -> bool:
    return request.path_info.startswith(_ADDRESSES_FOR_PROGRAMS)


def page(request: HttpRequest, status: int, **context: object) -> HttpResponse:
    html = render_to_string(f"{status}.html", appearance(request) | context)
    return HttpResponse(html, status=status)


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
