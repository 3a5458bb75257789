"""Who can reach the account pages, under the site's settings."""

from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.generic import View

# A view with this mark is reached without an account even on a site for members.
open_to_visitors = method_decorator(login_not_required, name="dispatch")


def require_passwords() -> None:
    if not settings.TRIVIA_PASSWORDS:
        text = _("Passwords are switched off on this site. Sign in with %(provider)s.")
        raise PermissionDenied(text % {"provider": settings.TRIVIA_OIDC_NAME})


class PasswordsRequiredMixin(View):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        require_passwords()
        return super().dispatch(request, *args, **kwargs)
