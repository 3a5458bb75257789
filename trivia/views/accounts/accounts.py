from copy import copy
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.forms import Form
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.decorators import method_decorator
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import TemplateView

from trivia.forms.accounts.accounts import ConfirmForm, PreferencesForm
from trivia.services.accounts import accounts, personal_data, reminders, ways_in
from trivia.views.base import AccountRequiredMixin, FormPage, PageMixin
from trivia.views.shared.downloads import download


class AccountView(AccountRequiredMixin, FormPage):
    form_class = PreferencesForm
    template_name = "accounts/account.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"instance": copy(self.account)}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(
            has_password=ways_in.has_password(self.account),
            provider=settings.TRIVIA_OIDC_URL and settings.TRIVIA_OIDC_NAME,
            is_linked=bool(ways_in.identity_of(self.account)),
            **kwargs,
        )

    def form_valid(self, form: PreferencesForm) -> HttpResponse:
        email, wants_reminders = form.cleaned_data["email"], form.cleaned_data["wants_reminders"]
        accounts.change(self.account, email=email, wants_reminders=wants_reminders)
        messages.success(self.request, _("Saved."))
        return redirect("account")


class DownloadView(AccountRequiredMixin, PageMixin):
    def get(self, request: HttpRequest) -> FileResponse:
        return download(personal_data.write(self.account), "my-data", "json", "application/json")


class DeleteView(AccountRequiredMixin, FormPage):
    form_class = ConfirmForm
    template_name = "accounts/delete.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        account_id = request.POST.get("account", "")
        is_id = account_id.isdecimal() and len(account_id) < 19
        if is_id and not self.player and not accounts.existing().filter(pk=account_id).exists():
            return self.say_deleted()  # An earlier press of the button has done it.
        return super().dispatch(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"user": self.account}

    def form_valid(self, form: Form) -> HttpResponse:
        accounts.delete(self.account)
        auth.logout(self.request)
        return self.say_deleted()

    def say_deleted(self) -> HttpResponse:
        messages.info(self.request, _("Your account and your games are deleted."))
        return redirect("home")


# Mail clients post here without a CSRF cookie. The signed token in the URL authorises the request.
@method_decorator(csrf_exempt, name="dispatch")
class UnsubscribeView(PageMixin, TemplateView):
    template_name = "accounts/unsubscribe.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        is_done = not reminders.user_to_unsubscribe(kwargs["token"]).wants_reminders
        return super().get_context_data(is_done=is_done, **kwargs)

    def post(self, request: HttpRequest, token: str) -> HttpResponse:
        accounts.change(reminders.user_to_unsubscribe(token), wants_reminders=False)
        return self.get(request, token=token)
