from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from trivia.admin.site.base import SitePage
from trivia.forms.site.privacy import PrivacyForm
from trivia.services import standings
from trivia.services.site import notices, report_expiry

# Each field of the form, with the functions that read and write it.
FIELDS: dict[str, tuple[Callable[[], Any], Callable[[Any], None]]] = {
    "privacy_notice": (partial(notices.read, "privacy"), partial(notices.write, "privacy")),
    "legal_notice": (partial(notices.read, "legal"), partial(notices.write, "legal")),
    "leaderboards_need_account": (standings.needs_account, standings.set_needs_account),
    "report_days": (report_expiry.days, report_expiry.set_days),
}


class PrivacyPage(SitePage):
    slug = "privacy"
    title = _("Privacy")
    summary = _("Notices, who sees the leaderboards, and how long reports are kept.")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        if "form" not in kwargs:
            kwargs["form"] = PrivacyForm(initial={name: FIELDS[name][0]() for name in FIELDS})
        return super().get_context_data(**kwargs)

    def post(self, request: HttpRequest) -> HttpResponse:
        form = PrivacyForm(request.POST)
        if not form.is_valid():
            return self.render_to_response(self.get_context_data(form=form))
        for name in FIELDS.keys() & form.changed_data:
            FIELDS[name][1](form.cleaned_data[name])
        messages.success(request, _("Saved."))
        return redirect("admin:privacy")
