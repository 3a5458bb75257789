from typing import TYPE_CHECKING, Any, ClassVar

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views import View

from trivia.services.site import deletions

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class DeleteMixin(View):
    """For a page that deletes something. A repeat ends like the first press, and not in a 404.

    Only the browser that did the deleting is told so. List this mixin before the others.
    """

    done_message: ClassVar["StrOrPromise"]
    done_page: ClassVar[str]

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            response = super().dispatch(request, *args, **kwargs)
        except Http404:
            if not self.is_repeat():
                raise
            return self.done()
        return self.done() if response.status_code == 404 and self.is_repeat() else response

    def remember_deletion(self) -> None:
        """Call this after checking the owner but before deleting, as a second click may overlap."""
        deletions.remember(self._browser, self.request.path)

    def is_repeat(self) -> bool:
        return deletions.is_remembered(self._browser, self.request.path)

    def done(self) -> HttpResponse:
        messages.info(self.request, self.done_message)
        return redirect(self.done_page)

    @property
    def _browser(self) -> str:
        # The cookie is read directly, because deleting an account also deletes its session.
        return self.request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
