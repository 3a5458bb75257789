"""Closing the pages that take a password, while passwords are switched off."""

from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext as _
from django.views.generic import View


def require_passwords() -> None:
    if not settings.TRIVIA_PASSWORDS:
        text = _("Passwords are switched off on this site. Sign in with %(provider)s.")
        raise PermissionDenied(text % {"provider": settings.TRIVIA_OIDC_NAME})


class PasswordsRequiredMixin(View):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        require_passwords()
        return super().dispatch(request, *args, **kwargs)
