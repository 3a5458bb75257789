"""Small views that belong to no game: theme and language switches, the icon, uploaded files."""

from django.conf import settings
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.files.storage import default_storage
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils.decorators import method_decorator
from django.views import View, static
from django.views.decorators.csrf import csrf_exempt
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import NotARegularFileError, StaticFile

from trivia.rules import clips
from trivia.services.media import small_pictures
from trivia.views.base import local_url
from trivia.views.site.context import THEMES

YEAR = 365 * 24 * 60 * 60
# An upload's name is never reused, so browsers may cache it forever.
CACHE_FOREVER = f"private, max-age={YEAR}, immutable"


# These two views only set a cookie. Without a CSRF token, the header and footer with their buttons
# can be cached.
@method_decorator(csrf_exempt, name="dispatch")
class ThemeView(View):
    def post(self, request: HttpRequest) -> HttpResponse:
        response = HttpResponseRedirect(local_url(request, request.headers.get("Referer")))
        if (theme := request.POST.get("theme", "")) in THEMES:
            response.set_cookie("theme", theme, max_age=YEAR, samesite="Lax")
        return response


@method_decorator(csrf_exempt, name="dispatch")
class LanguageView(View):
    def post(self, request: HttpRequest) -> HttpResponse:
        response = HttpResponseRedirect(local_url(request, request.headers.get("Referer")))
        if (language := request.POST.get("language", "")) in dict(settings.LANGUAGES):
            name = settings.LANGUAGE_COOKIE_NAME
            response.set_cookie(name, language, max_age=YEAR, samesite="Lax")
        return response


class IconView(View):
    """Serves the favicon for responses that name no icon, such as a picture or an API reply."""

    def get(self, request: HttpRequest) -> HttpResponse:
        return HttpResponseRedirect(staticfiles_storage.url("icons/logo.svg"))


class PictureView(View):
    is_small = False

    def get(self, request: HttpRequest, name: str) -> HttpResponseBase:
        path = small_pictures.path_of(name) if self.is_small else name
        response = static.serve(request, path, document_root=str(settings.MEDIA_ROOT))
        response["Content-Type"] = "image/webp"
        response["Cache-Control"] = CACHE_FOREVER
        return response


class ClipView(View):
    """Serves an uploaded clip, or the range of it that a browser asks for in order to seek."""

    def get(self, request: HttpRequest, name: str) -> HttpResponseBase:
        headers = {
            "Content-Type": clips.MEDIA_TYPES[name.partition(".")[2]],
            "Accept-Ranges": "bytes",
            "Cache-Control": CACHE_FOREVER,
        }
        try:
            file = StaticFile(default_storage.path(name), list(headers.items()))
        except NotARegularFileError:
            raise Http404 from None
        response: HttpResponseBase = WhiteNoiseMiddleware.serve(file, request)
        return response
