from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from trivia.forms.accounts.accounts import PasswordChangeForm, PasswordResetForm, SetPasswordForm
from trivia.models import User
from trivia.services.accounts import mail, ways_in
from trivia.views.accounts.access import PasswordsRequiredMixin
from trivia.views.accounts.repeats import RepeatablePasswordMixin
from trivia.views.base import BACKEND, AccountRequiredMixin, FormPage


class ChangeView(
    PasswordsRequiredMixin,
    RepeatablePasswordMixin,
    AccountRequiredMixin,
    auth_views.PasswordChangeView,
):
    form_class = PasswordChangeForm
    template_name = "accounts/password_change.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        if not ways_in.may_reset_password(self.account):
            text = _("Your account has no password here, because it signs in with %(provider)s.")
            raise PermissionDenied(text % {"provider": settings.TRIVIA_OIDC_NAME})
        return super().get_form_kwargs()

    def form_valid(self, form: Any) -> HttpResponse:
        return self.succeed(form.save())

    def success_response(self, user: User) -> HttpResponse:
        if self.request.user == user:
            auth.update_session_auth_hash(self.request, user)
        else:
            auth.login(self.request, user, BACKEND)
        messages.success(self.request, _("Your password is changed."))
        return redirect("account")


class ResetView(PasswordsRequiredMixin, FormPage):
    form_class = PasswordResetForm
    template_name = "accounts/password_reset.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_mail=mail.is_on(), **kwargs)

    def form_valid(self, form: PasswordResetForm) -> HttpResponse:
        address, ticket = form.cleaned_data["email"], form.cleaned_data["ticket"]
        client = self.request.META.get("REMOTE_ADDR", "")
        if not mail.send_reset_link(address, client, self.now, ticket):
            text = _(
                "The site cannot send mail just now. If an account has that address, it will keep "
                "trying for five hours. If you cannot wait, ask the site’s staff to set a new "
                "password."
            )
            messages.warning(self.request, text)
        elif mail.is_on():
            text = _(
                "If an account has that address, a link is on its way to it. If none arrives, ask "
                "the site’s staff to set a new password."
            )
            messages.success(self.request, text)
        else:
            text = _(
                "This site sends no mail. If an account has that address, its link is in the "
                "server’s log. Ask the site’s staff for it, or to set a new password."
            )
            messages.warning(self.request, text)
        if settings.TRIVIA_OIDC_URL:
            text = _("An account that was made by signing in with %(provider)s gets no link.")
            messages.info(self.request, text % {"provider": settings.TRIVIA_OIDC_NAME})
        return redirect("login")


class ResetConfirmView(
    PasswordsRequiredMixin, RepeatablePasswordMixin, auth_views.PasswordResetConfirmView
):
    form_class = SetPasswordForm
    template_name = "accounts/password_reset_confirm.html"

    def get_user(self, uidb64: str) -> User | None:
        user = super().get_user(uidb64)
        return user if isinstance(user, User) and ways_in.may_reset_password(user) else None

    def form_valid(self, form: Any) -> HttpResponse:
        return self.succeed(form.save())

    def success_response(self, user: User) -> HttpResponse:
        messages.success(self.request, _("Your password is set. Sign in with it."))
        return redirect("login")
