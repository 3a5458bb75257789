"""Single sign-on: leaving for the provider, coming back, and linking an account."""

from typing import Any

from django.conf import settings
from django.contrib import auth, messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.encoding import iri_to_uri
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from trivia.forms.accounts.accounts import ConfirmForm
from trivia.forms.accounts.signing_in import GuestGamesForm
from trivia.models import User
from trivia.rules.claims import Claims
from trivia.rules.errors import BadInput, NotAllowed, Refusal, Taken, TooOften
from trivia.services.accounts import identities, provider, ways_in
from trivia.services.site import rate_limits
from trivia.views.accounts import sign_on_cookies
from trivia.views.accounts.sign_on_cookies import Attempt
from trivia.views.accounts.signing_in import guest_of, keep_games
from trivia.views.base import BACKEND, AccountRequiredMixin, FormPage, PageMixin, local_url
from trivia.wording import wording

STATUSES = {NotAllowed: 403, Taken: 409, TooOften: 429, provider.Unreachable: 503}
FINISHED = "signed_on"  # The session's key for the state and destination of its last sign-on.


class ProviderMixin(PageMixin):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.TRIVIA_OIDC_URL:
            reason = _("This site has no single sign-on.")
            return render(request, "404.html", {"reason": reason}, status=404)
        return super().dispatch(request, *args, **kwargs)

    @property
    def provider_name(self) -> dict[str, str]:
        return {"provider": settings.TRIVIA_OIDC_NAME}

    @property
    def signed_in(self) -> User | None:
        return self.player if self.player and not self.player.is_guest else None

    @property
    def redirect_uri(self) -> str:
        path = reverse("sign-on-callback")
        return self.request.build_absolute_uri(settings.TRIVIA_SITE_URL + path)

    def leave(self, destination: str, **purpose: int | None) -> HttpResponse:
        asks_again = bool(self.signed_in) or sign_on_cookies.has_returned_before(self.request)
        try:
            rate_limits.SIGN_ONS.consume(self.network, self.now)
            url, challenge = provider.begin(self.redirect_uri, asks_again=asks_again)
        except Refusal as refusal:
            return self.fail(refusal, destination, is_link="account_id" in purpose)
        response: HttpResponse = HttpResponseRedirect(url)
        if self.request.method == "POST":
            # The CSP's `form-action` stops a redirect to another site after a form, but not this.
            response = render(
                self.request, "accounts/leaving.html", {"url": url, **self.provider_name}
            )
            response["Refresh"] = f"0; url={iri_to_uri(url)}"
        attempt = Attempt(challenge, self.now.timestamp(), destination, **purpose)
        sign_on_cookies.add(self.request, response, attempt)
        return response

    def fail(self, refusal: Refusal, destination: str, *, is_link: bool) -> HttpResponse:
        context = {"reason": wording(refusal), "destination": destination, "is_link": is_link}
        status = STATUSES.get(type(refusal), 400)
        return render(self.request, "accounts/sign_on_failed.html", context, status=status)


class StartView(ProviderMixin, FormPage):
    """Goes straight to the provider, unless there are a guest's games to ask about."""

    form_class = GuestGamesForm
    template_name = "accounts/sign_on.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        form = self.get_form()
        if "guest_games" in form.fields:
            return super().get(request, *args, **kwargs)
        return self.form_valid(form)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"guest": guest_of(self.request)}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**self.provider_name, **kwargs)

    def form_valid(self, form: GuestGamesForm) -> HttpResponse:
        destination = iri_to_uri(local_url(self.request, self.request.GET.get("next")))
        if len(destination) > sign_on_cookies.MAX_DESTINATION:
            destination = "/"
        guest = form.guest_to_keep
        return self.leave(destination, guest_id=guest.pk if guest else None)


class LinkView(ProviderMixin, AccountRequiredMixin, FormPage):
    form_class = ConfirmForm
    template_name = "accounts/link.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if ways_in.identity_of(self.account):
            return redirect("account")
        return super().get(request, *args, **kwargs)

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"user": self.account}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**self.provider_name, **kwargs)

    def form_valid(self, form: ConfirmForm) -> HttpResponse:
        return self.leave(reverse("account"), account_id=self.account.pk)


class UnlinkView(LinkView):
    """Asks for the password, which shows that its owner can still get in."""

    template_name = "accounts/unlink.html"

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if not (ways_in.identity_of(self.account) and ways_in.has_password(self.account)):
            return redirect("account")
        return self.render_to_response(self.get_context_data())

    def form_valid(self, form: ConfirmForm) -> HttpResponse:
        identities.unlink(self.account)
        text = _("Your account is no longer linked to %(provider)s.")
        messages.info(self.request, text % self.provider_name)
        return redirect("account")


class CallbackView(ProviderMixin):
    def get(self, request: HttpRequest) -> HttpResponse:
        state = request.GET.get("state", "")
        finished_state, destination = request.session.get(FINISHED, (None, "/"))
        if self.signed_in and state == finished_state:
            return HttpResponseRedirect(destination)
        attempt = sign_on_cookies.find(request, state, self.now)
        if attempt is None:
            return self.refuse_unknown()
        try:
            if attempt.account_id:
                self.link(attempt)
            else:
                self.sign_in(attempt)
        except Refusal as refusal:
            response = self.fail(refusal, attempt.destination, is_link=bool(attempt.account_id))
        else:
            request.session[FINISHED] = (state, attempt.destination)
            response = HttpResponseRedirect(attempt.destination)
        sign_on_cookies.finish(request, response, attempt)
        return response

    def refuse_unknown(self) -> HttpResponse:
        if self.signed_in:
            text = _("That page was out of date, and changed nothing. You are signed in.")
            messages.info(self.request, text)
            return redirect("account")
        text = gettext_noop(
            "This sign-in was not started in this browser, has been used, or took more than half "
            "an hour. Start it again, with cookies allowed."
        )
        return self.fail(BadInput(text), "/", is_link=False)

    def claims(self, attempt: Attempt) -> Claims:
        if error := self.request.GET.get("error", "")[: provider.MAX_REASON]:
            text = gettext_noop("The sign-in was cancelled or refused at %(provider)s (%(error)s).")
            raise NotAllowed(text, error=error, **self.provider_name)
        rate_limits.SIGN_ONS.consume(self.network, self.now)
        code = self.request.GET.get("code", "")
        return provider.finish(self.redirect_uri, attempt.challenge, code)

    def sign_in(self, attempt: Attempt) -> None:
        user = identities.sign_on(self.claims(attempt))
        guest = guest_of(self.request)
        if guest and guest.pk == attempt.guest_id:
            keep_games(self.request, guest, user)
        auth.login(self.request, user, BACKEND)
        # On a shared computer, the name shows at once if the provider took you for someone else.
        messages.success(self.request, _("Welcome, %(name)s!") % {"name": user})

    def link(self, attempt: Attempt) -> None:
        account = self.signed_in
        if not account or account.pk != attempt.account_id:
            raise NotAllowed(gettext_noop("The account to be linked is no longer signed in."))
        try:
            claims = self.claims(attempt)
        except BadInput:
            # A code works once, so a repeat is refused although the first request has linked.
            identity = ways_in.identity_of(account)
            if not identity or identity.linked_at.timestamp() < attempt.started:
                raise
        else:
            identities.link(account, claims)
        messages.success(
            self.request, _("You can now sign in with %(provider)s.") % self.provider_name
        )
