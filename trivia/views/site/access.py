"""Closing the site to visitors, under TRIVIA_ACCESS=members.

Every view is closed unless it is marked with `login_not_required` or `by_invitation`.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from trivia.services.accounts import tokens
from trivia.views.base import is_from_script, local_url
from trivia.views.site.errors import is_from_program

AnyView = TypeVar("AnyView", bound=Callable[..., Any])

# This cookie lets an invited visitor load pictures and clips without a query for each.
PASS = "picture_pass"  # noqa: S105
PASS_SECONDS = 24 * 60 * 60
_SALT = "trivia.picture_pass"
_UPLOADS = ("/pictures/", "/clips/")


def by_invitation(view: AnyView, only_if: Callable[..., bool] = lambda *_, **__: True) -> AnyView:
    """Open a view that itself shows a page only to someone with a seat, a link or a code."""
    view.admits = only_if  # type: ignore[attr-defined]
    return view


def is_visitor(request: HttpRequest) -> bool:
    """Whether the site is closed, and the request comes from no account."""
    if settings.TRIVIA_ACCESS == "open":
        return False
    return not request.user.is_authenticated or request.user.is_guest


class MembersOnlyMiddleware(MiddlewareMixin):
    def process_view(
        self, request: Any, view: Any, args: Any, kwargs: dict[str, Any]
    ) -> HttpResponseBase | None:
        if not getattr(view, "login_required", True) or not is_visitor(request):
            return None
        if hasattr(view, "admits") and view.admits(request, **kwargs):
            request.is_invited = True
            return None
        is_upload = request.path_info.startswith(_UPLOADS)
        if is_upload and request.get_signed_cookie(PASS, "", salt=_SALT, max_age=PASS_SECONDS):
            return None
        if (is_upload or is_from_program(request)) and _has_token(request):
            return None
        return _refusal(request)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_invited = getattr(request, "is_invited", False) and response.status_code == 200
        # A room answers a script even if it has no seat, so only a page counts.
        if is_invited and response.get("Content-Type", "").startswith("text/html"):
            response.set_signed_cookie(
                PASS,
                "1",
                salt=_SALT,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response


def _has_token(request: HttpRequest) -> bool:
    token = tokens.bearer_in(request.headers.get("Authorization", ""))
    return token is not None and tokens.user_for_token(token.strip()) is not None


def _refusal(request: HttpRequest) -> HttpResponseBase:
    is_page = request.method in {"GET", "HEAD"} and not is_from_script(request)
    if is_from_program(request) and not (is_page and request.path_info == "/api/docs"):
        message = {"message": "Authorization: a valid bearer token is needed."}
        return JsonResponse(message, status=401, headers={"WWW-Authenticate": "Bearer"})
    if is_page:
        # The API's own URLconf does not have the sign-in page.
        login_url = reverse("login", settings.ROOT_URLCONF)
        return redirect_to_login(request.get_full_path(), login_url)
    # A redirect would look like success to a script, and would not say that nothing was saved.
    came_from = local_url(request, request.headers.get("Referer"))
    return render(request, "signed_out.html", {"came_from": came_from}, status=403)
