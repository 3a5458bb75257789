"""Permission checks for creating quizzes and rooms, and for viewing them."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponseBase
from django.views import View

from trivia.models import User
from trivia.rules.errors import NotFound
from trivia.services.accounts import hosts
from trivia.views.base import AccountRequiredMixin
from trivia.wording import wording


def check_may_host(user: User) -> None:
    if not hosts.may_host(user):
        raise PermissionDenied(wording(hosts.refusal()))


class HostRequiredMixin(AccountRequiredMixin):
    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.user.is_authenticated and not request.user.is_guest:
            check_may_host(self.account)
        return super().dispatch(request, *args, **kwargs)


class OwnerOnlyMixin(View):
    """Gives a 404 to everyone but the object's owner, so that nobody learns that it exists."""

    def check_owner(self) -> object:
        """Look up the object among the owner's objects, and raise `NotFound` if it is not there."""
        raise NotImplementedError

    @property
    def owner(self) -> User:
        if not self.request.user.is_authenticated:
            raise Http404
        return self.request.user

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            self.check_owner()
        except NotFound:
            raise Http404 from None
        return super().dispatch(request, *args, **kwargs)
