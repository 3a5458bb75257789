from contextlib import suppress
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from trivia.admin.site.base import SitePage
from trivia.rules.errors import TooOften
from trivia.services.site import addresses
from trivia.services.site.backups import automatic
from trivia.services.site.idempotency import new_idempotency_key
from trivia.services.site.status import health, mail_trial, report

USUAL_NIGHTS = 7


class NightlyForm(forms.Form):
    nights = forms.IntegerField(
        label=gettext_lazy("Nightly backups to keep"), min_value=1, max_value=60
    )


class MailForm(forms.Form):
    address = forms.EmailField(label=gettext_lazy("Send a test to"))


class StatusPage(SitePage):
    slug = "status"
    title = gettext_lazy("Status")
    summary = gettext_lazy("The database, the disk, backups, mail and phones.")

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        nights, link = automatic.nights_kept(), addresses.absolute_url("/")
        own_address = getattr(self.request.user, "email", "")
        context = {
            "rows": report.rows(timezone.now()),
            "nights": nights,
            "night": automatic.NIGHT,
            "zone": settings.TIME_ZONE,
            "folder": automatic.folder(),
            "link": link,
            "has_mail": bool(settings.EMAIL_HOST),
            "ticket": new_idempotency_key(),
            "nightly_form": NightlyForm(initial={"nights": nights or USUAL_NIGHTS}),
            "mail_form": MailForm(initial={"address": own_address}),
        }
        return super().get_context_data(**context | kwargs)

    def post(self, request: HttpRequest) -> HttpResponse:
        if health.write_errors().database:
            messages.error(request, _("Nothing was done, because the database cannot be written."))
            return redirect("admin:status")
        ticket = request.POST.get("ticket") or new_idempotency_key()
        match request.POST.get("action"):
            case "nightly":
                if not (nightly := NightlyForm(request.POST)).is_valid():
                    return self.render_to_response(self.get_context_data(nightly_form=nightly))
                self.keep_nights(nightly.cleaned_data["nights"])
            case "nightly-off":
                automatic.keep_nights(0)
                messages.success(request, _("Nightly backups are off. None was deleted."))
            case "back-up":
                with suppress(TooOften):  # The same form has asked already.
                    automatic.ask(ticket, timezone.now())
                messages.success(request, _("You asked for a backup. See below how it goes."))
            case "mail" if settings.EMAIL_HOST:
                if not (mail := MailForm(request.POST)).is_valid():
                    return self.render_to_response(self.get_context_data(mail_form=mail))
                self.send_test(mail.cleaned_data["address"], ticket)
            case "mail":
                messages.error(request, _("No test was sent, because EMAIL_URL is not set."))
            case _unknown:
                raise BadRequest
        return redirect("admin:status")

    def keep_nights(self, count: int) -> None:
        automatic.keep_nights(count)
        message = ngettext(
            "Nightly backups are on, keeping %(count)d file.",
            "Nightly backups are on, keeping %(count)d files.",
            count,
        )
        messages.success(self.request, message % {"count": count})

    def send_test(self, address: str, ticket: str) -> None:
        try:
            trial = mail_trial.send(address, ticket, timezone.now())
        except TooOften:
            messages.warning(self.request, _("That test was already started. See Mail below."))
            return
        if trial.problem:
            message = _("The test to %(address)s failed. %(problem)s")
            messages.error(
                self.request, message % {"address": address, "problem": _(trial.problem)}
            )
        else:
            message = _("The mail server took the test for %(address)s.")
            messages.success(self.request, message % {"address": address})
