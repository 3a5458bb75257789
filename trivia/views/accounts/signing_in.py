"""Signing up and signing in, and what becomes of the guest who was using the browser."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views as auth_views
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _

from trivia.forms.accounts.signing_in import GuestGamesForm, NewAccountForm, SignInForm, SignUpForm
from trivia.models import User
from trivia.rules.errors import NotFound
from trivia.rules.text import name_key
from trivia.services.accounts import accounts, first_admin, sign_in_links, ways_in
from trivia.services.site import rate_limits
from trivia.views.accounts.access import require_passwords
from trivia.views.accounts.repeats import RepeatablePasswordMixin
from trivia.views.base import BACKEND, FormPage, local_url


def guest_of(request: HttpRequest) -> User | None:
    user = request.user
    return user if user.is_authenticated and user.is_guest else None


def keep_games(request: HttpRequest, guest: User | None, user: User) -> None:
    if guest and not accounts.merge_guest(guest, user):
        text = _(
            "Your account had already had its one attempt at a challenge or assignment that "
            "you played as a guest. The account’s attempt stands."
        )
        messages.info(request, text)


class NewAccountView(RepeatablePasswordMixin, FormPage):
    form_class: type[NewAccountForm] = SignUpForm
    password_field = "password1"  # noqa: S105

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"guest": guest_of(self.request)}

    def success_response(self, user: User) -> HttpResponse:
        # After a lost reply the player may have gone on as a new guest, whose games must be kept.
        guest = SignUpForm(data=self.request.POST, guest=guest_of(self.request)).guest_to_keep
        if guest and guest != user:
            accounts.merge_guest(guest, user)
        auth.login(self.request, user, BACKEND)
        messages.success(self.request, _("Welcome, %(name)s!") % {"name": user})
        return HttpResponseRedirect(self.get_success_url())


class SignUpView(NewAccountView):
    template_name = "accounts/signup.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if self.player and not self.player.is_guest:
            return HttpResponseRedirect(self.get_success_url())
        require_passwords()
        if settings.TRIVIA_SIGNUP != "open":
            raise PermissionDenied(_("Sign-up is closed. Ask the site’s staff for an account."))
        return super().dispatch(request, *args, **kwargs)

    def get_success_url(self) -> str:
        return local_url(self.request, self.request.GET.get("next"))

    def form_valid(self, form: SignUpForm) -> HttpResponse:
        rate_limits.NEW_USERS.consume(self.network, self.now)
        user = form.account()
        accounts.sign_up(user)
        return self.succeed(user)


class FirstAdminView(NewAccountView):
    template_name = "accounts/first_admin.html"

    def get_form_class(self) -> type[NewAccountForm]:
        return SignUpForm if settings.TRIVIA_PASSWORDS else NewAccountForm

    def get_form_kwargs(self) -> dict[str, Any]:
        first_admin.check_token(self.kwargs["token"])
        return super().get_form_kwargs()

    def get_success_url(self) -> str:
        # An admin without a password has no way back in until the account is linked.
        return reverse("home" if settings.TRIVIA_PASSWORDS else "link-sign-on")

    def form_valid(self, form: NewAccountForm) -> HttpResponse:
        user, token = form.account(), self.kwargs["token"]
        with transaction.atomic():
            first_admin.create(user, token)
            if not settings.TRIVIA_PASSWORDS:
                sign_in_links.allow_repeat(token, user, self.now, form.cleaned_data["ticket"])
        return self.succeed(user)

    def account_of_repeat(self) -> User | None:
        if settings.TRIVIA_PASSWORDS:
            return super().account_of_repeat()
        ticket = self.request.POST.get("ticket", "")
        with suppress(NotFound):
            return sign_in_links.use(self.kwargs["token"], self.now, ticket)
        return None


class SignInView(auth_views.LoginView):
    form_class = SignInForm
    template_name = "accounts/login.html"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        require_passwords()
        return super().post(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"guest": guest_of(self.request)}

    def get_form(self, form_class: Any = None) -> Any:
        form = super().get_form(form_class)
        if settings.TRIVIA_OIDC_URL:  # A phone's keyboard would hide the provider's button.
            form.fields["username"].widget.attrs.pop("autofocus", None)
        return form

    def form_valid(self, form: Any) -> HttpResponse:
        keep_games(self.request, form.guest_to_keep, form.get_user())
        return super().form_valid(form)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | {
            # Django's LoginView sets this to the host name.
            "site_name": settings.TRIVIA_SITE_NAME,
            "provider": settings.TRIVIA_OIDC_URL and settings.TRIVIA_OIDC_NAME,
            "passwords_are_on": settings.TRIVIA_PASSWORDS,
            "destination": self.get_success_url(),
        }


class SignInLinkView(FormPage):
    """Signing in takes a POST, because mail scanners and chat previews open links too."""

    form_class = GuestGamesForm
    template_name = "accounts/sign_in_link.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"guest": guest_of(self.request)}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        account = sign_in_links.account_for(self.kwargs["token"], self.now)
        return super().get_context_data(account=account, **kwargs)

    def form_valid(self, form: GuestGamesForm) -> HttpResponse:
        user = sign_in_links.use(self.kwargs["token"], self.now, form.cleaned_data["ticket"])
        keep_games(self.request, form.guest_to_keep, user)
        auth.login(self.request, user, BACKEND)
        return HttpResponseRedirect(reverse("account"))


class SignOutView(auth_views.LogoutView):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if request.user.is_authenticated and ways_in.identity_of(request.user):
            text = _(
                "You are signed out of this site. On a shared computer, sign out of %(provider)s "
                "too."
            )
            messages.info(request, text % {"provider": settings.TRIVIA_OIDC_NAME})
        return super().post(request, *args, **kwargs)


def is_already_done(request: HttpRequest) -> bool:
    """Return whether the request would sign up or in as the account that is signed in."""
    view = getattr(request.resolver_match and request.resolver_match.func, "view_class", object)
    return (
        issubclass(view, (NewAccountView, SignInView, SignInLinkView))
        and request.user.is_authenticated
        and request.user.name_key == name_key(request.POST.get("username", ""))
    )
