"""Answering a password form that arrives again, after a double click or a lost reply."""

from typing import Any

from django.contrib import auth
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.views.generic import View

from trivia.models import User
from trivia.services.accounts import passwords


class RepeatablePasswordMixin(View):
    """Gives a repeat the answer that the first request got, which the browser never saw.

    The repeat itself is refused, since by then the name is taken, the link used or the session
    replaced. It is recognised afterwards, so that it does not matter how far the two overlap.
    """

    password_field = "new_password1"  # noqa: S105
    has_succeeded = False

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        response = super().dispatch(request, *args, **kwargs)
        if (
            request.method == "POST"
            and not self.has_succeeded
            and (user := self.account_of_repeat())
        ):
            return self.succeed(user)
        return response

    def account_of_repeat(self) -> User | None:
        """Return the account whose password this very form has set, if there is one."""
        sent = self.request.POST
        name = User.normalize_username(sent.get("username", "").strip())
        if not passwords.was_set_by_form(name, sent.get("ticket", "")):
            return None
        # This is an ordinary sign-in, so the lockout applies and a wrong password counts.
        password = sent.get(self.password_field, "")
        return auth.authenticate(self.request, username=name, password=password)

    def succeed(self, user: User) -> HttpResponse:
        self.has_succeeded = True
        return self.success_response(user)

    def success_response(self, user: User) -> HttpResponse:
        raise NotImplementedError
