from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.utils import timezone
from django.views import View


class InOwnZoneMixin(View):
    """Shows times in the host's own zone.

    This is not for the whole site, whose daily challenge changes at one time for everyone.
    """

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        with timezone.override(request.user.zone if request.user.is_authenticated else None):
            response = super().dispatch(request, *args, **kwargs)
            return response.render() if isinstance(response, SimpleTemplateResponse) else response
